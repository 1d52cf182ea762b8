"""Sentence boundaries, by rules that hold for any language that parts its words by spaces."""

import re
from itertools import pairwise

from extract.text.cleaning import clean
from extract.text.lexicon import LANGUAGES, lexicon

_ABBREVIATIONS = frozenset(word for lang in LANGUAGES for word in lexicon(lang)["abbreviations"])
_MARKS = ".!?…।॥؟۔։።"  # also those of Devanagari, Arabic, Urdu, Armenian and Ethiopic
_STOP = re.compile(rf"""\n|(?<![{_MARKS}])[{_MARKS}]++(?:["'”’)\]]| ?»)*+(?= ["'“‘«¿¡(\[]*+ ?(?P<next>\w))""")
_CONTENT = re.compile(r"\S(?:.*\S)?")


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    if stop[0] == "\n":
        return True
    around = text[max(0, stop.start() - 200) : stop.end() + 200]
    if stop["next"].islower() and not around.islower():  # in all-lower-case text, case tells nothing
        return False
    if stop[0] != ".":
        return True
    word = "".join(text[max(0, stop.start() - 12) : stop.start()].split()[-1:]).lstrip("(\"'“‘«")
    last = word.rpartition(".")[2]
    is_initial = len(last) == 1 and last.isalpha() and (last.isupper() or "." in word)
    return not (is_initial or word in _ABBREVIATIONS)


def sentence_ends(plain: str) -> list[int]:
    """Where the sentences of a cleaned text end."""
    return [*(stop.end() for stop in _STOP.finditer(plain) if _ends_sentence(plain, stop)), len(plain)]


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence of any text."""
    cleaned = clean(text)
    found = (_CONTENT.search(cleaned.text, *cut) for cut in pairwise([0, *sentence_ends(cleaned.text)]))
    return [cleaned.original(*match.span()) for match in found if match]
