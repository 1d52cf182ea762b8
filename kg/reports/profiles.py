"""A profile: the facts of a template that its domain's rule compares."""

import math
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from typing import Any

from pydantic import BaseModel

from extract.documents import Article
from extract.domains.schema import Domain
from extract.templates import Filler, Template
from extract.text.folding import fold
from extract.values import KINDS, Date, Location, Place, Time, Value, Words
from kg.hashing import digest

RECENT_DAYS = 30
"""An article that gives no date for its own subject is taken to report the last so many days."""
EVER = (0, date.max.toordinal())
WIDTHS = (8, 64, 512, 2 * EVER[1])
"""The widest window, in days, of each level of vagueness."""
SURE_RIVAL = 0.5

Window = tuple[int, int]
Point = tuple[float, float, float]


class When(BaseModel, frozen=True):
    """`window` holds day numbers. It is `stated` if the text gives it, and else follows from publication."""

    tolerance: int
    window: Window = EVER
    stated: bool = False
    weekday: int | None = None

    @property
    def is_day(self) -> bool:
        return self.stated and self.window[1] - self.window[0] <= 1


class Clock(BaseModel, frozen=True):
    """Minutes: `instant` since 1970, and `readings` since midnight, in whichever zones the article uses.

    It is `local` if the article gives one time, and names no zone but the local one.
    """

    tolerance: float
    instant: int | None
    readings: tuple[int, ...]
    local: bool


class Where(BaseModel, frozen=True):
    """`points` and `areas` hold the latitude, longitude and radius of towns and of regions.

    `names` are those of all places but countries, also where the gazetteer lacks them.
    """

    tolerance: float
    countries: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    points: tuple[Point, ...] = ()
    areas: tuple[Point, ...] = ()


class Number(BaseModel, frozen=True):
    tolerance: float
    value: float | None


class Profile(BaseModel, frozen=True):
    """Templates with equal profiles describe one event. A part is None if the rule has no such slot.

    `lead` says that the article is about this event. `alone` is set, to what tells the template from all
    but its copies, if it may be linked with nothing.
    """

    domain: str
    type: str
    lead: bool
    kind: str | None = None
    when: When | None = None
    clock: Clock | None = None
    where: Where | None = None
    numbers: dict[str, Number] = {}
    names: dict[str, tuple[str, ...]] = {}
    alone: str | None = None

    @cached_property
    def id(self) -> str:
        return digest(self.model_dump(exclude_defaults=True))[:16]

    @cached_property
    def is_dated(self) -> bool:
        return self.when is not None and self.when.is_day

    @cached_property
    def reach(self) -> Window:
        """The days that another profile's reach must overlap."""
        if self.when is None:
            return EVER
        return self.when.window[0] - self.when.tolerance, self.when.window[1] + self.when.tolerance

    @cached_property
    def level(self) -> int:
        return next((n for n, width in enumerate(WIDTHS) if self.reach[1] - self.reach[0] <= width), 3)

    @property
    def is_undated(self) -> bool:
        return self.level == len(WIDTHS) - 1

    @cached_property
    def blocks(self) -> frozenset[str]:
        """Only profiles that share a block are compared."""
        if self.alone:
            return frozenset()
        keys = [f"{slot}={name}" for slot, names in self.names.items() for name in names]
        if not self.names:
            keys += (self.where.countries or self.where.names) if self.where else ()
            # Few events share a day, so dated ones meet also across a border or with no place.
            keys += [""] * (self.is_dated or self.where is None)
        return frozenset(digest(self.domain, self.type, key)[:16] for key in keys)

    @cached_property
    def rank(self) -> str:
        """Profiles are taken in this order: the one that says most comes first."""
        where = self.where or Where(tolerance=0)
        lacks = (
            not self.is_dated,
            any(number.value is None for number in self.numbers.values()),
            not self.lead,
            not (where.points or where.areas),
            not (self.clock and self.clock.instant),
            not self.clock,
            not where.points,
        )
        return f"{self.level}{''.join(str(int(lack)) for lack in lacks)}{self.id}"


