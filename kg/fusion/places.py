"""Where an event struck: its countries, and its one main place."""

from collections.abc import Sequence

from extract.values import Coordinates, Place
from extract.values.gazetteer import country_entry
from kg.fusion import records
from kg.fusion.summary import Summary
from kg.fusion.support import CORRECTED, Support

# A country is struck if its weight is this share of the first one's, or amounts to more than one source.
_COUNTRY_SHARE, _COUNTRY_WEIGHT = 0.4, 1.0
_NEAR_KM = 60
# No one disaster strikes two countries that lie further apart than this, with none struck between them.
_REACH_KM = 2500
# A place by which the event is located from further away than this is only a reference.
_REFERENCE_KM = 100
# Less than these shares of the sources that name the country, or of the best place's, is a stray mention.
_SHARE_OF_COUNTRY, _SHARE_OF_BEST = 0.15, 0.34


def countries_of(summary: Summary, named: Sequence[Support]) -> list[str]:
    """The countries that the event struck, the one that its sources name most first."""
    if named and named[0].rank >= CORRECTED:
        places = (one.value for one in named if one.rank == named[0].rank)
        return list(dict.fromkeys(p.country for p in places if isinstance(p, Place) and p.country))
    ranked = sorted(summary.countries.items(), key=lambda pair: -pair[1])
    return [code for code, weight in ranked if weight >= min(_COUNTRY_SHARE * ranked[0][1], _COUNTRY_WEIGHT)]


def within_reach(countries: Sequence[str], named: Sequence[Support]) -> list[str]:
    """The countries, less those that only the news names and that lie too far from the others."""
    places = [(one.value, one.rank) for one in named if isinstance(one.value, Place)]

    def are_near(one: Place, other: Place) -> bool:
        if not (one.position and other.position):
            return True
        return one.position.distance(other.position) <= _REACH_KM + (one.radius_km or 0) + (
            other.radius_km or 0
        )

    kept = list(countries[:1])
    for _ in countries[1:]:
        struck = [place for place, _ in places if place.country in kept]
        reached = {place.country for place, rank in places if rank or any(are_near(place, s) for s in struck)}
        kept = [code for code in countries if code in kept or code in reached]
    return kept


def _weight(support: Support) -> float:
    return support.weight + 0.1 * support.confidence * (support.answers - support.votes)


def _is_reference(place: Place) -> bool:
    return place.offset is not None and place.offset.km > _REFERENCE_KM


def _are_near(one: Place, other: Place) -> bool:
    return one is other or ((distance := one.distance(other)) is not None and distance <= _NEAR_KM)


def _fineness(place: Place, weight: float) -> tuple[object, ...]:
    # "10 km south of" marks the event itself, and the nearest town is the surest.
    nearness = -place.offset.km if place.offset and place.anchor else -_REFERENCE_KM
    return place.exactness, nearness, weight, -(place.radius_km or 0)


def _main_site(sites: Sequence[tuple[Place, float]], least: float) -> Place | None:
    """The finest well-supported place in the area on which the sources agree."""
    sites = [site for site in sites if not _is_reference(site[0])] or sites
    located = [(place, weight) for place, weight in sites if place.position]
    if not located:
        return next((place for place, weight in sorted(sites, key=lambda s: -s[1]) if weight >= least), None)
    backing = [sum(weight for other, weight in located if _are_near(place, other)) for place, _ in located]
    centre, most = max(zip(located, backing, strict=True), key=lambda pair: pair[1] + pair[0][1])
    if most < least:
        return None
    area = [(place, weight) for place, weight in located if _are_near(place, centre[0])]
    enough = _SHARE_OF_BEST * max(weight for _, weight in area)
    return max((site for site in area if site[1] >= enough), key=lambda site: _fineness(*site))[0]


def main_place(
    summary: Summary, named: Sequence[Support], positions: Sequence[Support]
) -> records.Place | None:
    """The place that stands for the event. Coordinates, if any, fix its position."""
    country = next(iter(countries_of(summary, named)), None)
    rank = named[0].rank if named else 0
    places = [(s.value, _weight(s)) for s in named if s.answers and s.rank == rank]
    sites = [
        (place, weight)
        for place, weight in places
        if isinstance(place, Place)
        and place.is_known
        and not place.is_country
        and place.country in (country, None)
    ]
    if country:  # a sea beside it, or a name that is not known, says less than the country does
        sites = [(place, weight) for place, weight in sites if place.position and place.country] or [
            (place, weight) for place, weight in sites if place.country
        ]
    site = _main_site(sites, 0 if rank else _SHARE_OF_COUNTRY * summary.countries.get(country or "", 0))
    entry = country_entry(country) if country else None
    name = site.name if site else entry.name if entry else None
    # A record of an event that moves gives only one of its positions, so the news leads there.
    positions = [one for one in positions if one.rank >= rank and (one.rank or one.votes or not summary.main)]
    if positions and isinstance(exact := positions[0].value, Coordinates) and exact.position:
        return records.Place(name, country, *exact.position, "coordinates", None)
    if site and site.position:
        return records.Place(name, country, *site.position, site.precision, site.reach_km or None)
    if entry:
        return records.Place(name, country, *entry.position, "country", entry.radius)
    return records.Place(name, country, None, None, None, None) if name or country else None
