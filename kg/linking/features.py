"""The named features on which the learned scorer compares a report with an open event."""

import math
from collections.abc import Iterator

from extract.values.gazetteer import country_entry
from kg.linking.comparing import (
    both_exact,
    clock_doubt,
    date_gap,
    finest,
    names_differ,
    number_gaps,
    site_gap,
)
from kg.linking.facts import Facts
from kg.linking.state import Candidate, EventState

Feature = tuple[str, float]
_USUAL_COUNTRY_KM = 500


def _share(counts: tuple[tuple[str, int], ...], wanted: frozenset[str], reports: int) -> float:
    return min(1, max((count for item, count in counts if item in wanted), default=0) / max(reports, 1))


def _times(new: Candidate, event: EventState) -> Iterator[Feature]:
    silence, age = math.log1p(new.moment - event.last), math.log1p(max(0, new.day - event.began))
    activity = math.log1p(event.activity_at(new.moment))
    yield from (("silence", silence), ("age", age), ("activity", activity))
    yield "silent days", new.moment - event.last
    yield "size", math.log1p(event.reports)
    yield f"{new.report.type}", 1
    yield f"{new.report.type}: silence", silence
    for cue in new.report.cues:
        yield f"{cue}: age", age
        yield cue, 1

    stated, sudden = new.facts.date, "sudden" if new.rule.is_sudden else "lasting"
    if stated is None:
        yield "no date", 1
        return
    gap = date_gap(new.facts, event.facts, new.rule)
    if gap is not None and both_exact(new.facts, event.facts):
        yield f"{sudden}: same day", gap == 0
    yield f"{sudden}: dated after its start", math.log1p(max(0, stated.first - event.began))
    yield "dated after its last report", math.log1p(max(0, stated.first - event.last))
    yield "dated before its start", math.log1p(max(0, event.began - stated.last - 1))


def _places(new: Candidate, facts: Facts, event: EventState) -> Iterator[Feature]:
    theirs = event.facts
    shared = facts.country_codes & theirs.country_codes
    if shared:
        yield "same country", 1
        yield "country's share", _share(theirs.countries, shared, event.reports)
    elif facts.countries and theirs.countries:
        yield "other country", 1
    else:
        yield ("event has no country" if facts.countries else "report has no country"), 1

    same_names = facts.site_names & theirs.site_names
    yield "same site", bool(same_names)
    yield "same sites", math.log1p(len(same_names))
    yield "same region", bool(facts.regions & theirs.regions)
    gap = site_gap(facts.located, theirs.located)
    if gap is not None:
        yield "sites touch", gap <= 0.25
        yield "distance", math.log1p(gap)
        yield f"{new.report.type}: distance", math.log1p(gap)
        yield "distance of the finest", math.log1p(site_gap(finest(facts), finest(theirs)) or 0)
    elif shared and not same_names:
        # A country says less about which event is meant, the larger it is.
        radius = min(entry.radius if (entry := country_entry(code)) else _USUAL_COUNTRY_KM for code in shared)
        yield "only the country: its size", math.log((radius + 50) / _USUAL_COUNTRY_KM)
        yield ("only the country: of the event" if facts.sites else "only the country: of the report"), 1


def _names(new: Candidate, facts: Facts, event: EventState) -> Iterator[Feature]:
    ours, theirs = facts.proper_names, event.facts.proper_names
    if ours & theirs:
        yield "same name", 1
    elif theirs & new.words or ours & event.known_words:
        yield "name among the words", 1
    elif names_differ(facts, event.facts):
        yield "other name", 1
    elif ours or theirs:
        yield ("only the report is named" if ours else "only the event is named"), 1
    shared = (new.words - facts.site_names) & event.known_words
    yield "shared words", math.log1p(len(shared))
    yield (
        "site among the words",
        bool(
            (new.words - facts.site_names) & event.facts.site_names
            or (facts.site_names - event.facts.site_names) & event.known_words
        ),
    )


def _figures(new: Candidate, event: EventState) -> Iterator[Feature]:
    for gap in number_gaps(new.facts, event.facts, new.rule)[:1]:
        yield "same number", gap <= 0.5
        yield "number's gap", min(gap, 4)
    if (clock := clock_doubt(new.facts, event.facts, new.rule)) is not None:
        yield ("same time" if clock == 0 else "other time"), 1
    ours, theirs = math.log1p(max(0, new.toll or 0)), math.log1p(max(0, event.toll or 0))
    yield "event's toll", theirs
    if new.toll and event.toll:
        yield "both have tolls", 1
        yield "same toll", new.toll == event.toll and new.toll > 2
        yield ("toll is higher" if ours > theirs else "toll is lower"), abs(ours - theirs)
    elif new.toll:
        yield "first toll, late", ours * math.log1p(max(0, new.day - event.began - 1))


def link_features(new: Candidate, event: EventState) -> dict[str, float]:
    """A feature that is left out is 0."""
    facts = new.facts.settled_by(event.facts)
    type_share = _share(event.facts.types, frozenset([new.report.type]), event.reports)
    return {
        "bias": 1,
        "type's share": type_share,
        "other type": not type_share,
        "event is only mentioned": not event.reports,
        **dict(_times(new, event)),
        **dict(_places(new, facts, event)),
        **dict(_names(new, facts, event)),
        **dict(_figures(new, event)),
    }
