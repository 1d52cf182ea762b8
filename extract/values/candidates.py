"""The places that a name may mean, before the article is looked at."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from extract.text.classes import word_class
from extract.text.lexicon import lexicon, word_list
from extract.text.patterns import pattern
from extract.values.country_clues import nationality
from extract.values.gazetteer import Entry, longer_keys, place_key, places_named

# Scores are on the scale of `Entry.weight`, where 1 is ten times the population.
FAMOUS = 5.6
WELL_KNOWN = 5.0
OBSCURE = 4.0
_COUNTRY_FACTOR = 1.2
_ANY_COUNTRY = 6.2  # the smallest country is better known than a city
_DOUBTFUL_PENALTY = 1.0
_MOST_NAMESAKES = 40
_POINTS = {point[0]: (point, f"{point}ern") for point in ("north", "south", "east", "west")}


@dataclass(frozen=True, slots=True)
class Candidate:
    """A place that a name may mean. It is `doubtful` if the name is not quite the place's own."""

    place: Entry
    score: float
    doubtful: bool


def _shortened(key: str, lang: str) -> Iterator[str]:
    """The name, then what is left as each word such as "northern", "French" or "province of" is dropped."""
    while key:
        yield key
        shorter = pattern(lang, "name_suffix").sub("", key)
        if shorter == key:
            shorter = pattern(lang, "name_prefix").sub("", key)
        if shorter == key:
            shorter = " ".join(word for word in key.split() if not nationality(word, lang))
        key = "" if shorter == key else shorter


def with_initial_spelled_out(key: str) -> str | None:
    """The name that one such as "N. Carolina" or "W. Australia" stands for, if the gazetteer has it."""
    initial, _, rest = key.partition(" ")
    names = (f"{point} {rest}" for point in _POINTS.get(initial, ()))
    return next((name for name in names if places_named(name)), None) if len(rest) > 2 else None


def _is_generic(key: str, lang: str) -> bool:
    """Names such as "North Bay" and "Sud-Ouest" mean something different everywhere."""
    return all(word_class(word, lang) in ("direction", "place noun") for word in key.split())


def _completions(key: str, lang: str) -> list[Candidate]:
    """News drops the article or the end of a name: "Teil" for Le Teil, "Hanmer" for Hanmer Springs."""
    with_article = [
        Candidate(place, place.weight, False)
        if " " in key
        else Candidate(place, min(place.weight, OBSCURE) - _DOUBTFUL_PENALTY, True)
        for article in word_list(lang, "article")
        for place, _ in places_named(f"{place_key(article)} {key}")
    ]
    return with_article + [
        Candidate(place, min(place.weight, OBSCURE) - 2 * _DOUBTFUL_PENALTY, True)
        for name in longer_keys(key, _MOST_NAMESAKES)
        for place, _ in places_named(name)
    ]


@lru_cache(maxsize=4096)
def candidates(key: str, lang: str) -> tuple[Candidate, ...]:
    """The places that a `place_key` may mean, the best known first."""
    found: list[Candidate] = []
    key = lexicon(lang)["places"].get("false_friends", {}).get(key, key)
    key = with_initial_spelled_out(key) or key
    for name in _shortened(key, lang):
        generic = _is_generic(name, lang)
        if found or (name != key and (generic or len(name) <= 2)):
            break
        for place, rare in places_named(name):
            doubtful = rare or generic or (name != key and not place.radius)
            fame = (
                max(place.weight * _COUNTRY_FACTOR, _ANY_COUNTRY) if place.kind == "country" else place.weight
            )
            score = fame - _DOUBTFUL_PENALTY * doubtful
            found.append(Candidate(place, min(score, OBSCURE) if generic else score, doubtful))
    if key and not _is_generic(key, lang) and all(candidate.score < WELL_KNOWN for candidate in found):
        found += _completions(key, lang)
    return tuple(sorted(found, key=lambda candidate: -candidate.score)[:_MOST_NAMESAKES])