def _when(dates: Sequence[Date], tolerance: float, article: Article, lead: bool) -> When:
    days, published = math.ceil(tolerance), article.published_day
    if period := next((value.period for value in dates if value.period), None):
        window = period.first.toordinal(), period.last.toordinal()
        if published and window[0] + 1 < published.toordinal() < window[1]:  # "this year" is not over
            window = window[0], published.toordinal()
        return When(tolerance=days, window=window, stated=True)
    weekday = dates[0].weekday_named(article.lang) if dates and article.lang else None
    window = EVER
    if published:
        window = (published.toordinal() - RECENT_DAYS if lead else 0, published.toordinal())
    return When(tolerance=days, window=window, weekday=weekday)


def with_sure_rivals(filler: Filler) -> Iterator[Filler]:
    """A filler, then those of its alternatives that the extractor believes."""
    yield filler
    yield from (rival for rival in filler.alternatives if rival.confidence >= SURE_RIVAL)


def typed(filler: Filler, kind: str) -> Value:
    """A filler's value, as the kind that its slot has."""
    return KINDS[kind].from_json({"text": filler.text, "value": filler.value, **filler.details})


def _clock(values: Sequence[Value], tolerance: float) -> Clock | None:
    times = [value for value in values if isinstance(value, Time) and value.is_known]
    if not times:
        return None
    instant = int(times[0].utc.timestamp() // 60) if times[0].utc else None
    readings = {time.minute_of_day or 0 for time in times} | (set() if instant is None else {instant % 1440})
    local = len(times) == 1 and times[0].is_local
    return Clock(tolerance=tolerance, instant=instant, readings=tuple(sorted(readings)), local=local)


def _where(locations: Sequence[Location], tolerance: float) -> Where:
    places = [place for place in locations if isinstance(place, Place)]
    points: set[Point] = set()
    areas: set[Point] = set()
    for location in locations:
        if location.position and not (isinstance(location, Place) and location.is_country):
            is_area = isinstance(location, Place) and location.radius_km is not None
            (areas if is_area else points).add((*location.position, location.reach_km))
    return Where(
        tolerance=tolerance,
        countries=tuple(dict.fromkeys(place.country for place in places if place.country)),
        names=tuple(sorted({fold(place.name) for place in places if place.name and not place.is_country})),
        points=tuple(sorted(points)),
        areas=tuple(sorted(areas)),
    )


def profile_of(template: Template, domain: Domain, article: Article, lead: bool) -> Profile:
    """The facts of a template that its rule compares. `article.lang` is the language that it was read in."""
    parts: dict[str, Any] = {"numbers": {}, "names": {}}
    places: list[Location] = []
    for slot, tolerance in domain.events[template.type].same.items():
        fillers, kind = template.slots.get(slot, ()), KINDS[domain.slots[slot].normaliser]
        values = [typed(filler, kind.kind) for filler in fillers]
        if kind is Date:
            parts["when"] = _when([v for v in values if isinstance(v, Date)], tolerance, article, lead)
        elif kind is Time:
            times = [typed(time, kind.kind) for filler in fillers for time in with_sure_rivals(filler)]
            parts["clock"] = _clock(times, tolerance)
        elif issubclass(kind, Location):
            places += [value for value in values if isinstance(value, Location)]
            parts["where"] = _where(places, tolerance)
        elif kind is Words:
            parts["names"][slot] = tuple(sorted({v.name for v in values if isinstance(v, Words) and v.name}))
        else:
            number = next((value.number for value in values if value.is_known), None)
            parts["numbers"][slot] = Number(tolerance=tolerance, value=number)
    first = min(template.triggers, key=lambda trigger: trigger.start, default=None)
    return Profile(domain=domain.name, type=template.type, lead=lead, kind=first and first.type, **parts)
