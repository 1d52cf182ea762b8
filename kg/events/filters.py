"""Which events are wanted."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from extract.errors import InputError
from extract.text.folding import plain
from kg.store.connection import Row

_CONDITION = re.compile(r"\s*([^<>=!~]*[^<>=!~\s])\s*(<=|>=|!=|==|[<>=~])\s*([^<>=!~\s].*?)\s*", re.DOTALL)
_PERIOD = re.compile(r"\d{4}(-\d\d){0,2}", re.ASCII)
_CLOCK = re.compile(r"\d\d:\d\d")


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
        raise InputError(
            f"{written!r} is no condition. Write SLOT, one of = != < <= > >= ~, and a value, all in quotes."
        )
    if re.search(r"\s(and|or)\s.*[<>=~]", found[3], re.IGNORECASE):
        raise InputError(f"{written!r} holds several conditions. Give --where once for each; all must hold.")
    slot, operator, text = found[1].lower(), found[2], plain(found[3].strip("\"'"))
    number, is_moment = _number(text), _is_period(text) or bool(_CLOCK.fullmatch(text))
    if operator[0] in "<>" and number is None and not is_moment:
        raise InputError(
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
    """A country is found by its name too, though an article may name only a town in it."""
    from extract.values.gazetteer import place_key, places_named

    name = plain(text)
    if len(name) == 2:
        return {"name": None, "country": name}
    countries = (place.country for place, _ in places_named(place_key(text)) if place.kind == "country")
    return {"name": name, "country": (next(countries, None) or "").lower()}


@dataclass(frozen=True, slots=True)
class EventFilter:
    """Which events are wanted.

    `since` and `until` are a year, month or day. `place` is part of a name, a country or its code.

    `where` holds conditions such as `magnitude>=6`. Only current events are wanted, unless `all` adds the
    recalled and the doubtful ones. `main` leaves out those that articles only mention. `only`
    keeps those that no other kind of source has. `urgency` is for followers.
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

    def __post_init__(self) -> None:
        if isinstance(self.where, str):
            object.__setattr__(self, "where", (self.where,))
        if self.only not in (None, "news", "catalogue"):
            raise InputError(f"only must be 'news' or 'catalogue', not {self.only!r}.")
        for period in filter(None, (self.since, self.until)):
            if not _is_period(period):
                raise InputError(f"{period!r} is no date. Write 2031, 2031-03 or 2031-03-04.")
        for condition in self.where:
            _condition(condition)

    def parameters(self, *, placed: bool = False) -> Row:
        """Those of cypher/events/matching.cypher."""
        terms = {
            "type": self.type.lower() if self.type else None,
            "since": self.since or None,
            "until": self.until or None,
            "all": self.all,
            "only": self.only,
            "urgency": self.urgency,
            "main": self.main,
            "placed": placed,
            "confidence": self.min_confidence,
            "sources": self.min_sources,
            "place": _place(self.place) if self.place else None,
            "conditions": list(map(_condition, self.where)),
        }
        return {"filter": terms}
