"""Counts of events as a row of bars, by day, month or year."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal, get_args

from extract.values import Period

Unit = Literal["day", "month", "year"]

MAX_BARS = 92
_LENGTHS: dict[Unit, int] = {"day": len("2031-03-04"), "month": len("2031-03"), "year": len("2031")}
# A few events recalled from long ago must not squeeze the recent ones into one bar.
_SHARE_SHOWN = 0.7


@dataclass(frozen=True)
class Timeline:
    """Counts of events by period. Those before the first, or dated vaguer than the unit, are left out."""

    unit: Unit
    bars: list[tuple[str, int]]


def _number(period: str, unit: Unit) -> int:
    """Consecutive periods have consecutive numbers."""
    first = Period.from_iso(period).first
    return {"day": first.toordinal(), "month": first.year * 12 + first.month - 1, "year": first.year}[unit]


def _period(number: int, unit: Unit) -> str:
    if unit == "day":
        return date.fromordinal(number).isoformat()
    return f"{number // 12:04}-{number % 12 + 1:02}" if unit == "month" else f"{number:04}"


def by_period(days: Mapping[str, int], unit: Unit) -> Counter[str]:
    """The counts of events by their `day`, added up. An event that is dated less exactly is left out."""
    counts: Counter[str] = Counter()
    for day, count in days.items():
        if len(day) >= _LENGTHS[unit]:
            counts[day[: _LENGTHS[unit]]] += count
    return counts


def timeline(days: Mapping[str, int], within: str | None = None) -> Timeline | None:
    """In the finest unit whose last MAX_BARS periods hold most of the dated events.

    `within` is the one period that is asked for. A year opens into its months, and a month into its days.
    """
    by_unit = {unit: by_period(days, unit) for unit in _LENGTHS}
    if not (dated := by_unit["year"].total()):
        return None
    units: Sequence[Unit] = ("month", "year") if len(within or "") == len("2031") else get_args(Unit)
    for unit in filter(by_unit.get, units):
        counts = {_number(period, unit): count for period, count in sorted(by_unit[unit].items())[-MAX_BARS:]}
        last = max(counts)
        shown = {number: count for number, count in counts.items() if number > last - MAX_BARS}
        if within or sum(shown.values()) >= _SHARE_SHOWN * dated:
            break
    return Timeline(unit, [(_period(n, unit), shown.get(n, 0)) for n in range(min(shown), last + 1)])
