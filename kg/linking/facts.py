"""The facts by which an event is known: those of one report, or those of an event's reports together."""

import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple, TypeVar

from extract.text.folding import plain
from extract.values import Date, Location, Place, Position, Quantity, Time, Words
from kg.reports.report import RECENT_DAYS, Report, is_bare
from kg.reports.rules import Rule
from kg.reports.wording import core_name

T = TypeVar("T", bound=Hashable)
Counted = tuple[tuple[T, int], ...]
"""Distinct items, each with the number of reports that give it. The one given last comes last."""

_MINUTES_A_DAY = 24 * 60
_KM_A_DEGREE = 111
_MOST_SITES, _MOST_OTHERS = 16, 6


class Days(NamedTuple):
    """A run of days, by their ordinals."""

    first: int
    last: int

    @property
    def is_exact(self) -> bool:
        """Whether it is one day, or one night."""
        return self.last - self.first <= 1

    def gap(self, other: "Days") -> int:
        return max(self.first - other.last, other.first - self.last, 0)


class Site(NamedTuple):
    """A place smaller than a country. `reach` is its radius and `tolerance` its slot's, both in km."""

    wording: str
    name: str
    region: str | None
    country: str | None
    position: Position | None
    reach: float
    tolerance: float

    def gap(self, other: "Site") -> float:
        """The distance between the edges of two located sites, in tolerances."""
        assert self.position and other.position
        kilometres = self.position.distance(other.position) - self.reach - other.reach
        return kilometres / max(self.tolerance, other.tolerance, 0.001) if kilometres > 0 else 0


class Clock(NamedTuple):
    """A time of day in minutes: as written, and in UTC if the source settles that."""

    written: int
    utc: int | None
    is_local: bool


def counted(items: Iterable[T]) -> Counted[T]:
    return tuple((item, 1) for item in dict.fromkeys(items))


