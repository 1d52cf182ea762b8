"""Which of the places that share a name an article means, judged by its other places."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from extract.text.classes import word_class
from extract.text.lexicon import lexicon, word_list
from extract.text.patterns import pattern
from extract.values.context import Context, Span
from extract.values.gazetteer import Entry, find_places, longer_keys, place_key, places_named
from extract.values.globe import EARTH_RADIUS as EARTH_RADIUS

# Scores are on the scale of `Entry.weight`, where 1 is ten times the population.
_COUNTRY_BONUS = 0.2  # of its weight
_DOUBTFUL_PENALTY = 1.0
_KIND_BONUS = 2.0  # for the kind of place that "the city of" or "province" announces
_HOME_BONUS = 1.0  # for lying in a country whose news is written in the article's language
_SUPPORT = 4.0  # for lying in or by another of the article's places
_MARGIN = 0.3  # by which the best must lead a distant namesake
_FAMOUS = 5.6
_WELL_KNOWN = 5.0
_OBSCURE = 4.0
_NEAR = 250.0  # km
_OTHER_NAMES = 12
_MOST_NAMESAKES = 40
_RIVALS_OF_OTHERS = 5
_APPOSITION = re.compile(r"\s?[,(]\s*+((?:[^\s,;:()]++\s?){1,4})")
_TOKEN = re.compile(r"[^\s.'’-]+|\S")


@dataclass(frozen=True, slots=True)
class Candidate:
    place: Entry
    score: float
    doubtful: bool  # the name is not quite the place's own


def distance(a: Entry, b: Entry) -> float:
    return a.position.distance(b.position)


def _affinity(a: Entry, b: Entry) -> float:
    """From 1 for neighbours, or for a place and its region, down to 0 for places with nothing in common."""
    compatriots = a.country is not None and a.country == b.country
    if compatriots and "country" in (a.kind, b.kind):
        return 0.9
    reach = max(a.radius, b.radius)
    if abs(a.latitude - b.latitude) * 111 > reach + 4 * _NEAR:  # spares most pairs the trigonometry
        return 0.3 * compatriots
    nearness = math.exp(-max(0.0, distance(a, b) - reach) / _NEAR)
    # An ocean or a large country is near too many places to tell much.
    return 0.3 + 0.7 * nearness if compatriots else 0.7 * nearness * min(1.0, 500 / (reach + 1))


def _shortened(key: str, lang: str) -> Iterator[str]:
    """The name, then what is left as each word such as "northern", "island" or "province of" is dropped."""
    while key:
        yield key
        shorter = pattern(lang, "name_suffix").sub("", key)
        shorter = pattern(lang, "name_prefix").sub("", key) if shorter == key else shorter
        key = "" if shorter == key else shorter


def _is_generic(key: str, lang: str) -> bool:
    """Names such as "North Bay" and "Sud-Ouest" mean something different everywhere."""
    return all(word_class(word, lang) in ("direction", "place noun") for word in key.split())


def _completions(key: str, lang: str) -> list[Candidate]:
    """News drops the article or the end of a name: "Teil" for Le Teil, "Hanmer" for Hanmer Springs."""
    fuller = [f"{place_key(article)} {key}" for article in word_list(lang, "article")]
    return [
        Candidate(place, min(place.weight, _OBSCURE) - _DOUBTFUL_PENALTY - (rank >= len(fuller)), True)
        for rank, name in enumerate([*fuller, *longer_keys(key, _MOST_NAMESAKES)])
        for place, _ in places_named(name)
    ]


@lru_cache(maxsize=4096)
def candidates(key: str, lang: str) -> tuple[Candidate, ...]:
    """The places that a name may mean, the best known first."""
    found: list[Candidate] = []
    key = lexicon(lang)["places"].get("false_friends", {}).get(key, key)
    for name in _shortened(key, lang):
        generic = _is_generic(name, lang)
        if found or (generic and name != key):
            break
        for place, rare in places_named(name):
            doubtful = rare or generic or (name != key and not place.radius)
            fame = _COUNTRY_BONUS * place.weight if place.kind == "country" else 0
            score = place.weight + fame - _DOUBTFUL_PENALTY * doubtful
            found.append(Candidate(place, min(score, _OBSCURE) if generic else score, doubtful))
    if key and not _is_generic(key, lang) and all(candidate.score < _WELL_KNOWN for candidate in found):
        found += _completions(key, lang)
    return tuple(sorted(found, key=lambda candidate: -candidate.score)[:_MOST_NAMESAKES])


def _support(place: Entry, others: Sequence[Sequence[Candidate]]) -> float:
    """How well a place fits the other names, taken as their likelier namesakes. Earlier names count more."""
    fits = [
        0.97**rank
        * max(_affinity(place, o.place) * 0.5 ** (rivals[0].score - o.score + o.doubtful) for o in rivals)
        for rank, rivals in enumerate(others)
    ]
    return sum(fit * 0.4**index for index, fit in enumerate(sorted(fits, reverse=True)))


def _is_credible(candidate: Candidate, others: Sequence[Sequence[Candidate]]) -> bool:
    """The less known a place is, the more the article must bear it out: it may mean one that we lack."""
    place, sure = candidate.place, not candidate.doubtful
    if candidate.score >= _FAMOUS or (sure and place.radius):
        return True
    known = [rivals for rivals in others if rivals[0].score >= _WELL_KNOWN]
    if not known and sure:
        return True
    if candidate.score >= _OBSCURE and (sure or candidate.score >= _WELL_KNOWN):
        return not known or _support(place, others) >= 0.25
    # A country is enough for a village only where the article names no region.
    local = [rivals for rivals in others if rivals[0].place.kind != "country"]
    located = any(
        r[0].place.country and (r[0].place.kind == "region" or not sure) for r in local if r in known
    )
    nearest = max((_support(place, [rivals]) for rivals in (local if located else others)), default=0)
    return nearest >= (0.45 if sure else 0.7)


@lru_cache(maxsize=1024)
def _choose(
    key: str, lang: str, is_town: bool | None, container: str, names: tuple[str, ...]
) -> Entry | None:
    rivals = candidates(key, lang)
    areas = [c.place for c in candidates(container, lang)[:3] if c.place.radius and c.place.country]
    inside = [c for c in rivals if any(_lies_in(c.place, area) for area in areas)]
    if areas and not inside and all(c.score < _WELL_KNOWN for c in rivals):
        return None  # a village that the gazetteer lacks; a well-known place is rather one of a list
    rivals = tuple(inside) or rivals
    # No support can make up for a larger gap, which spares the work for most well-known names.
    rivals = tuple(
        c for c in rivals if c.score >= rivals[0].score - _SUPPORT - _KIND_BONUS * (is_town is not None)
    )
    if len(rivals) == 1 and rivals[0].score >= _FAMOUS:
        return rivals[0].place
    others = [found[:_RIVALS_OF_OTHERS] for name in names if (found := candidates(name, lang))]

    home = lexicon(lang)["places"].get("home", ())

    def merit(candidate: Candidate) -> float:
        announced = is_town is not None and is_town == (not candidate.place.radius)
        # A city and the region named after it are one place to a reader, who thinks of the city.
        city = 1.0 if candidate.place.kind == "city" and is_town is None else 0.0
        # A region is known only as a circle, whose rim takes in some of its neighbours.
        off_centre = min(
            (
                distance(candidate.place, area) / area.radius
                for area in areas
                if inside and area.kind == "region"
            ),
            default=0,
        )
        bonus = _SUPPORT * _support(candidate.place, others) + _KIND_BONUS * announced + city
        return candidate.score + bonus + _HOME_BONUS * (candidate.place.country in home) - off_centre**2

    ranked = sorted(((merit(c), c) for c in rivals), key=lambda pair: -pair[0])
    credible = ((score, c) for score, c in ranked if inside or _is_credible(c, others))
    top, best = next(credible, (0.0, None))
    if best is None:
        return None
    # Springfield alone could be any of several, and to pick one would be a guess.
    undecided = best.score < _FAMOUS and any(
        score > top - _MARGIN and not c.doubtful and distance(c.place, best.place) > _NEAR + best.place.radius
        for score, c in credible
    )
    return None if undecided else best.place


def _lies_in(place: Entry, area: Entry) -> bool:
    smaller = place.radius < area.radius and place.country == area.country
    return smaller and (area.kind == "country" or distance(place, area) <= 1.2 * area.radius + 30)


def _container(end: int, context: Context) -> str:
    """The key of the name in apposition: "Texas" after "Paris" in "Paris, Texas"."""
    following = _APPOSITION.match(context.text[end : end + 60])
    if following is None:
        return ""
    words = _TOKEN.findall(following[1])
    found = find_places(words)
    if found and found[0][0] == 0:
        return place_key(" ".join(words[: found[0][1]]))
    first = following[1].split()[0]
    is_abbreviation = first[0].isupper() and (first.endswith(".") or first.isupper())
    return place_key(first) if is_abbreviation and len(first) <= 6 else ""


def _other_names(key: str, context: Context) -> tuple[str, ...]:
    keys = (place_key(context.text[start:end]) for start, end in context.places[: 10 * _OTHER_NAMES])
    return tuple(name for name in dict.fromkeys(keys) if name != key)[:_OTHER_NAMES]


def announced_kind(span: Span, context: Context) -> bool | None:
    """True where the article calls the place a town, False where it calls it a region."""
    own = context.words(*span)
    noun = (
        context.pattern("noun_after").match(own)
        or context.pattern("noun_after").fullmatch(own.rpartition(" ")[2])
        or context.pattern("noun_before").search(context.before(span[0], 30))
        or context.pattern("noun_after").match(context.after(span[1], 30))
    )
    if noun and noun["noun"] in word_list(context.lang, "town_noun"):
        return True
    return False if noun and noun["noun"] in word_list(context.lang, "region_noun") else None


def resolve(span: Span, context: Context) -> Entry | None:
    """None for a name that the gazetteer lacks, or has only for places that do not fit the article."""
    key = place_key(context.text[span[0] : span[1]])
    return _choose(
        key,
        context.lang,
        announced_kind(span, context),
        _container(span[1], context),
        _other_names(key, context),
    )


def surrounding_country(span: Span, context: Context) -> str | None:
    """The country of an unknown place: that of the name in apposition, or of all the article's places."""
    container = candidates(_container(span[1], context), context.lang)
    if container and container[0].place.radius and container[0].place.weight >= _OBSCURE:
        return container[0].place.country
    if any(
        not c.doubtful and c.score >= _OBSCURE
        for c in candidates(place_key(context.text[slice(*span)]), context.lang)
    ):
        return None  # it may yet be that town, abroad
    countries = {place.country for place in event_places(context, limit=4)} - {None}
    return countries.pop() if len(countries) == 1 else None


def bordering_country(area: Entry, context: Context) -> str | None:
    """The country that the article ties a shared sea or range to, as in "Afghanistan's Hindu Kush"."""
    nearby = (
        p for p in event_places(context, limit=4) if distance(p, area) <= p.radius + area.radius + _NEAR
    )
    countries = {place.country for place in nearby} - {None}
    return countries.pop() if len(countries) == 1 else None


def event_places(context: Context, limit: int) -> Iterator[Entry]:
    """The places of the first few different names."""
    spans: dict[str, Span] = {}
    for start, end in context.places[: 10 * _OTHER_NAMES]:
        spans.setdefault(place_key(context.text[start:end]), (start, end))
    return (place for span in list(spans.values())[:limit] if (place := resolve(span, context)))
