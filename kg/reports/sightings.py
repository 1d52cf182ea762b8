"""A sighting: the facts of a template that its domain's rule compares."""

import calendar
import math
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from functools import cached_property
from typing import Any

from pydantic import BaseModel

from extract.documents import Article
from extract.domains.schema import Domain
from extract.templates import Filler, Template
from extract.text.folding import fold, is_proper_name, plain
from extract.values.date_fields import read_fields
from kg.store.statements import digest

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


class Sighting(BaseModel, frozen=True):
    """Templates with equal sightings describe one event. A part is None if the rule has no such slot.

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
        """The days that another sighting's reach must overlap."""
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
        """Only sightings that share a block are compared."""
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
        """Sightings are taken in this order: the one that says most comes first."""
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


def days_of(filler: Filler) -> Window | None:
    """The first and last day that a date may mean."""
    first, last = (filler.details.get(end) for end in ("earliest", "latest"))
    if isinstance(first, str) and isinstance(last, str):
        return date.fromisoformat(first).toordinal(), date.fromisoformat(last).toordinal()
    if not isinstance(filler.value, str):
        return None
    year, *rest = map(int, filler.value.split("-"))
    month, day = (*rest, 0, 0)[:2]
    last_day = day or calendar.monthrange(year, month or 12)[1]
    return date(year, month or 1, day or 1).toordinal(), date(year, month or 12, last_day).toordinal()


def _when(fillers: Sequence[Filler], tolerance: float, article: Article, lead: bool) -> When:
    days, published = math.ceil(tolerance), article.published_day
    if window := next(filter(None, map(days_of, fillers)), None):
        if published and window[0] + 1 < published.toordinal() < window[1]:  # "this year" is not over
            window = window[0], published.toordinal()
        return When(tolerance=days, window=window, stated=True)
    weekday = read_fields(plain(fillers[0].text), article.lang).weekday if fillers and article.lang else None
    window = EVER
    if published:
        window = (published.toordinal() - RECENT_DAYS if lead else 0, published.toordinal())
    return When(tolerance=days, window=window, weekday=weekday)


def with_sure_rivals(filler: Filler) -> Iterator[Filler]:
    yield filler
    yield from (rival for rival in filler.alternatives if rival.confidence >= SURE_RIVAL)


def _clock(fillers: Sequence[Filler], tolerance: float) -> Clock | None:
    times = [time for filler in fillers for time in with_sure_rivals(filler) if isinstance(time.value, str)]
    if not times:
        return None
    utc = times[0].details.get("utc")
    instant = int(datetime.fromisoformat(utc).timestamp() // 60) if isinstance(utc, str) else None
    readings = {int(str(time.value)[:2]) * 60 + int(str(time.value)[3:5]) for time in times}
    readings |= set() if instant is None else {instant % 1440}
    local = len(times) == 1 and times[0].details.get("zone", "local") == "local"
    return Clock(tolerance=tolerance, instant=instant, readings=tuple(sorted(readings)), local=local)


def _where(fillers: Sequence[Filler], tolerance: float) -> Where:
    places: list[dict[str, Any]] = [{**f.value, **f.details} for f in fillers if isinstance(f.value, dict)]
    names: set[str] = set()
    points: set[Point] = set()
    areas: set[Point] = set()
    for place in places:
        if place["latitude"] is not None and place.get("precision") == "country":
            continue
        if place.get("name"):
            names.add(fold(place["name"]))
        if place["latitude"] is not None:
            unplaced = 0 if "anchor" in place else place.get("offset", {}).get("km", 0)
            point = (place["latitude"], place["longitude"], place.get("radius_km", 0) + unplaced)
            (areas if "radius_km" in place else points).add(point)
    return Where(
        tolerance=tolerance,
        countries=tuple(dict.fromkeys(place["country"] for place in places if place.get("country"))),
        names=tuple(sorted(names)),
        points=tuple(sorted(points)),
        areas=tuple(sorted(areas)),
    )


def _proper_names(fillers: Sequence[Filler]) -> tuple[str, ...]:
    return tuple(sorted({plain(f.text).removeprefix("the ") for f in fillers if is_proper_name(f.text)}))


def sighting_of(template: Template, domain: Domain, article: Article, lead: bool) -> Sighting:
    """`article.lang` is the language that it was read in."""
    parts: dict[str, Any] = {"numbers": {}, "names": {}}
    places: list[Filler] = []
    for slot, tolerance in domain.events[template.type].same.items():
        fillers = template.slots.get(slot, ())
        match domain.slots[slot].normaliser:
            case "date":
                parts["when"] = _when(fillers, tolerance, article, lead)
            case "time":
                parts["clock"] = _clock(fillers, tolerance)
            case "place" | "coordinates":
                places += fillers
                parts["where"] = _where(places, tolerance)
            case "text":
                parts["names"][slot] = _proper_names(fillers)
            case _:
                value = next((f.value for f in fillers if isinstance(f.value, int | float)), None)
                parts["numbers"][slot] = Number(tolerance=tolerance, value=value)
    first = min(template.triggers, key=lambda trigger: trigger.start, default=None)
    return Sighting(domain=domain.name, type=template.type, lead=lead, kind=first and first.type, **parts)
