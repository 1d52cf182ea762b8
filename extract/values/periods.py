"""Runs of calendar days."""

import calendar
from dataclasses import dataclass
from datetime import date
from typing import Literal

Precision = Literal["day", "month", "year"]
_FORMATS = {"day": "%Y-%m-%d", "month": "%Y-%m", "year": "%Y"}


@dataclass(frozen=True, slots=True)
class Period:
    """The days from `first` to `last`, both included.

    It has a `precision` if it is one calendar day, month or year. A night that spans two dates has none, but
    may have a `usual_day`, by which readers would know it.
    """

    first: date
    last: date
    precision: Precision | None = None
    usual_day: date | None = None

    @classmethod
    def of_day(cls, day: date) -> "Period":
        return cls(day, day, "day")

    @classmethod
    def of_calendar(cls, year: int, month: int | None = None, day: int | None = None) -> "Period":
        """A year, a month or a day. Raises ValueError if the calendar has no such one."""
        if not month:
            return cls(date(year, 1, 1), date(year, 12, 31), "year")
        if not day:
            return cls(date(year, month, 1), date(year, month, calendar.monthrange(year, month)[1]), "month")
        return cls.of_day(date(year, month, day))

    @classmethod
    def from_iso(cls, written: str) -> "Period":
        """The period written as `2031-03-03`, `2031-03` or `2031`."""
        return cls.of_calendar(*map(int, written.split("-")))

    @property
    def named(self) -> "Period | None":
        """The calendar day, month or year that this period goes by, if any."""
        if self.usual_day:
            return Period.of_day(self.usual_day)
        return self if self.precision else None

    @property
    def iso(self) -> str | None:
        named = self.named
        return named.first.strftime(_FORMATS[named.precision]) if named and named.precision else None

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    def gap(self, other: "Period") -> int:
        """The days from the end of one period to the start of the other, or 0 if they overlap."""
        return max((self.first - other.last).days, (other.first - self.last).days, 0)

    def contains(self, other: "Period") -> bool:
        return self.first <= other.first and other.last <= self.last
