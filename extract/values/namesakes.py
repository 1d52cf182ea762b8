"""Which of the places that share a name an article means, judged by the rest of the article."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from extract.text.classes import word_class
from extract.text.folding import fold
from extract.text.lexicon import LANGUAGES, lexicon, word_list
from extract.values.candidates import FAMOUS, OBSCURE, WELL_KNOWN, Candidate, candidates
from extract.values.context import Context, Span
from extract.values.country_clues import (
    countries_by_adjective,
    country_of_outlet,
    nationality,
    well_known_names,
)
from extract.values.gazetteer import Entry, country_entry, find_places, place_key

# Scores are on the scale of `Entry.weight`, where 1 is ten times the population.
_KIND_BONUS = 2.0  # for the kind of place that "the city of" or "province" announces
_SUPPORT = 4.0  # for lying in or by another of the article's places
_MARGIN = 0.3  # by which the best must lead a distant namesake
_NEAR = 250.0  # km
# How much each kind of clue counts, against a place that the caller gives.
_NAME_IN_PASSING, _ADJECTIVE, _OUTLET = 0.8, 0.7, 0.6
_CLEAR_LEAD = 1.6  # times the runner-up's votes, for a country to be the article's
_OTHER_NAMES = 12
_RIVALS_OF_OTHERS = 5
_NEXT_WORDS = re.compile(r"(?:[^\s,;:()]++\s?){1,4}")
_TOKEN = re.compile(r"[^\s.'’-]+|\S")
_SURNAME = re.compile(
    r" (?!County|Province|State|District|Region)[A-Z][a-z]+,"
)  # "the mayor of Nice, Maurice Martin, said"
_END_OF_APPOSITION = re.compile(r"\.?(?:[.)¶]|\s*$|, (?!and |et |y )[a-z\d])")


@dataclass(frozen=True, slots=True)
class _Clue:
    """Another place of the article, as the likeliest of its namesakes."""

    rivals: tuple[Candidate, ...]
    strength: float
    is_given: bool


@dataclass(frozen=True, slots=True)
class _Container:
    """The key of the name in apposition: "Texas" in "Paris, Texas", and "Scotland" in "Perth, in Scotland".

    It `is_sure` unless it may be the next name of a list, or the start of a clause.
    """

    key: str = ""
    is_sure: bool = False


@dataclass(frozen=True, slots=True)
class _Setting:
    """What an article says of where it is set: the keys of place names, and the codes of countries."""

    lang: str
    given: tuple[str, ...]
    in_passing: tuple[str, ...]
    adjectives: tuple[str, ...]
    outlet: str | None

    def clues(self) -> list[_Clue]:
        """Earlier names count more."""
        clues = [
            _Clue(rivals[:_RIVALS_OF_OTHERS], strength * 0.97**rank, strength == 1)
            for names, strength in ((self.given, 1), (self.in_passing, _NAME_IN_PASSING))
            for rank, name in enumerate(names)
            if (rivals := candidates(name, self.lang))
        ]
        countries = [(code, _ADJECTIVE * 0.8**rank) for rank, code in enumerate(self.adjectives)]
        for code, strength in (*countries, (self.outlet, _OUTLET)):
            if country := country_entry(code or ""):
                clues.append(_Clue((Candidate(country, country.weight, False),), strength, False))
        return clues


def _setting(key: str, context: Context) -> _Setting:
    """The setting around the place with this key, without that place itself."""
    keys = (place_key(context.text[start:end]) for start, end in context.places[: 10 * _OTHER_NAMES])
    given = tuple(name for name in dict.fromkeys(keys) if name != key)[:_OTHER_NAMES]
    # "Angeles" in "Angeles National Forest" is no second witness.
    others = (
        n
        for n in well_known_names(context.text, context.lang)
        if n not in given and f" {n} " not in f" {key} "
    )
    adjectives = countries_by_adjective(context.text, context.lang)[:3]
    return _Setting(
        context.lang, given, tuple(others)[:_OTHER_NAMES], adjectives, country_of_outlet(context.url)
    )


def _distance(a: Entry, b: Entry) -> float:
    return a.position.distance(b.position)


def _affinity(a: Entry, b: Entry) -> float:
    """From 1 for neighbours, or for a place and its region, down to 0 for places with nothing in common."""
    compatriots = a.country is not None and a.country == b.country
    if compatriots and "country" in (a.kind, b.kind):
        return 0.9
    if compatriots and (b in a.regions or a in b.regions):
        return 1.1
    reach = max(a.radius, b.radius)
    if abs(a.latitude - b.latitude) * 111 > reach + 4 * _NEAR:  # spares most pairs the trigonometry
        return 0.3 * compatriots
    nearness = math.exp(-max(0.0, _distance(a, b) - reach) / _NEAR)
    # An ocean or a large country is near too many places to tell much.
    return 0.3 + 0.7 * nearness if compatriots else 0.7 * nearness * min(1.0, 500 / (reach + 1))


def _support(place: Entry, clues: Sequence[_Clue]) -> float:
    """How well a place fits the other names, taken as their likelier namesakes."""
    fits = [
        clue.strength
        * max(
            _affinity(place, o.place) * 0.5 ** (clue.rivals[0].score - o.score + o.doubtful)
            for o in clue.rivals
        )
        for clue in clues
    ]
    return sum(fit * 0.4**index for index, fit in enumerate(sorted(fits, reverse=True)))


def _is_credible(candidate: Candidate, clues: Sequence[_Clue]) -> bool:
    """The less known a place is, the more the article must bear it out: it may mean one that we lack."""
    place, sure = candidate.place, not candidate.doubtful
    if sure and (candidate.score >= FAMOUS or (place.radius and candidate.score >= OBSCURE)):
        return True
    known = [clue for clue in clues if clue.rivals[0].score >= WELL_KNOWN]
    if not known and (sure or candidate.score >= FAMOUS):
        return True
    if candidate.score >= OBSCURE and (sure or candidate.score >= WELL_KNOWN):
        return not known or _support(place, clues) >= 0.2
    # A country is enough for a village only where the article names no region.
    local = [clue for clue in clues if clue.rivals[0].place.kind != "country"]
    located = any(
        clue.is_given and clue.rivals[0].place.country and (clue.rivals[0].place.kind == "region" or not sure)
        for clue in local
        if clue in known
    )
    nearest = max((_support(place, [clue]) for clue in (local if located else clues)), default=0)
    return nearest >= (0.45 if sure else 0.6)


def _lies_in(place: Entry, area: Entry) -> bool:
    """A region is also known as a circle, since the sources' regions overlap and leave out towns."""
    if place.country != area.country or place.radius >= area.radius:
        return False
    return area.kind == "country" or area in place.regions or _distance(place, area) <= 1.2 * area.radius + 30


