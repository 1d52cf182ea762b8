"""An outline: the few features of a text by which its later versions are recognised."""

import re
import zlib
from collections.abc import Iterable, Iterator
from functools import cache

from pydantic import BaseModel

from extract.text.classes import word_class
from extract.text.folding import fold
from extract.text.lexicon import LANGUAGES, common_words, word_list
from extract.text.tokens import Text, tokenise
from extract.values.gazetteer import find_places

# No more of a text than this is compared.
OUTLINED_CHARACTERS = 10_000
_LEAD_TOKENS = 70
_NOTICE_TOKENS = 12
_DECIMAL = re.compile(r"\d\d?[.,]\d")

Checksums = frozenset[int]


class Outline(BaseModel, frozen=True):
    """Words are kept only as short checksums, so an outline can outlive a deleted text.

    The lead is the headline and the first sentence or two, where news says what, where and when.
    Tombstones store outlines, so a new field needs a default.
    """

    length: int  # in tokens
    title: int | None
    is_notice: bool  # it opens by calling itself a correction or a withdrawal
    wording: Checksums  # the words that are neither names nor grammar
    capitalised: Checksums
    numbers: Checksums
    lead_places: Checksums
    lead_names: Checksums  # of places too
    lead_weekdays: frozenset[int]
    decimals: tuple[float, ...]  # the lead's, or else the first: magnitudes tell events apart, tolls do not


def _checksums(words: Iterable[str]) -> Checksums:
    return frozenset(zlib.crc32(word.encode()) & 0xFFFF for word in words)


def _name_checksums(names: Iterable[str]) -> Checksums:
    """Only four letters count, so that "Peru" is found in "Peruvian"."""
    return _checksums(fold(name)[:4] for name in names)


@cache
def _weekdays() -> dict[str, int]:
    return {word: day for lang in LANGUAGES for word, day in word_list(lang, "weekday").items()}


@cache
def _correction_words() -> frozenset[str]:
    return frozenset(word for lang in LANGUAGES for word in word_list(lang, "correction"))


def _has_content(word: str) -> bool:
    return word[0].isalpha() and len(word) > 2 and fold(word) not in common_words() and not word_class(word)


def _decimals(words: list[str]) -> tuple[float, ...]:
    """Those with a unit are left out: "1.5 million" and "9.6 km" often change as a story is updated."""
    return tuple(
        float(word.replace(",", "."))
        for word, following in zip(words, [*words[1:], ""], strict=False)
        if _DECIMAL.fullmatch(word) and word_class(following) not in ("scale", "length unit", "time unit")
    )


def _places(words: list[str], names: set[str]) -> Iterator[str]:
    """One word for each place: the last that says something, as "Diego" does in "San Diego County"."""
    for first, last, kind in find_places(words):
        neighbours = (*words[first - 1 : first], *words[last : last + 1])
        # Beside another name, a small town's name is more often a person's: "Ana Quispe".
        if kind != "town" or names.isdisjoint(neighbours):
            yield from [word for word in words[first:last] if _has_content(word)][-1:]


def _names(text: Text, end: int) -> Iterator[str]:
    """Capitalised words, except where a capital means nothing: first in a sentence, or in title case."""
    for sentence in text.sentences:
        words = [text.words[at] for at in sentence[1:] if at < end and _has_content(text.words[at])]
        if any(word.islower() for word in words):
            yield from (word for word in words if word[0].isupper())


def outline_of(raw: str, title: str | None, source: str | None) -> Outline:
    """The name of the source is left out, as all its stories may carry it."""
    text = tokenise(raw[:OUTLINED_CHARACTERS], "")
    lead = text.words[:_LEAD_TOKENS]
    content = [word for word in text.words if _has_content(word)]
    names = set(_names(text, _LEAD_TOKENS))
    places = set(_places(lead, names))
    is_notice = not _correction_words().isdisjoint(map(fold, lead[:_NOTICE_TOKENS]))
    if not places and is_notice:
        names.clear()  # a bare withdrawal has no subject of its own
    elif not places and lead and lead[0].istitle() and _has_content(lead[0]):
        names.add(lead[0])  # with no place to go by, the subject may be the first word: "Acme was hacked"
    own_name = _name_checksums((source or "").split())
    named = places | set(_names(text, len(text.words)))
    ordinary = [fold(word) for word in content if word not in named]
    return Outline(
        length=len(text.words),
        title=zlib.crc32(title.encode()) if title else None,
        is_notice=is_notice,
        # Both ends of a word count, so that "killed" meets "killing", and "quake" meets "earthquake".
        wording=_checksums(end for word in ordinary for end in (f"{word[:4]}-", f"-{word[-5:]}")),
        capitalised=_name_checksums(word for word in content if not word.islower() or word in places),
        numbers=_checksums(
            fold(word) for word in text.words if word[0].isdigit() or word_class(word) == "number"
        ),
        lead_places=_name_checksums(places) - own_name,
        lead_names=_name_checksums(places | names) - own_name,
        lead_weekdays=frozenset(_weekdays()[word] for word in map(fold, lead) if word in _weekdays()),
        decimals=_decimals(lead) or _decimals(text.words)[:1],
    )
