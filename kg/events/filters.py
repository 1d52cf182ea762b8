"""Which events are wanted."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Literal

from extract.errors import InputError
from extract.text.folding import plain
from kg.events.facets import words_of
from kg.store.connection import Row

_CONDITION = re.compile(r"\s*([^<>=!~]*[^<>=!~\s])\s*(<=|>=|!=|==|[<>=~])\s*([^<>=!~\s].*?)\s*", re.DOTALL)
_PERIOD = re.compile(r"\d{4}(-\d\d){0,2}", re.ASCII)
_CLOCK = re.compile(r"\d\d:\d\d")
_DURATION = re.compile(r"(\d{1,4}(?:\.\d+)?) ?([mhdw])", re.ASCII | re.IGNORECASE)
_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
_MOST_CONDITIONS, _LONGEST = 100, 200
_USUAL_KM = 100
_PROVINCE_KM = 150
_WELL_KNOWN = 5  # as a weight in the gazetteer: 100,000 people


class ConditionError(InputError):
    """A bad condition. `problem` is the message without the `advice`, for a form that gives its own."""

    def __init__(self, problem: str, advice: str = "") -> None:
        super().__init__(f"{problem} {advice}".strip())
        self.problem = problem


def _is_period(text: str) -> bool:
    try:
        return bool(_PERIOD.fullmatch(text) and date.fromisoformat(f"{text}-01-01"[:10]))
    except ValueError:
        return False


def _number(text: str) -> float | None:
    try:
        return number if math.isfinite(number := float(text)) else None
    except ValueError:
        return None


def _condition(written: str) -> Row:
    if not (found := _CONDITION.fullmatch(written)):
        raise ConditionError(
            f"{written!r} is no condition. Write a slot, one of = != < <= > >= ~, and a value.",
            "In a shell, put it all in quotes.",
        )
    if re.search(r"\s(and|or)\s.*[<>=~]", found[3], re.IGNORECASE):
        raise ConditionError(
            f"{written!r} holds several conditions. They must stand apart, and all must hold.",
            "Give --where once for each.",
        )
    slot, operator, text = found[1].lower(), found[2], plain(found[3].strip("\"'"))
    number, is_moment = _number(text), _is_period(text) or bool(_CLOCK.fullmatch(text))
    if operator[0] in "<>" and number is None and not is_moment:
        raise ConditionError(
            f"In {written!r}, {operator} needs a number, a date or a time, such as 6.5, 2031-03-04 or 18:40."
        )
    return {
        "slot": slot,
        "operator": "=" if operator in ("==", "!=") else operator,
        "negated": operator == "!=",
        "text": text,
        "number": number,
        "is_moment": is_moment,
    }


def _place(text: str) -> Row:
    """A country's name or code stands for that country, and for nothing else."""
    from extract.values.gazetteer import country_entry, place_key, places_named

    name = plain(text)
    if len(name) == 2 and country_entry(name.upper()):
        return {"name": None, "country": name}
    countries = (place.country for place, _ in places_named(place_key(text)) if place.kind == "country")
    return {"name": name, "country": (next(countries, None) or "").lower()}


def _name_start(text: str) -> str:
    """The text must start a word. A well-known name must end one too, so that Lima is not Limassol."""
    from extract.values.gazetteer import place_key, places_named

    is_known = any(
        place.weight >= _WELL_KNOWN and not seldom for place, seldom in places_named(place_key(text))
    )
    return " ".join([*words_of(plain(text)), *([""] if is_known else [])])


def _area(text: str) -> Row:
    edges = [_number(part) for part in text.split(",")]
    if len(edges) != 4 or None in edges:
        raise InputError(f"{text!r} is no area. Write its south, west, north and east, as in 36,-9.5,44,3.")
    return dict(zip(("south", "west", "north", "east"), edges, strict=True))


