"""Sentence boundaries, by rules that hold for every language served."""

import re
from itertools import pairwise

from extract.language.lexicon import LANGUAGES, lexicon

_ABBREVIATIONS = frozenset(word for lang in LANGUAGES for word in lexicon(lang)["abbreviations"])
_BREAK = re.compile(
    r"""(?<![.!?…])[.!?…]++(?:["'”’)\]]|\s?»)*+(?=\s++["'“‘«¿¡(\[]*+\s?(?P<next>\w))|(?P<blank>\n[^\S\n]*+\n)"""
)
_LAST_WORD = re.compile(r"[\w.]+$")
_CONTENT = re.compile(r"\S(?:.*\S)?", re.DOTALL)


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    if stop["blank"]:
        return True
    before = text[max(0, stop.start() - 40) : stop.start()]
    if stop["next"].islower() and before != before.lower():  # in all-lower-case text, case tells nothing
        return False
    word = _LAST_WORD.search(before)
    if word is None or stop[0] != ".":
        return True
    last = word[0].rpartition(".")[2]
    is_initial = len(last) == 1 and last.isalpha() and (last.isupper() or "." in word[0])
    return not (is_initial or word[0] in _ABBREVIATIONS)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """A blank line always ends a sentence. A single line break never does, since text may be wrapped."""
    cuts = [0, *(stop.end() for stop in _BREAK.finditer(text) if _ends_sentence(text, stop)), len(text)]
    found = (_CONTENT.search(text, start, end) for start, end in pairwise(cuts))
    return [match.span() for match in found if match]
