"""Linking the reports that have no place in the order of time: of recalled events, or with no date at all.

Such a report joins only an event that it identifies by the `same` rule. The recent events come first. Then
the identities are taken from the most exact to the vaguest, and one that fits nothing so far starts an event.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, lru_cache

from pydantic import TypeAdapter

from kg.hashing import digest
from kg.linking.comparing import APART, doubt, number_gaps
from kg.linking.facts import Counted, Days, Facts, T, commonest, counted, facts_of
from kg.linking.state import EventState
from kg.reports.report import Report
from kg.reports.rules import Rule, Rules

PAST, AMBIGUOUS = "~", "?"
"""The first character of the part of an event that has no recent report."""
EVER = Days(1, date.max.toordinal())
_MONTH = 31
_MOST_YEARS = 2
_PAUSE_DAYS = 7
# By how much the best event must lead the next.
_LEAD = 0.2


@dataclass(frozen=True)
class Identity:
    """The facts by which a report or an event is recognised.

    `part` is set if it is a recent event's. A report that can identify nothing has `alone`, which only its
    copies share. One that is `recalled` comes from an article that has a date of publication. A recent
    event has `onset` if its first report gave it as just begun, and is `apart` if an analyst split it off.
    """

    facts: Facts
    part: str | None = None
    recalled: bool = False
    alone: str | None = None
    onset: bool = False
    apart: bool = False

    @cached_property
    def stored(self) -> str:
        return _IDENTITY.dump_json(self, exclude_defaults=True).decode()

    @cached_property
    def id(self) -> str:
        return digest(self.stored)[:20]

    @property
    def days(self) -> Days:
        return self.facts.date or self.facts.implied or EVER

    @cached_property
    def keys(self) -> frozenset[str]:
        """Only identities that share a key are compared: a name, or a country and a year."""
        if self.alone:
            return frozenset([self.alone])
        facts = self.facts
        keys = {f"{slot}={name}" for (slot, name), _ in facts.names}
        if keys and not self.part:
            return frozenset(keys)
        areas = sorted(facts.country_codes) if self.part else commonest(facts.countries)[:1]
        areas = areas or sorted(facts.site_names)[:1] or [""]
        if self.days != EVER:
            first, last = (date.fromordinal(max(day, 1)).year for day in self.days)
            keys |= {f"{area} {year}" for area in areas for year in range(first, last + 1)[:_MOST_YEARS]}
        if self.days == EVER or (facts.numbers and not self.recalled):
            keys |= set(areas)
        return frozenset(keys)


_IDENTITY = TypeAdapter(Identity)


@lru_cache(maxsize=8192)  # one pass after another reads those of the same weeks
def identity_from_json(stored: str) -> Identity:
    return _IDENTITY.validate_json(stored)


def _best(items: Counted[T], limit: int) -> Counted[T]:
    return counted(commonest(items)[:limit])


def identity_of_event(state: EventState) -> Identity:
    """An event's best facts, without their counts, so that most reports leave its identity as it is."""
    facts = state.facts
    outline = Facts(
        types=_best(facts.types, 1),
        triggers=_best(facts.triggers, 1),
        dates=counted([facts.date] if facts.date else []),
        implied=Days(state.first_day - _PAUSE_DAYS, state.first_day),
        clocks=_best(facts.clocks, 2),
        countries=_best(facts.countries, 4),
        sites=_best(facts.sites, 6),
        names=_best(facts.names, 2),
        numbers=_best(facts.numbers, 2),
    )
    return Identity(outline, part=state.part, onset=state.onset, apart=state.split is not None)


def _can_identify(facts: Facts, rule: Rule, recalled: bool) -> bool:
    if not rule.event.same or doubt(facts, facts, rule) == APART:
        return False
    if rule.days is None or facts.names:
        return True
    return facts.date is not None or (
        not recalled and bool(facts.numbers and (facts.countries or facts.sites))
    )


