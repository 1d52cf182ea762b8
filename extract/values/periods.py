"""Runs of calendar days."""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

Precision = Literal["day", "month", "year"]
YEARS = range(1000, 3000)  # 0001-01-01 and 9999-12-31 are how databases write "no date"
_FORMATS = {"day": "%Y-%m-%d", "month": "%Y-%m", "year": "%Y"}


@dataclass(frozen=True, slots=True)
class Period:
    """The days from `first` to `last`, both included.

    It has a `precision` if it is one calendar day, month or year. Another period may be `known_as` one of
    those: a week as the month that it lies in, and a night as one of its two days. In the second case, the
    `qualifier` says how the day stands for the period: "overnight", "from" or "about".
    """

    first: date
    last: date
    precision: Precision | None = None
    known_as: "Period | None" = None
    qualifier: str | None = None

    @classmethod
    def of_day(cls, day: date) -> "Period":
        return cls(day, day, "day")

    @classmethod
    def of_days(cls, first: date, last: date) -> "Period":
        """Any run of days, known as the month that it lies in or, if it is longer than one, as its year."""
        if first == last:
            return cls.of_day(first)
        if (first.year, first.month) == (last.year, last.month):
            return cls(first, last, known_as=cls.of_calendar(first.year, first.month))
        is_long = first.year == last.year and (last - first).days > 31
        return cls(first, last, known_as=cls.of_calendar(first.year) if is_long else None)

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
        return self if self.precision else self.known_as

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


def calendar_period(year: int, month: int | None = None, day: int | None = None) -> Period | None:
    """As `Period.of_calendar`, but None for a date that does not exist or that no news can mean."""
    try:
        return Period.of_calendar(year, month, day) if year in YEARS else None
    except ValueError:
        return None


def season_around(first_month: int, day: date) -> Period:
    """The latest season of three months that starts in that month, and has begun by that day."""
    year = day.year if first_month <= day.month else day.year - 1
    end_year, end_month = divmod(year * 12 + first_month + 2, 12)
    return Period.of_days(date(year, first_month, 1), date(end_year, end_month + 1, 1) - timedelta(days=1))