def combined(earlier: Counted[T], later: Counted[T], limit: int) -> Counted[T]:
    """Both sets of counts. Past the limit, the rarest of the items that were not given lately are dropped."""
    counts = dict(earlier)
    for item, count in later:
        counts[item] = counts.pop(item, 0) + count
    while len(counts) > limit:
        del counts[min(list(counts)[: len(counts) // 2], key=counts.__getitem__)]
    return tuple(counts.items())


def commonest(items: Counted[T]) -> list[T]:
    """The items, those that most reports give first."""
    return [item for item, _ in sorted(items, key=lambda pair: -pair[1])]


@dataclass(frozen=True)
class Facts:
    """The values of the slots that `same` names, in the form in which they are compared.

    `dates` are those that the text states, and `implied` the days that follow from publication. `names` and
    `numbers` hold pairs of a slot and a value. `bare` has the wordings of the sites that nothing in the
    report tells from their namesakes.
    """

    types: Counted[str] = ()
    triggers: Counted[str] = ()
    dates: Counted[Days] = ()
    implied: Days | None = None
    weekday: int | None = None
    clocks: Counted[Clock] = ()
    countries: Counted[str] = ()
    sites: Counted[Site] = ()
    bare: tuple[str, ...] = ()
    names: Counted[tuple[str, str]] = ()
    numbers: Counted[tuple[str, float]] = ()

    @cached_property
    def date(self) -> Days | None:
        """The date that most reports state, an exact one if there is any."""
        return min(commonest(self.dates), key=lambda days: not days.is_exact, default=None)

    @cached_property
    def country_codes(self) -> frozenset[str]:
        return frozenset(code for code, _ in self.countries)

    @cached_property
    def main_country(self) -> str | None:
        return next(iter(commonest(self.countries)), None)

    @cached_property
    def site_names(self) -> frozenset[str]:
        return frozenset(name for site, _ in self.sites for name in (site.wording, site.name) if name)

    @cached_property
    def regions(self) -> frozenset[str]:
        return frozenset(site.region for site, _ in self.sites if site.region)

    @cached_property
    def located(self) -> list[Site]:
        return [site for site in commonest(self.sites) if site.position]

    @cached_property
    def finest(self) -> list[Site]:
        """The towns and coordinates or, lacking those, the regions."""
        return [site for site in self.located if site.reach <= site.tolerance / 2] or self.located

    @cached_property
    def keys(self) -> frozenset[str | int]:
        """Its countries and names, and the whole degrees of latitude that are near its two main sites."""
        keys = set[str | int]().union(self.country_codes, self.site_names, self.proper_names)
        for site in self.located[:2]:
            assert site.position
            middle = site.position.latitude
            degrees = min(180, (site.reach + 2 * site.tolerance) / _KM_A_DEGREE)
            keys.update(range(math.floor(middle - degrees), math.floor(middle + degrees) + 1))
        return frozenset(keys)

    @cached_property
    def proper_names(self) -> frozenset[str]:
        return frozenset(name for (_, name), _ in self.names)

    def with_later(self, later: "Facts") -> "Facts":
        """These facts together with those of a later report."""
        implied = self.implied or later.implied
        if implied and later.implied:
            implied = Days(implied.first, max(implied.last, later.implied.last))
        return Facts(
            types=combined(self.types, later.types, _MOST_OTHERS),
            triggers=combined(self.triggers, later.triggers, _MOST_OTHERS),
            dates=combined(self.dates, later.dates, _MOST_OTHERS),
            implied=implied,
            weekday=later.weekday if self.weekday is None else self.weekday,
            clocks=combined(self.clocks, later.clocks, _MOST_OTHERS),
            countries=combined(self.countries, later.countries, 2 * _MOST_OTHERS),
            sites=combined(self.sites, later.sites, _MOST_SITES),
            names=combined(self.names, later.names, _MOST_OTHERS),
            numbers=combined(self.numbers, later.numbers, _MOST_OTHERS),
        )

    def settled_by(self, event: "Facts") -> "Facts":
        """These facts, with each bare place name read as the event's earlier reports have read it."""
        if event.site_names.isdisjoint(self.bare):
            return self
        known = {name: site for site in reversed(event.located) for name in (site.wording, site.name)}
        sites = [
            (own, known.get(own.wording, own) if own.wording in self.bare else own) for own, _ in self.sites
        ]
        guessed = {own.country for own, settled in sites if own.position and own.country != settled.country}
        countries = [code for code, _ in self.countries if code not in guessed]
        countries += [settled.country for _, settled in sites if settled.country]
        return replace(self, sites=counted(settled for _, settled in sites), countries=counted(countries))


def _sites(report: Report, rule: Rule) -> Iterator[Site]:
    for slot, tolerance in rule.tolerances(Location).items():
        for location in report.values_of(slot, Location):
            if not isinstance(location, Place):
                if location.position:
                    yield Site("", "", None, None, location.position, 0, tolerance)
            elif location.name and not location.is_country:
                wording, name = plain(location.text), plain(location.name)
                yield Site(
                    wording,
                    name,
                    location.region_id or location.id,
                    location.country,
                    location.position,
                    location.reach_km,
                    tolerance,
                )


def _clocks(report: Report, rule: Rule) -> Iterator[Clock]:
    for slot in rule.tolerances(Time):
        times = [one.value for one in report.values.get(slot, ()) if isinstance(one.value, Time)]
        for time in times:
            if time.minute_of_day is not None:
                utc = int(time.utc.timestamp() // 60) % _MINUTES_A_DAY if time.utc else None
                yield Clock(time.minute_of_day, utc, time.is_local and len(times) == 1)


def _dates(report: Report, rule: Rule) -> Iterator[Days]:
    published = date.fromisoformat(report.time[:10]).toordinal() if report.time else None
    for slot in rule.tolerances(Date):
        for period in [value.period for value in report.values_of(slot, Date) if value.period][:1]:
            first, last = period.first.toordinal(), period.last.toordinal()
            # The date of a further quake, if it lies days back, is that of the first.
            if (
                rule.is_sudden
                and "another" in report.cues
                and "onset" in report.cues
                and (published or 0) - last > 3
            ):
                continue
            # "This year" is not over.
            yield Days(first, published if published and first + 1 < published < last else last)


def facts_of(report: Report, rule: Rule) -> Facts:
    """The facts of one report."""
    places = [place for slot in rule.tolerances(Place) for place in report.values_of(slot, Place)]
    day = date.fromisoformat(report.day).toordinal() if report.day and rule.days is not None else None
    names = (
        (slot, plain(core_name(words.text)))
        for slot in rule.tolerances(Words)
        for words in report.values_of(slot, Words)
        if words.name
    )
    numbers = (
        (slot, one.value.number)
        for slot in rule.tolerances(Quantity)
        for one in report.values.get(slot, ())
        if one.value.is_known and one.value.number is not None
    )
    return Facts(
        types=counted([report.type]),
        triggers=counted([report.trigger] if report.trigger else []),
        dates=counted(_dates(report, rule)),
        implied=Days(day - RECENT_DAYS, day) if day else None,
        weekday=report.weekday,
        clocks=counted(_clocks(report, rule))[:_MOST_OTHERS],
        countries=counted(place.country for place in places if place.country)[: 2 * _MOST_OTHERS],
        sites=counted(_sites(report, rule))[:_MOST_SITES],
        bare=tuple(plain(place.text) for place in places[:_MOST_SITES] if is_bare(place, places)),
        names=counted(names)[:_MOST_OTHERS],
        numbers=counted(numbers)[:_MOST_OTHERS],
    )