def identity_of_report(report: Report, rule: Rule, split: Report | None = None) -> Identity:
    """`split` is the correction that took the report out of its event, if any."""
    if split:
        return Identity(Facts(), alone=split.source)
    facts, recalled = facts_of(report, rule), bool(report.time) and not report.current
    if not (report.happened and _can_identify(facts, rule, recalled)):
        return Identity(Facts(), alone=f"{report.origin} {report.type} {report.position}")
    if recalled and facts.date and report.time:
        # What an article recalls of "this year" is not what it reports today.
        before = date.fromisoformat(report.time[:10]).toordinal() - _PAUSE_DAYS
        facts = replace(
            facts,
            dates=counted([Days(facts.date.first, max(facts.date.first, min(facts.date.last, before)))]),
        )
    return Identity(facts, recalled=recalled)


def _doubt(ours: Identity, theirs: Identity, rule: Rule) -> float:
    if rule.days is not None and ours.days.gap(theirs.days) > rule.days:
        return APART
    facts, other = ours.facts, theirs.facts
    found = doubt(facts, other, rule)
    if found == APART or rule.days is None or facts.proper_names & other.proper_names:
        return found
    numbered = bool(number_gaps(facts, other, rule))
    if EVER in (ours.days, theirs.days):
        return found if numbered and not (ours.recalled or theirs.recalled) else APART
    # A year and a country do not say which event is meant.
    is_vague = ours.days.last - ours.days.first > _MONTH
    return APART if is_vague and theirs.part and not (numbered or (facts.sites and other.sites)) else found


def _vagueness(identity: Identity) -> tuple[object, ...]:
    facts, days = identity.facts, identity.days
    lacks = (not facts.numbers, not facts.located, not facts.clocks, identity.recalled)
    return max(days.last - days.first, 1), *lacks, identity.id


def is_founder(identity: Identity, part: str) -> bool:
    """Whether a part is the one that this identity of a report started."""
    return part[1:] == identity.id


def may_take(other: Identity, report: Identity, rules: Rules) -> bool:
    """Whether the event that `other` is, or has started, is among those that a report chooses from."""
    if report.alone or other.alone or report.keys.isdisjoint(other.keys):
        return False
    is_earlier = other.part is not None or _vagueness(other) < _vagueness(report)
    return is_earlier and _doubt(report, other, rules[report.facts.types[0][0]]) != APART


def link_past(
    reports: Iterable[Identity], events: Iterable[Identity], rules: Rules, founders: Iterable[Identity] = ()
) -> dict[str, str]:
    """The part of each report's identity, by its id. `founders` are other reports', known to start events."""
    known: dict[str, list[tuple[str, Identity]]] = defaultdict(list)

    def remember(part: str, identity: Identity) -> None:
        for key in identity.keys:
            known[key].append((part, identity))

    for event in events:
        remember(event.part or "", event)
    parts: dict[str, str] = {}
    settled = {one.id: one for one in founders}
    for identity in sorted((settled | {one.id: one for one in reports}).values(), key=_vagueness):
        if identity.id in settled:
            remember(PAST + identity.id, identity)
            continue
        if identity.alone:
            parts[identity.id] = PAST + identity.id
            continue
        rule = rules[identity.facts.types[0][0]]
        others = {part: other for key in identity.keys for part, other in known[key]}
        doubts = ((_doubt(identity, other, rule), part) for part, other in others.items())
        fits = sorted(pair for pair in doubts if pair[0] != APART)
        if not fits:
            parts[identity.id] = PAST + identity.id
            remember(parts[identity.id], identity)
        elif (
            len(fits) == 1
            or fits[1][0] - fits[0][0] >= _LEAD
            or (identity.days.is_exact and identity.facts.numbers)
            or rule.days is None
        ):
            parts[identity.id] = fits[0][1]
        else:
            parts[identity.id] = AMBIGUOUS + identity.id
    return parts
