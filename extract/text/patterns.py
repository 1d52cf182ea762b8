"""Regular expressions over folded text, assembled from each language's [patterns] and word lists."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import Any

from extract.text.folding import fold_with_offsets, unaccented
from extract.text.lexicon import DATA, LANGUAGES, lexicon, word_list

_REFERENCE = re.compile(r"\{([a-z_]+)\}")
_LINE_BREAK = re.compile(r"\n\s*")
_SEPARATOR = re.compile(r"[\s-]+")


@cache
def _shared() -> dict[str, str]:
    return tomllib.loads((DATA / "shared" / "patterns.toml").read_text(encoding="utf-8"))


def _any_of(phrases: Iterable[str]) -> str:
    """Longest first, and grouped by initial, so that most words are turned down after one comparison."""
    ordered = sorted(phrases, key=lambda phrase: (phrase[0], -len(phrase)))
    groups = (
        re.escape(initial) + "(?:" + "|".join(re.escape(phrase[1:]) for phrase in group) + ")"
        for initial, group in groupby(ordered, key=lambda phrase: phrase[0])
    )
    return "(?:" + "|".join(groups).replace("\\ ", r"[\s-]++") + ")(?!(?<=[a-z])[a-z])"


@cache
def _source(lang: str, name: str) -> str:
    written = lexicon(lang)["patterns"].get(name) or _shared().get(name)
    if written is None:
        return _any_of(word_list(lang, name))
    source = _LINE_BREAK.sub("", unaccented(written)).replace(" ", r"\s++").replace("~", r"[\s-]*+")
    return "(?:" + _REFERENCE.sub(lambda reference: _source(lang, reference[1]), source) + ")"


@cache
def pattern(lang: str, name: str) -> re.Pattern[str]:
    """data/shared/patterns.toml explains the notation."""
    return re.compile(_source(lang, name))


def find_spans(name: str, text: str, lang: str) -> list[tuple[int, int]]:
    """Where a pattern's first group matches, in order. A language without word lists has no matches."""
    if lang not in LANGUAGES:
        return []
    folded = fold_with_offsets(text)
    found = pattern(lang, name).finditer(" " + folded.text)
    return [(folded.original(match.start(1) - 1), folded.original(match.end(1) - 1)) for match in found]


def meaning(lang: str, name: str, phrase: str) -> Any:
    """What a word list says of a phrase that it matched."""
    return word_list(lang, name)[_SEPARATOR.sub(" ", phrase)]
