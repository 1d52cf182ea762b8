"""The countries that an article points to, by the places that it names and by words such as "Greek"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from urllib.parse import urlsplit

from extract.text.folding import fold
from extract.text.lexicon import LANGUAGES, lexicon, word_list
from extract.values.gazetteer import country_entry, find_places, place_key, places_named

_OPENING = 3000  # characters. News says where it is from early, and the bound keeps the work small.
_WORD = re.compile(r"[^\W\d_]+|[^\w\s]")
# Weights of places, where 6 is a million people.
_KNOWN_AFTER_PREPOSITION, _KNOWN, _KNOWN_TO_ALL = 5.0, 6.2, 7.3
# Such sites are read, or such endings sold, all over the world.
_WORLDWIDE_ENDINGS = frozenset(["UK", "IO", "TV", "CO", "ME", "FM", "AI", "LY", "TO", "WS", "CC", "GG", "AM"])
_AGENCIES = re.compile(
    r"\b(?:U\.?S\.?|United States|American) (?:Geological|National Hurricane|Tsunami|dollars?)"
)


@cache
def _nationalities(lang: str) -> dict[str, str]:
    table = lexicon(lang)["places"]["nationalities"]
    listed = {
        place_key(adjective): entry[:2]
        for entry in table["adjectives"].split()
        for adjective in entry[3:].split("|")
    }
    inflected = {
        adjective.removesuffix(listed_ending) + ending: code
        for ending, listed_ending in table["endings"]
        for adjective, code in listed.items()
        if adjective.endswith(listed_ending)
    }
    return inflected | listed


def nationality(word: str, lang: str) -> str | None:
    """The country of an adjective or a demonym, as an ISO code: "GR" for "Greeks", "grecque" and "griego"."""
    return _nationalities(lang).get(place_key(word)) if lang in LANGUAGES else None


def find_nationalities(text: str, lang: str) -> Iterator[tuple[int, int, str]]:
    """The start, the end and the country of each such word. "South African" is one, and no "African"."""
    if lang not in LANGUAGES:
        return
    known = _nationalities(lang)
    words = [word for word in _WORD.finditer(text) if word[0] != "-"]
    folded = [fold(word[0]) for word in words]
    resume = 0
    for at, word in enumerate(folded):
        pair = f"{word} {folded[at + 1]}" if at + 1 < len(folded) else ""
        if at >= resume and (code := known.get(pair) or known.get(word)):
            resume = at + (2 if pair in known else 1)
            yield words[at].start(), words[resume - 1].end(), code


def _is_surely_a_place(key: str, before: str, after: str, lang: str) -> bool:
    """Next to another capitalised word, or with no "in" before it, a lesser name may well be a person's."""
    places = [place for place, rare in places_named(key) if not rare]
    weight = max((place.weight + (place.kind == "country") for place in places), default=0)
    if any(word.istitle() and word.lower() not in lexicon(lang)["common_words"] for word in (before, after)):
        return weight >= _KNOWN_TO_ALL
    return weight >= (
        _KNOWN_AFTER_PREPOSITION if fold(before) in word_list(lang, "place_preposition") else _KNOWN
    )


@lru_cache(maxsize=2)
def well_known_names(text: str, lang: str) -> tuple[str, ...]:
    """The keys of the countries, regions and cities that the opening names, in order."""
    words = _WORD.findall(_AGENCIES.sub("", text[:_OPENING]))
    padded = ["", *words, ""]
    keys = (
        key
        for first, last, _ in find_places(words)
        if _is_surely_a_place(
            key := place_key(" ".join(words[first:last])), padded[first], padded[last + 1], lang
        )
    )
    return tuple(dict.fromkeys(keys))


@lru_cache(maxsize=2)
def countries_by_adjective(text: str, lang: str) -> tuple[str, ...]:
    """The countries whose adjectives or people the opening names, the most often named first."""
    counts: dict[str, int] = defaultdict(int)
    for _, _, code in find_nationalities(_AGENCIES.sub("", text[:_OPENING]), lang):
        counts[code] += 1
    return tuple(sorted(counts, key=lambda code: -counts[code]))


@lru_cache(maxsize=256)
def country_of_outlet(url: str | None) -> str | None:
    """The country of an address such as example.com.ar. Local news seldom names its own country."""
    try:
        host = urlsplit(url or "").hostname or ""
    except ValueError:
        return None
    *_, second, ending = ["", *host.upper().split(".")]
    is_national = ending not in _WORLDWIDE_ENDINGS or (ending != "UK" and second in ("COM", "GOV", "ORG"))
    return ending if is_national and len(ending) == 2 and country_entry(ending) else None