def _areas(container: str, lang: str) -> list[Entry]:
    return [c.place for c in candidates(container, lang)[:4] if c.place.radius and c.place.country]


@lru_cache(maxsize=1024)
def _choose(key: str, is_town: bool | None, container: _Container, setting: _Setting) -> Entry | None:
    rivals, areas = candidates(key, setting.lang), _areas(container.key, setting.lang)
    inside = [c for c in rivals if any(_lies_in(c.place, area) for area in areas)]
    if areas and not inside and rivals:
        # It is a village that the gazetteer lacks, unless it is a well-known place in a list of places.
        best_known = rivals[0].place
        is_abroad = not best_known.radius and all(area.country != best_known.country for area in areas)
        if (is_abroad and container.is_sure) or all(c.score < OBSCURE or c.doubtful for c in rivals):
            return None
    rivals = tuple(inside) or rivals
    # No support can make up for a larger gap, which spares the work for most well-known names.
    gap = _SUPPORT + _KIND_BONUS * (is_town is not None)
    rivals = tuple(c for c in rivals if c.score >= rivals[0].score - gap)
    if len(rivals) == 1 and rivals[0].score >= FAMOUS and not rivals[0].doubtful:
        return rivals[0].place
    clues, home = setting.clues(), lexicon(setting.lang)["places"]["home"]

    def merit(candidate: Candidate) -> float:
        place = candidate.place
        announced = is_town is not None and is_town == (not place.radius)
        # A city and the region named after it are one place to a reader, who thinks of the city.
        is_seat = place.kind == "city" and any(c.place.radius and _lies_in(place, c.place) for c in rivals)
        is_likely_city = is_seat or (place.kind == "city" and rivals[0].place.kind != "country")
        city = 1.0 if is_likely_city and is_town is None else 0.0
        # The rim of a region's circle takes in some of its neighbours.
        around = [area for area in areas if inside and area.kind == "region"]
        off_centre = min(
            (0 if a in place.regions else _distance(place, a) / a.radius + 0.5 for a in around), default=0
        )
        bonus = _SUPPORT * _support(place, clues) + _KIND_BONUS * announced + city
        return candidate.score + bonus + float(home.get(place.country, 0)) - off_centre**2

    ranked = sorted(((merit(c), c) for c in rivals), key=lambda pair: -pair[0])
    credible = ((score, c) for score, c in ranked if inside or _is_credible(c, clues))
    top, best = next(credible, (0.0, None))
    if best is None:
        return None
    # Springfield alone could be any of several, and to pick one would be a guess.
    undecided = best.score < FAMOUS and any(
        score > top - _MARGIN
        and c.score > best.score - 2 * _MARGIN
        and not c.doubtful
        and _distance(c.place, best.place) > _NEAR + best.place.radius
        for score, c in credible
    )
    return None if undecided else best.place


