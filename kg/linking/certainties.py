"""What settles whether a report is of an open event, whatever the score says.

A corpus has few of the cases that matter most to a desk, such as a deadly quake soon after a tremor, so a
learned score is unsure of them.
"""

from collections.abc import Iterable

from kg.linking.comparing import (
    APART,
    both_exact,
    clock_doubt,
    date_gap,
    doubt,
    names_differ,
    site_gap,
)
from kg.linking.facts import Facts, commonest
from kg.linking.state import Candidate, EventState

QUIET_DAYS = 7
"""After so many days with no report, an event is no longer in the news."""
_ONSET_DAYS = 2
_FRESH_DAYS = 4
_MANY_DEAD = 10
_FEW_REPORTS = 2
# A name that fewer of an event's reports give may be a stray mention.
_SHARE_OF_NAME = 0.2


def _have_something_in_common(new: Candidate, event: EventState) -> bool:
    """Whether they share a country or a name, or lie near each other, or one of them has no country."""
    ours, theirs = new.facts, event.facts
    if not (ours.countries and theirs.countries) or not ours.country_codes.isdisjoint(theirs.country_codes):
        return True
    if not (
        ours.site_names.isdisjoint(theirs.site_names) and ours.proper_names.isdisjoint(theirs.proper_names)
    ):
        return True
    if not theirs.proper_names.isdisjoint(new.words):
        return True
    # A border may lie between two places that are near.
    gap = site_gap(ours.located[:2], theirs.located[:2])
    return gap is not None and gap <= 2


def _text_calls_it_new(new: Candidate, event: EventState) -> bool:
    """Whether the wording rules the event out, however well the facts agree."""
    cues, stated, tolerance = new.report.cues, new.facts.date, new.rule.days or 0
    began = stated.first if stated else new.day - _ONSET_DAYS + 1
    if "another" in cues and not new.facts.proper_names & event.facts.proper_names:
        if new.rule.is_sudden:
            return not event.another or began > event.began + (0 if stated else tolerance)
        return not event.another and began > event.last
    return new.rule.is_sudden and "onset" in cues and began > event.began + tolerance


def _struck_later(new: Candidate, event: EventState) -> bool:
    """Whether the figures of a sudden event show that it is not this earlier one."""
    stated = new.facts.date
    if not new.rule.is_sudden or "follow_up" in new.report.cues:
        return False
    if stated and stated.is_exact:
        is_later = stated.first > event.began + (new.rule.days or 0)
        return is_later and bool(new.facts.numbers) and (new.toll or 0) < (event.toll or 1)
    return not event.toll and (new.toll or 0) >= _MANY_DEAD and new.moment - event.last > _ONSET_DAYS


def _is_elsewhere(new: Candidate, event: EventState) -> bool:
    """Whether an event that stays in one place, and is known from few reports, lies far from this one."""
    if new.rule.event.causes or new.rule.is_sudden or event.reports > _FEW_REPORTS:
        return False
    ours = new.facts.settled_by(event.facts)
    is_shared = ours.site_names & event.facts.site_names or ours.proper_names & event.facts.proper_names
    return not is_shared and (site_gap(ours.located, event.facts.located) or 0) > 1


def _may_join(new: Candidate, event: EventState) -> bool:
    """Whether nothing rules out that a report is of this event."""
    # What an analyst split off stays together, and takes only reports that came after the split.
    if new.split or (event.split and new.report.order < event.split):
        return new.split == event.split
    if not _have_something_in_common(new, event):
        return False
    # The article tells this event from its main one.
    if event.last_article == new.article and not new.report.main:
        return False
    is_named = any(count >= _SHARE_OF_NAME * event.reports for _, count in event.facts.names)
    if is_named and names_differ(new.facts, event.facts):
        return False
    return not (_text_calls_it_new(new, event) or _struck_later(new, event) or _is_elsewhere(new, event))


def possible_events(new: Candidate, events: Iterable[EventState]) -> list[EventState]:
    """The events that a report may be of."""
    if new.facts.countries and not new.split:
        # Most events have nothing in common with the report, and comparing keys is the quickest way to tell.
        keys = new.facts.keys | new.words
        events = [one for one in events if not (one.facts.countries and keys.isdisjoint(one.facts.keys))]
    return [event for event in events if _may_join(new, event)]


def _is_at_its_place(new: Candidate, ours: Facts, event: EventState) -> bool:
    """Whether a report of an event that stays in one place gives this one's place, at its time."""
    theirs = event.facts
    if (
        new.rule.event.causes
        or new.moment - event.last > _FRESH_DAYS
        or clock_doubt(ours, theirs, new.rule) == APART
    ):
        return False
    if new.rule.is_sudden and ours.date:
        is_same_day = both_exact(ours, theirs) and date_gap(ours, theirs, new.rule) == 0
        is_near = (site_gap(ours.finest, theirs.finest) or 0) <= 1
        return is_same_day and is_near and not ours.country_codes.isdisjoint(theirs.country_codes)
    towns = {site.name for site in ours.located if site.reach <= site.tolerance}
    return "onset" not in new.report.cues and not towns.isdisjoint(theirs.site_names)


def _follows_up(new: Candidate, ours: Facts, event: EventState) -> bool:
    """Whether a report carries on, by its wording or its toll, an event in its country's news."""
    theirs, cues = event.facts, new.report.cues
    if (
        "onset" in cues
        or new.moment - event.last > QUIET_DAYS
        or (ours.date and ours.date.first > event.began + 1)
    ):
        return False
    if theirs.main_country not in ours.country_codes:
        return False
    has_grown = bool(new.toll and event.toll and new.toll >= event.toll)
    if not ours.sites:
        return has_grown or "follow_up" in cues
    return has_grown and not ours.site_names.isdisjoint(theirs.site_names)


def is_surely_of(new: Candidate, event: EventState) -> bool:
    """Whether a report that may be of an event opens none of its own, though a better one may take it."""
    ours, theirs = new.facts.settled_by(event.facts), event.facts
    if any(name in ours.proper_names for _, name in commonest(theirs.names)[:1]):
        return True
    if not (new.report.main and event.reports):
        return False
    if any(origin == new.report.origin for origin, _ in event.origins):
        return new.moment - event.last <= QUIET_DAYS and doubt(ours, theirs, new.rule) != APART
    if any(kind == new.report.type for kind, _ in theirs.types):
        return _is_at_its_place(new, ours, event) or _follows_up(new, ours, event)
    # The floods of a named storm are that storm.
    return bool(theirs.names) and _follows_up(new, ours, event)
