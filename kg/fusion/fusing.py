"""From an event's summary to the event: one answer for each slot, and the disagreement beside it."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from extract.values import Coordinates, Date, Place, Value, Words
from kg.fusion import records
from kg.fusion.confidence import confidence_of
from kg.fusion.places import countries_of, main_place, within_reach
from kg.fusion.summary import Summary
from kg.fusion.support import CORRECTED, Support
from kg.fusion.titles import place_in_title, title_of
from kg.reports.authorities import Instruction
from kg.reports.report import Report
from kg.reports.rules import Rule, Rules

SHOWN = 10
# A slot that takes several values keeps those with this share of the best one's sources.
_SHARE = 0.2
# An event is known by its cause if that has this share of the weight of its commonest type.
_SHARE_OF_CAUSE = 0.5
# A title names a place within the country if this share of the sources do.
_SHARE_IN_TITLE = 0.4


class Decision(NamedTuple):
    """A slot's chosen values and their rivals, both best first."""

    chosen: list[Support]
    rivals: list[Support]


def summarise(reports: Iterable[Report], rules: Rules) -> Summary:
    """The summary of an event's reports, which are given in their order."""
    summary = Summary()
    for report in reports:
        summary.add(report, rules[report.type])
    return summary


def shown(support: Support) -> records.Value:
    """A value as readers of events get it."""
    value = support.value
    return records.Value(value.value, value.label, support.sources, support.confidence, value.details)


def shown_correction(one: Instruction) -> records.Correction:
    return records.Correction(one.id, one.action, one.what, one.who, one.when, one.note)


def type_of(summary: Summary, rules: Rules) -> str:
    """The commonest type of its reports, or the type that causes that one, as a named storm does floods."""
    weights = summary.types
    usual = max(weights, key=weights.__getitem__)
    for name in (name for name in weights if usual in rules[name].event.causes):
        names = (
            one for slot in rules[name].tolerances(Words) for one in summary.supports.get(slot, {}).values()
        )
        if weights[name] >= _SHARE_OF_CAUSE * weights[usual] or any(
            not _is_stray_name(one, summary) for one in names
        ):
            return name
    return usual


def _is_stray_name(support: Support, summary: Summary) -> bool:
    return (
        isinstance(support.value, Words)
        and not support.rank
        and support.sources < min(3, _SHARE * summary.sources)
    )


def _standing(support: Support) -> tuple[object, ...]:
    value = support.value
    exactness = value.exactness if isinstance(value, Date) else 0
    order = value.key if isinstance(value, Date) else ""  # of two dates as well supported, the earlier
    counts = (-support.votes, -support.answers, -support.sources)
    return (
        -support.rank,
        not support.votes,
        not support.answers,
        not value.is_known,
        -exactness,
        *counts,
        order,
        -support.confidence,
    )


def decide(summary: Summary, rules: Rules) -> dict[str, Decision]:
    """The decision for each slot that has values: the type's own slots in their order, then any others."""
    slots = {name: slot for kind in summary.types for name, slot in rules[kind].slots.items()}
    own = rules[type_of(summary, rules)].slots
    decisions = {}
    for name in dict.fromkeys([*own, *slots, *sorted(summary.supports)]):
        if not (supports := summary.supports.get(name)):
            continue
        ranked, slot = sorted(supports.values(), key=_standing), own.get(name) or slots.get(name)
        if name in summary.figures:
            chosen = [supports[summary.figures[name].key or ""]]
        elif slot and (slot.toll or slot.latest):
            chosen = []
        elif ranked[0].rank >= CORRECTED:
            chosen = [one for one in ranked if one.rank == ranked[0].rank]
        elif slot and slot.several:
            chosen = [one for one in ranked if one.sources >= _SHARE * ranked[0].sources]
        else:
            chosen = ranked[:1]
        rivals = [
            one
            for one in ranked
            if not any(one is best or one.value.agrees_with(best.value) for best in chosen)
        ]
        # An analyst empties a slot by setting it to nothing.
        decisions[name] = Decision(*([one for one in some if one.value.label] for some in (chosen, rivals)))
    return decisions