def _container(end: int, context: Context) -> _Container:
    following = context.text[end : end + 90]
    folded = "".join(fold(character)[:1] or " " for character in following[:50])
    link = context.pattern("apposition").match(folded)
    named = _NEXT_WORDS.match(following, link.end()) if link else None
    if named is None or named[0].islower():
        return _Container()
    words = list(_TOKEN.finditer(following, named.start(), named.end()))
    found = find_places([word[0] for word in words])
    if found and found[0][0] == 0:
        name = following[named.start() : words[found[0][1] - 1].end()]
        if _SURNAME.match(following, named.start() + len(name)):
            return _Container()
    else:
        name = named[0].split()[0]
        is_abbreviation = name[0].isupper() and (name.endswith(".") or name.isupper() or len(name) <= 4)
        if not is_abbreviation or len(name) > 6 or word_class(name.strip(".")):
            return _Container()
    return _Container(place_key(name), bool(_END_OF_APPOSITION.match(following, named.start() + len(name))))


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
    return _choose(key, announced_kind(span, context), _container(span[1], context), _setting(key, context))


def event_places(context: Context, limit: int) -> Iterator[Entry]:
    """The places of the first few different names."""
    spans: dict[str, Span] = {}
    for start, end in context.places[: 10 * _OTHER_NAMES]:
        spans.setdefault(place_key(context.text[start:end]), (start, end))
    return (place for span in list(spans.values())[:limit] if (place := resolve(span, context)))


def country_votes(context: Context) -> dict[str, float]:
    """How strongly an article points to each country, by its places, its adjectives and its address."""
    if context.lang not in LANGUAGES:
        return {}
    setting = _setting("", context)
    votes: dict[str, float] = defaultdict(float)
    places = [(place, 2.0 if place.radius else 1.5) for place in event_places(context, limit=4)]
    for rank, key in enumerate(setting.in_passing):
        if place := _choose(key, None, _Container(), _setting(key, context)):
            places.append((place, _NAME_IN_PASSING * 0.8**rank))
    for place, strength in places:
        if place.country:
            votes[place.country] += strength if place.weight >= OBSCURE else strength / 2
    for rank, code in enumerate(setting.adjectives):
        votes[code] += _ADJECTIVE * 0.8**rank
    if setting.outlet:
        votes[setting.outlet] += _OUTLET
    return dict(sorted(votes.items(), key=lambda vote: -vote[1]))


def _leader(votes: dict[str, float]) -> str | None:
    first, second, *_ = (*votes.values(), 0, 0)
    return next(iter(votes)) if first > 0 and first >= _CLEAR_LEAD * second else None


def stated_country(span: Span, context: Context) -> str | None:
    """The country of an adjective in the name or just before it: "the French Alps", "the Greek island of"."""
    words = [*context.before(span[0], 20).split()[-1:], *context.words(*span).split()]
    return next(filter(None, (nationality(word, context.lang) for word in reversed(words))), None)


def surrounding_country(span: Span, context: Context) -> str | None:
    """The country of an unknown place: that of the name in apposition, or else that of the article."""
    container = _container(span[1], context).key
    area = _choose(container, False, _Container(), _setting(container, context)) if container else None
    if area and area.radius and area.country and area.weight >= OBSCURE:
        return area.country
    if stated := stated_country(span, context):
        return stated
    country = _leader(country_votes(context))
    rivals = [c for c in candidates(place_key(context.text[slice(*span)]), context.lang) if not c.doubtful]
    if countries := {c.place.country for c in rivals if c.score >= rivals[0].score - 1}:
        if country is None:  # Glendale may be any of several towns, all in one country
            is_known = len(countries) == 1 and rivals[0].score >= WELL_KNOWN + 0.5
            return countries.pop() if is_known else None
        if rivals[0].score >= WELL_KNOWN and country not in {c.place.country for c in rivals}:
            return None  # it may yet be that town, abroad
    return country


def bordering_country(area: Entry, span: Span, context: Context) -> str | None:
    """The country that the article ties a shared sea or range to, as in "Afghanistan's Hindu Kush"."""

    def borders(code: str) -> bool:
        country = country_entry(code)
        return country is not None and _distance(country, area) <= country.radius + area.radius + _NEAR

    stated = stated_country(span, context)
    if stated and borders(stated):
        return stated
    return _leader({code: votes for code, votes in country_votes(context).items() if borders(code)})
