"""Which profiles are of one event.

Profiles are taken from the most exact to the vaguest. One that fits no earlier founder founds an event, and
the others are compared with founders only. So a vague report can join an event, but never joins two together.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from extract.values import Position
from kg.reports.profiles import RECENT_DAYS, Clock, Point, Profile, When, Where

# Each difference adds doubt, and two profiles fit while the sum is at most 1.
_APART = math.inf
_OTHER_DAY = 0.5
_OTHER_ZONE = 0.6
_OTHER_KIND = 0.7
_OTHER_TOWN = 0.6
_NO_PLACE = 0.7
_RECALLED = 0.25
# By which the best founder must lead the next, for a profile with a rough date and for one with none.
_LEAD, _UNDATED_LEAD = 0.2, 0.7
_ZONE_SLACK_MINUTES = 10


@dataclass(frozen=True, slots=True)
class Assignment:
    """An event's id is its founder's. A profile that fits several events stands alone, and founds none.

    `witnesses` are two founders that it fits so well that, while both remain, no other can settle it.
    """

    event: str
    founds: bool = False
    witnesses: tuple[str, ...] = ()


def _days(report: When, founder: When) -> float:
    gap = max(report.window[0] - founder.window[1], founder.window[0] - report.window[1], 0)
    weekdays = [(when.window[1] - 1) % 7 if when.is_day else when.weekday for when in (report, founder)]
    if weekdays[0] is not None and weekdays[1] is not None and not (report.is_day and founder.is_day):
        gap = max(gap, min((weekdays[0] - weekdays[1]) % 7, (weekdays[1] - weekdays[0]) % 7))
    if gap > report.tolerance:
        return _APART
    if not report.stated and report.window[0] > 0:
        # The fresher an event, the likelier that undated news is about it.
        return _OTHER_DAY * min(1, abs(report.window[1] - founder.window[1]) / RECENT_DAYS)
    return gap and _OTHER_DAY * gap / report.tolerance


def _clocks(report: Clock, founder: Clock) -> float:
    one_zone = report.local and founder.local
    if report.instant is not None and founder.instant is not None:
        pairs, one_zone = [(report.instant, founder.instant)], True
    else:
        pairs = list(product(report.readings, founder.readings))
    gaps = [abs((a - b + 720) % 1440 - 720) for a, b in pairs]
    if min(gaps) <= report.tolerance:
        return 0
    # Whole hours apart, they may be one instant in two zones. In one zone, only summer time can slip.
    gaps = [gap for gap in gaps if gap < 90 or not one_zone]
    return _OTHER_ZONE if any(abs((gap + 30) % 60 - 30) <= _ZONE_SLACK_MINUTES for gap in gaps) else _APART


def _near(some: Sequence[Point], others: Sequence[Point], kilometres: float) -> bool:
    return any(
        Position(*a[:2]).distance(Position(*b[:2])) <= kilometres + a[2] + b[2] for a in some for b in others
    )


def _places(report: Where, founder: Where, *, dated: bool, undated: bool) -> float:
    ours, theirs = report.points or report.areas, founder.points or founder.areas
    if ours and theirs:
        if _near(ours, theirs, report.tolerance):
            return 0
        # Reports of a large event name towns far from it and from each other.
        near = _near(report.points + report.areas, founder.points + founder.areas, report.tolerance)
        return _OTHER_TOWN if near and dated else _APART
    if not set(report.names).isdisjoint(founder.names):
        return 0
    if not set(report.countries).isdisjoint(founder.countries):
        return _APART if undated and report.names and founder.names else 0
    return _APART if report.countries and founder.countries else _NO_PLACE


def _doubts(report: Profile, founder: Profile) -> Iterator[float]:
    dated = report.is_dated and founder.is_dated
    undated = report.when is not None and (report.is_undated or founder.is_undated)
    numbers = [
        (abs(ours.value - theirs.value), ours.tolerance)
        for slot, ours in report.numbers.items()
        if ours.value is not None and (theirs := founder.numbers.get(slot)) and theirs.value is not None
    ]
    for gap, tolerance in numbers:
        yield gap and (gap / tolerance * (1 if dated else 2) if tolerance else _APART)
    if undated and not numbers:
        yield _APART
    if report.when and founder.when:
        yield _days(report.when, founder.when)
    if report.clock and founder.clock:
        yield _clocks(report.clock, founder.clock)
    if report.where and founder.where:
        doubt = _places(report.where, founder.where, dated=dated, undated=undated)
        yield _APART if doubt == _NO_PLACE and not (numbers or report.names) else doubt
    for slot, names in report.names.items():
        if names and (others := founder.names.get(slot)) and set(names).isdisjoint(others):
            yield _APART
    if report.kind != founder.kind:
        yield _OTHER_KIND if numbers or not report.numbers else _APART


def doubt(report: Profile, founder: Profile) -> float | None:
    """How badly a profile fits an event's founder, from 0 to 1, or None if it does not fit."""
    (first, last), (start, end) = report.reach, founder.reach
    if last < start or end < first or report.blocks.isdisjoint(founder.blocks):
        return None
    total = 0.0
    for part in _doubts(report, founder):
        total += part
        if total > 1.000001:
            return None
    return total


def _size(profile: Profile) -> list[float]:
    return [-math.inf if number.value is None else number.value for number in profile.numbers.values()]


def assign(report: Profile, founders: Iterable[Profile]) -> Assignment:
    fits = [
        (round(found + _RECALLED * (not founder.lead), 6), founder)
        for founder in founders
        if founder.rank < report.rank and (found := doubt(report, founder)) is not None
    ]
    if not fits:
        return Assignment(report.id, founds=True)
    least, best = min(fits, key=lambda fit: (fit[0], fit[1].rank))
    lead = _UNDATED_LEAD if report.is_undated else _LEAD
    close = [founder for found, founder in fits if round(found - least, 6) < lead]
    if len(close) == 1 or (report.is_dated and -math.inf not in _size(report)):
        return Assignment(best.id)
    if not report.is_dated:
        witnesses = sorted(founder.id for found, founder in fits if found < lead)[:2]
        return Assignment(report.id, witnesses=tuple(witnesses) if len(witnesses) == 2 else ())
    # An article that gives the day and needs no number to name the event is about that day's largest.
    *_, second, largest = sorted(close, key=_size)
    return Assignment(largest.id if _size(largest) > _size(second) else report.id)


def assign_all(profiles: Iterable[Profile]) -> dict[str, Assignment]:
    """The definition of events. The linker keeps the graph equal to it."""
    founders: list[Profile] = []
    assignments = {}
    for profile in sorted({s.id: s for s in profiles}.values(), key=lambda s: s.rank):
        assignments[profile.id] = assign(profile, founders)
        founders += [profile] * assignments[profile.id].founds
    return assignments