def _span(summary: Summary, dates: Sequence[Support], rule: Rule) -> tuple[str | None, str | None]:
    """The first and the latest date. An event that lasts goes on for as long as it is reported as news."""
    stated = [one for one in dates if one.value.is_known]
    ends = (date.fromordinal(int(record.end)).isoformat() for record in summary.records)
    last = max(filter(None, [summary.last_day, *ends]), default=None)
    if not stated or stated[0].rank or rule.is_sudden or not summary.current:
        first = str(stated[0].value.value) if stated else summary.first_day
        return first, first if rule.is_sudden else max(filter(None, [first, last]), default=None)
    best = stated[0]
    days = [
        str(one.value.value)
        for one in stated
        if one is best
        or (one.votes >= max(2, _SHARE * best.votes) and one.value.exactness == best.value.exactness)
    ]
    first = min(filter(None, [*days, summary.first_day]))
    return first, max(first, last or max(days))


def fuse(event_id: str, summary: Summary, rules: Rules) -> tuple[records.Event, dict[str, Decision]]:
    """The event, less what only the graph knows, and the decisions behind its values."""
    event_type, decisions = type_of(summary, rules), decide(summary, rules)
    rule = rules[event_type]

    def given_as(kind: type[Value]) -> list[Support]:
        """The values of that kind, best first. Of several such slots, the one that identifies the event."""
        slots = (decisions[slot] for slot in rule.slots_of(kind) if slot in decisions)
        return next((one.chosen + one.rivals for one in slots if one.chosen), [])

    every = (one for decision in decisions.values() for one in decision.chosen[:1])
    positions = [one for one in every if isinstance(one.value, Coordinates)]
    first_date, last_date = _span(summary, given_as(Date), rule)
    stated = next((str(one.value.value) for one in given_as(Date)[:1] if one.value.is_known), None)
    place, countries = main_place(summary, given_as(Place), positions), countries_of(summary, given_as(Place))
    if rule.compares_places:
        countries = within_reach(countries, given_as(Place))
    best = {
        slot: one.chosen[0].value
        for slot, one in decisions.items()
        if one.chosen and not _is_stray_name(one.chosen[0], summary)
    }
    confidence, doubtful = confidence_of(summary, rule)
    event = records.Event(
        id=event_id,
        domain=summary.domain,
        type=event_type,
        title=title_of(
            event_type, rule, best, place_in_title(_site_in_title(given_as(Place), place), countries)
        ),
        date=stated,
        first_date=first_date,
        last_date=last_date,
        day=stated or first_date,
        place=place,
        countries=countries,
        confidence=confidence,
        main=summary.main,
        current=summary.current or any(one.current and one.official for one in summary.statements.values()),
        doubtful=doubtful,
        ambiguous=False,
        articles=summary.articles,
        sources=summary.sources,
        first_published=summary.first_published,
        last_published=summary.last_published,
        updated="",
        values={slot: list(map(shown, one.chosen[:SHOWN])) for slot, one in decisions.items() if one.chosen},
        rivals={slot: list(map(shown, one.rivals[:SHOWN])) for slot, one in decisions.items() if one.rivals},
        catalogue=[
            records.CatalogueEntry(record.agency, record.id, record.url) for record in summary.records
        ],
        corrections=list(map(shown_correction, summary.corrections)),
        disputed={
            slot: shown(one)
            for slot, key in summary.disputed.items()
            if (one := summary.supports[slot].get(key))
        },
        hidden=any(correction.action == "hide" for correction in summary.corrections),
    )
    return event, decisions


def _site_in_title(named: Sequence[Support], place: records.Place | None) -> str | None:
    """The place within the country that the sources know the event by, if enough of them name one."""
    if place is None:
        return None
    sites = [
        one
        for one in named
        if isinstance(site := one.value, Place)
        and site.name
        and not site.is_country
        and site.country == place.country
    ]
    if named and named[0].rank >= CORRECTED:
        return place.name
    best = max(sites, key=lambda one: (one.answers, one.value.label == place.name), default=None)
    most = max((one.answers for one in named), default=0)
    return best.value.label if best and best.answers >= _SHARE_IN_TITLE * most else None