def moment(text: str) -> datetime:
    """The time that lies a duration such as `24h` back, or an ISO time, in UTC unless it has a zone."""
    if found := _DURATION.fullmatch(text.strip()):
        return datetime.now(UTC) - timedelta(**{_UNITS[found[2].lower()]: float(found[1])})
    try:
        given = datetime.fromisoformat(text.strip())
    except ValueError:
        raise InputError(f"{text!r} is no time. Write 30m, 24h, 7d, 2w or 2031-03-04T06:00.") from None
    return given if given.tzinfo else given.replace(tzinfo=UTC)


def _circle(place: str, within: float | None) -> Row:
    """An event that is placed only in a country or a wide region has a position, but is near no town."""
    from kg.events.nearness import find_centre

    centre = find_centre(place)
    km = float(within or _USUAL_KM) + centre.radius_km
    return {"position": centre.position._asdict(), "km": km, "vagueness": max(km, _PROVINCE_KM)}


@dataclass(frozen=True, slots=True)
class EventFilter:
    """Which events are wanted.

    `since` and `until` are a year, month or day. `period` is one too, but leaves out the events that are
    dated less exactly. `place` is a name, a country or its code. `area` is "south,west,north,east".

    `where` holds conditions such as `magnitude>=6`. Only current events are wanted, unless `all` adds the
    recalled and the doubtful ones. `main` leaves out those that articles only mention. `only`
    keeps those that no other kind of source has. `urgency` is for followers.

    `changed_since` is a duration such as `24h`, or a time. `near` is a place's name or a latitude and a
    longitude, and `within` is in km. `sort` is `date`, `changed`, `distance`, or a slot that holds a number.
    """

    type: str | None = None
    since: str | None = None
    until: str | None = None
    place: str | None = None
    min_confidence: float | None = None
    where: Sequence[str] = ()
    main: bool = False
    min_sources: int = 1
    all: bool = False
    only: Literal["news", "catalogue"] | None = None
    urgency: int = 0
    changed_since: str | None = None
    near: str | None = None
    within: float | None = None
    sort: str | None = None
    period: str | None = None
    area: str | None = None

    def __post_init__(self) -> None:
        if isinstance(self.where, str):
            object.__setattr__(self, "where", (self.where,))
        if self.only not in (None, "news", "catalogue"):
            raise InputError(f"only must be 'news' or 'catalogue', not {self.only!r}.")
        for period in filter(None, (self.since, self.until, self.period)):
            if not _is_period(period):
                raise InputError(f"{period!r} is no date. Write 2031, 2031-03 or 2031-03-04.")
        if self.within is not None and not 0 < self.within < math.inf:
            raise InputError(f"within must be a number of km above 0, not {self.within:g}.")
        if not self.near and (self.within or self._figure == "distance"):
            raise InputError("A distance needs the place that it is measured from. Give it as `near`.")
        texts = (*self.where, self.type, self.place, self.sort)
        if len(self.where) > _MOST_CONDITIONS or any(len(text or "") > _LONGEST for text in texts):
            raise InputError(
                f"A filter takes up to {_MOST_CONDITIONS} conditions, of up to {_LONGEST} characters each."
            )
        self.terms()  # refuses a condition, a time or a place that cannot be read

    @property
    def _figure(self) -> str | None:
        return None if not self.sort or self.sort.lower() == "date" else self.sort.lower()

    def terms(self) -> Row:
        """The filter with its words read. A follower's stored key is made of these, so their form lasts."""
        return {
            "type": self.type.lower() if self.type else None,
            "since": self.since or None,
            "until": self.until or None,
            "all": self.all,
            "only": self.only,
            "urgency": self.urgency,
            "main": self.main,
            "placed": False,  # no query reads it, but it is in the stored key of every follower
            "confidence": self.min_confidence,
            "sources": self.min_sources,
            "place": _place(self.place) if self.place else None,
            "name_start": _name_start(self.place) if self.place else None,
            "period": self.period or None,
            "area": _area(self.area) if self.area else None,
            "conditions": list(map(_condition, self.where)),
            "changed": 1000 * moment(self.changed_since).timestamp() if self.changed_since else None,
            "near": _circle(self.near, self.within) if self.near else None,
            "sort": self._figure,
        }
