"""The named features on which the learned scorer compares a report with an open event.

A stored model holds a weight for each name, so what a name means must never change. After adding one, raise
`FEATURES` in kg.reports.rules.
"""

import math
from collections.abc import Collection, Iterator
from itertools import chain

from extract.values.gazetteer import country_entry
from kg.linking.comparing import APART, both_exact, clock_doubt, date_gap, number_gaps, site_gap
from kg.linking.facts import Counted, Facts, commonest
from kg.linking.state import Candidate, EventState

_USUAL_COUNTRY_KM = 500

Features = Iterator[tuple[str, float]]


def _share(counts: Counted[str], wanted: Collection[str], event: EventState) -> float:
    """The share of an event's reports that give one of these items."""
    most = max((count for item, count in counts if item in wanted), default=0)
    return min(1, most / max(event.reports, 1))


def _log_days(days: float) -> float:
    return math.log1p(max(0, days))


def _types(new: Candidate, event: EventState) -> Features:
    kind, types = new.report.type, event.facts.types
    yield kind, 1
    if share := _share(types, [kind], event):
        yield "type's share", share
    else:
        yield "other type", 1
        yield "other type, named", bool(event.facts.names)
        yield f"{kind} in {commonest(types)[0]}", 1


def _history(new: Candidate, event: EventState) -> Features:
    silence, age = _log_days(new.moment - event.last), _log_days(new.day - event.began)
    yield "silence", silence
    yield f"{new.report.type}: silence", silence
    yield "just reported", math.exp(-2 * (new.moment - event.last))
    yield "age", age
    yield "activity", math.log1p(event.activity_at(new.moment))
    yield "size", math.log1p(event.reports)
    yield "one report", event.reports == 1
    yield "only mentioned", not event.reports
    for cue in new.report.cues:
        yield cue, 1
        yield f"{cue}: age", age


def _dates(new: Candidate, event: EventState) -> Features:
    stated, kind = new.facts.date, "sudden" if new.rule.is_sudden else "lasting"
    if stated is None:
        yield "no date", 1
        return
    if both_exact(new.facts, event.facts):
        yield f"{kind}: same day", date_gap(new.facts, event.facts, new.rule) == 0
    yield f"{kind}: dated after its start", _log_days(stated.first - event.began)
    yield "dated after its last report", _log_days(stated.first - event.last)
    yield "dated before its start", _log_days(event.began - stated.last - 1)


def _countries(new: Candidate, ours: Facts, event: EventState) -> Features:
    theirs = event.facts
    hinted, their_hints = ours.country_codes.union(new.report.hints), event.hinted_countries
    if shared := ours.country_codes & theirs.country_codes:
        yield "same country", 1
        yield "same first country", ours.main_country == theirs.main_country
        yield "country's share", _share(theirs.countries, shared, event)
        if ours.site_names.isdisjoint(theirs.site_names):
            # The larger a country, the less it says about which event is meant.
            radius = min(
                entry.radius if (entry := country_entry(code)) else _USUAL_COUNTRY_KM for code in shared
            )
            yield "only the country: its size", math.log((radius + 50) / _USUAL_COUNTRY_KM)
            yield "only the country: silence", _log_days(new.moment - event.last)
            yield "only the country: report has no site", not ours.sites
            yield "only the country: event has no site", not theirs.sites
    elif ours.countries and theirs.countries:
        yield "other country", 1
        yield "other country, but hinted", not hinted.isdisjoint(their_hints)
    else:
        yield ("event has no country" if ours.countries else "report has no country"), 1
        if hinted and their_hints:
            yield ("other hinted country" if hinted.isdisjoint(their_hints) else "same hinted country"), 1


def _sites(new: Candidate, ours: Facts, event: EventState) -> Features:
    theirs = event.facts
    if shared := ours.site_names & theirs.site_names:
        yield "same site", 1
        yield "same sites", math.log1p(len(shared))
        yield "same site: silence", _log_days(new.moment - event.last)
    elif ours.sites and theirs.sites:
        yield "other sites", 1
        yield "other sites: size", math.log1p(event.reports)
    yield "same region", not ours.regions.isdisjoint(theirs.regions)
    if ours.located and theirs.located:
        gaps = {site: min(map(site.gap, ours.located)) for site in theirs.located}
        near = sum(count for site, count in theirs.sites if gaps.get(site, APART) <= 1)
        yield "share of sites near", min(1, near / max(1, event.reports))
        yield f"{new.report.type}: distance", math.log1p(min(gaps.values()))
        if ours.finest == ours.located:
            yield "distance of the finest", math.log1p(min(map(gaps.__getitem__, theirs.finest)))
        else:
            yield "distance of the finest", math.log1p(site_gap(ours.finest, theirs.finest) or 0)
        yield "distance to the main site", math.log1p(gaps[theirs.located[0]])


def _words(new: Candidate, ours: Facts, event: EventState) -> Features:
    names, their_names = ours.proper_names, event.facts.proper_names
    if names & their_names:
        yield "same name", 1
    elif their_names & new.words or names & event.known_words:
        yield "name among the words", 1
    elif names and their_names:
        yield "other name", 1
    elif names or their_names:
        yield ("only the report is named" if names else "only the event is named"), 1
    # A place that one side's extractor missed may still be among its words.
    sites, their_sites = ours.site_names, event.facts.site_names
    yield (
        "site among the words",
        bool((new.words - sites) & their_sites or (sites - their_sites) & event.known_words),
    )
    yield "shared words", math.log1p(len((new.words - sites) & event.known_words))
    yield "shared topics", math.log1p(len(new.topics & event.known_topics))


def _figures(new: Candidate, event: EventState) -> Features:
    for gap in number_gaps(new.facts, event.facts, new.rule)[:1]:
        yield "both have numbers", 1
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
        yield "first toll, late", ours * _log_days(new.day - event.began - 1)


def link_features(new: Candidate, event: EventState) -> dict[str, float]:
    """The features of a report against an event. One that is left out is 0."""
    ours = new.facts.settled_by(event.facts)
    parts = (
        [("bias", 1)],
        _types(new, event),
        _history(new, event),
        _dates(new, event),
        _countries(new, ours, event),
        _sites(new, ours, event),
        _words(new, ours, event),
        _figures(new, event),
    )
    return dict(chain(*parts))
