"""Comparing a report's facts with an event's, and the score that a domain's `same` rule makes of that."""

import math
from collections.abc import Iterator

from extract.values import Time
from kg.linking.facts import Clock, Days, Facts, Site, commonest
from kg.reports.rules import Rule

# Each difference adds doubt, and facts fit while the sum is at most 1.
APART = math.inf
_OTHER_DAY = 0.5
_OTHER_ZONE = 0.6
_OTHER_TRIGGER = 0.7
_OTHER_TOWN = 0.6
_NO_PLACE = 0.7
_ZONE_SLACK_MINUTES = 10


def date_gap(report: Facts, event: Facts, rule: Rule) -> int | None:
    """Days between the stated dates. An event that lasts is as near as the nearest of its dates."""
    if report.date is None or event.date is None:
        return None
    if rule.is_sudden or not event.date.is_exact:
        return report.date.gap(event.date)
    return min(report.date.gap(days) for days, _ in event.dates if days.is_exact)


def both_exact(report: Facts, event: Facts) -> bool:
    """Whether both state a day."""
    return bool(report.date and event.date and report.date.is_exact and event.date.is_exact)


def number_gaps(report: Facts, event: Facts, rule: Rule) -> list[float]:
    """For each slot in which both have numbers, the least difference, in tolerances."""
    gaps: dict[str, float] = {}
    for (slot, ours), _ in report.numbers:
        for (other, theirs), _ in event.numbers:
            if slot == other:
                gap, tolerance = round(abs(ours - theirs), 9), rule.event.same[slot]
                gaps[slot] = min(gaps.get(slot, APART), gap and (gap / tolerance if tolerance else APART))
    return list(gaps.values())


def names_differ(report: Facts, event: Facts) -> bool:
    """Whether both have proper names in some slot, and share none there."""
    ours, theirs = ({pair for pair, _ in facts.names} for facts in (report, event))
    both = {slot for slot, _ in ours} & {slot for slot, _ in theirs}
    return bool(both - {slot for slot, _ in ours & theirs})


def _clock_doubt(ours: Clock, theirs: Clock, tolerance: float) -> float:
    if ours.utc is not None and theirs.utc is not None:
        pairs, one_zone = [(ours.utc, theirs.utc)], True
    else:
        pairs = [(a, b) for a in ours[:2] for b in theirs[:2] if a is not None and b is not None]
        one_zone = ours.is_local and theirs.is_local
    gaps = [abs((a - b + 720) % 1440 - 720) for a, b in pairs]
    if min(gaps) <= tolerance:
        return 0
    # Whole hours apart, they may be one instant in two zones. In one zone, only summer time can slip.
    gaps = [gap for gap in gaps if gap < 90 or not one_zone]
    return _OTHER_ZONE if any(abs((gap + 30) % 60 - 30) <= _ZONE_SLACK_MINUTES for gap in gaps) else APART


def clock_doubt(report: Facts, event: Facts, rule: Rule) -> float | None:
    """How badly the clock times fit, if both have one."""
    if not (report.clocks and event.clocks):
        return None
    tolerance = next(iter(rule.tolerances(Time).values()))
    return min(_clock_doubt(a, b, tolerance) for a, _ in report.clocks for b, _ in event.clocks)


def site_gap(ours: list[Site], theirs: list[Site]) -> float | None:
    """The least distance between two sets of located sites, in tolerances."""
    return min([a.gap(b) for a in ours for b in theirs], default=None)


def _place_doubt(report: Facts, event: Facts) -> float:
    gap = site_gap(report.finest, event.finest)
    if gap is not None:
        if gap <= 1:
            return 0
        # Reports of a large event name towns far from it and from each other.
        in_one_region = (site_gap(report.located, event.located) or 0) <= 1
        return _OTHER_TOWN if in_one_region and both_exact(report, event) else APART
    if report.site_names & event.site_names:
        return 0
    if report.country_codes & event.country_codes:
        is_undated = not ((report.date or report.implied) and (event.date or event.implied))
        return APART if is_undated and report.sites and event.sites else 0
    return APART if report.countries and event.countries else _NO_PLACE


def _weekday(facts: Facts) -> int | None:
    return (facts.date.last - 1) % 7 if facts.date and facts.date.is_exact else facts.weekday


def _date_doubt(report: Facts, event: Facts, rule: Rule, tolerance: int) -> float:
    gap = date_gap(report, event, rule)
    ours: Days | None = report.date or report.implied
    theirs: Days | None = event.date or event.implied
    if gap is None:
        gap = ours.gap(theirs) if ours and theirs and (rule.is_sudden or report.date) else 0
    weekdays = _weekday(report), _weekday(event)
    if weekdays[0] is not None and weekdays[1] is not None and not both_exact(report, event):
        gap = max(gap, min((weekdays[0] - weekdays[1]) % 7, (weekdays[1] - weekdays[0]) % 7))
    return APART if gap > tolerance else gap and _OTHER_DAY * gap / tolerance


def _triggers_differ(report: Facts, event: Facts) -> bool:
    """Whether they are of one type but named by different kinds of word, as a quake and an aftershock are."""
    ours, theirs = commonest(report.triggers)[:1], commonest(event.triggers)[:1]
    return (
        bool(ours and theirs) and ours != theirs and commonest(report.types)[0] == commonest(event.types)[0]
    )


def _doubts(report: Facts, event: Facts, rule: Rule) -> Iterator[float]:
    if rule.days is not None:
        yield _date_doubt(report, event, rule, rule.days)
    if names_differ(report, event):
        yield APART
    numbers, clock = number_gaps(report, event, rule), clock_doubt(report, event, rule)
    yield clock or 0
    # One instant is one event, even if agencies measure it differently.
    if not (clock == 0 and both_exact(report, event)):
        yield from (gap * (1 if both_exact(report, event) or rule.days is None else 2) for gap in numbers)

    named = bool(report.proper_names & event.proper_names)
    if rule.compares_places:
        # An event that lasts and is known by its name may have moved.
        place = 0 if named and not rule.is_sudden else _place_doubt(report, event)
        yield APART if place == _NO_PLACE and not (numbers or named) else place
    elif rule.compares_names and not named:
        yield APART
    if _triggers_differ(report, event):
        yield _OTHER_TRIGGER if numbers or not rule.compares_numbers else APART


def doubt(report: Facts, event: Facts, rule: Rule) -> float:
    """How badly a report fits an event by the `same` rule: from 0 to 1, or `APART`."""
    total = 0.0
    for part in _doubts(report, event, rule):
        total += part
        if total > 1.000001:
            return APART
    return round(total, 6)
