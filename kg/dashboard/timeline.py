"""Counts of events as a row of bars, by day, month or year."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal, get_args

from cypher import query
from kg.events import EventFilter
from kg.store.connection import Graph, Row

Unit = Literal["day", "month", "year"]

MAX_BARS = 92
# A few events recalled from long ago must not squeeze the recent ones into one bar.
_SHARE_SHOWN = 0.7


@dataclass(frozen=True)
class Timeline:
    """It leaves out events before its first bar, and those whose date is vaguer than its unit."""

    unit: Unit
    bars: list[tuple[str, int]]


def _number(period: str) -> int:
    if period.count("-") == 2:
        return date.fromisoformat(period).toordinal()
    year, _, month = period.partition("-")
    return int(year) * 12 + int(month) - 1 if month else int(year)


def _period(number: int, unit: Unit) -> str:
    if unit == "day":
        return date.fromordinal(number).isoformat()
    return f"{number // 12:04}-{number % 12 + 1:02}" if unit == "month" else f"{number:04}"


def timeline(tallies: Sequence[Row]) -> Timeline | None:
    """In the finest unit whose last MAX_BARS periods hold most of the dated events."""
    if not (by_unit := {row["unit"]: row for row in tallies}):
        return None
    for unit in filter(by_unit.get, get_args(Unit)):
        counts = {_number(period): count for period, count in by_unit[unit]["latest"]}
        last = max(counts)
        shown = {number: count for number, count in counts.items() if number > last - MAX_BARS}
        if sum(shown.values()) >= _SHARE_SHOWN * by_unit["year"]["total"]:
            break
    return Timeline(unit, [(_period(n, unit), shown.get(n, 0)) for n in range(min(shown), last + 1)])


def read_timeline(graph: Graph, wanted: EventFilter) -> Timeline | None:
    text = query("events/matching") + query("dashboard/timeline")
    return timeline(graph.read(text, **wanted.parameters(), periods=MAX_BARS))
