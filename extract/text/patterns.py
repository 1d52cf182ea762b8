"""Regular expressions over folded text, assembled from each language's [patterns] and word lists."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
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


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any of some folded phrases.

    They are tried longest first, and grouped by initial, so that most words are turned down at once.
    """
    ordered = sorted(phrases, key=lambda phrase: (phrase[0], -len(phrase)))
    if not ordered:
        return "(?!)"
    groups = (
        re.escape(initial) + "(?:" + "|".join(re.escape(phrase[1:]) for phrase in group) + ")"
        for initial, group in groupby(ordered, key=lambda phrase: phrase[0])
    )
    return "(?:" + "|".join(groups).replace("\\ ", r"[\s-]++") + ")(?!(?<=[a-z])[a-z])"


@cache
def _source(lang: str, name: str) -> str:
    written = lexicon(lang)["patterns"].get(name) or _shared().get(name)
    if written is None and name.isidentifier():
        if name not in lexicon(lang)["words"]:
            raise KeyError(f"{lang}.toml has no pattern or word list named {name}")
        return any_of(word_list(lang, name))
    source = _LINE_BREAK.sub("", unaccented(written or name)).replace(" ", r"\s++").replace("~", r"[\s-]*+")
    return "(?:" + _REFERENCE.sub(lambda reference: _source(lang, reference[1]), source) + ")"


@cache
def pattern(lang: str, name: str) -> re.Pattern[str]:
    """The pattern of that name, or one that is written out. data/shared/patterns.toml has the notation."""
    return re.compile(_source(lang, name))


@lru_cache(maxsize=4)  # several kinds of mention start at the same places, and are sought in turn
def _starts(name: str, folded: str, lang: str) -> list[int]:
    return [match.start() for match in pattern(lang, name).finditer(folded)]


def _matches_at(starts: Iterable[int], mention: re.Pattern[str], folded: str) -> Iterator[re.Match[str]]:
    resume = 0
    for start in starts:
        if start >= resume and (match := mention.match(folded, start)):
            resume = match.end()
            yield match


def find_spans(name: str, text: str, lang: str, starts: str | None = None) -> list[tuple[int, int]]:
    """Where a pattern's first group matches, in order. A language without word lists has no matches.

    `starts` names a cheaper pattern that matches wherever this one can, so that it is tried nowhere else.
    """
    if lang not in LANGUAGES:
        return []
    folded, mention = fold_with_offsets(text), pattern(lang, name)
    padded = " " + folded.text
    found = (
        _matches_at(_starts(starts, padded, lang), mention, padded) if starts else mention.finditer(padded)
    )
    spans = ((folded.original(match.start(1) - 1), folded.original(match.end(1) - 1)) for match in found)
    return [(start, end) for start, end in spans if start < end]


def plain_phrase(matched: str) -> str:
    """A phrase that `any_of` matched, as its word list has it."""
    return _SEPARATOR.sub(" ", matched)


def meaning(lang: str, name: str, phrase: str) -> Any:
    """What a word list says of a phrase that it matched."""
    return word_list(lang, name)[plain_phrase(phrase)]
