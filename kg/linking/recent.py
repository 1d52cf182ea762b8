"""Linking the reports of recent events. Each joins the open event that it fits best, or opens a new one."""

from collections.abc import Iterable, Iterator

from kg.linking.comparing import APART, doubt, names_differ, site_gap
from kg.linking.facts import commonest
from kg.linking.features import link_features
from kg.linking.state import Candidate, EventState
from kg.reports.report import RECENT_DAYS, Report
from kg.reports.rules import Rule, Rules

_ONSET_DAYS = 2
_QUIET_DAYS = 7
# A name that fewer of an event's reports give may be a stray mention.
_SHARE_OF_NAME = 0.2


def is_recent(report: Report, rule: Rule) -> bool:
    """Whether a report is linked in order of time. The others can only identify an event: see `past`."""
    return report.day is not None and rule.days is not None


def open_days(rules: Rules) -> int:
    """For how long after its last report an event can take another."""
    return RECENT_DAYS + max((min(rule.days or 0, 3650) for rule in rules.values()), default=0)


def _have_something_in_common(new: Candidate, event: EventState) -> bool:
    """A quick test that spares most comparisons."""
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
    if ours.latitudes[0] > theirs.latitudes[1] or theirs.latitudes[0] > ours.latitudes[1]:
        return False
    gap = site_gap(ours.located[:2], theirs.located[:2])
    return gap is not None and gap <= 2


def _text_calls_it_new(new: Candidate, event: EventState) -> bool:
    """Whether the wording rules the event out, however well the facts agree."""
    cues, stated, tolerance = new.report.cues, new.facts.date, new.rule.days or 0
    began = stated.first if stated else new.day - _ONSET_DAYS + 1
    if "another" in cues and not new.facts.proper_names & event.facts.proper_names:
        is_later = began > event.began if stated else new.day > event.began
        if new.rule.is_sudden:
            return not event.another or began > event.began + (0 if stated else tolerance)
        return is_later and not event.another and began > event.last
    if new.rule.is_sudden and "onset" in cues:
        return began > event.began + tolerance
    return False


def may_join(new: Candidate, event: EventState) -> bool:
    """What no score can override."""
    # What an analyst split off stays together, and takes only reports that came after the split.
    if new.split or (event.split and new.report.order < event.split):
        return new.split == event.split
    if not _have_something_in_common(new, event):
        return False
    # The article tells this event from its main one.
    if event.last_article == new.article and not new.report.main:
        return False
    is_named = any(count >= _SHARE_OF_NAME * event.reports for _, count in event.facts.names)
    return not ((is_named and names_differ(new.facts, event.facts)) or _text_calls_it_new(new, event))


def _fit_by_rule(new: Candidate, event: EventState) -> float:
    found = doubt(new.facts.settled_by(event.facts), event.facts, new.rule)
    if new.facts.date is None:
        silence = new.moment - event.last
        if (
            silence > _QUIET_DAYS + (new.rule.days or 0)
            and not new.facts.proper_names & event.facts.proper_names
        ):
            return -APART
        found += silence / RECENT_DAYS / 2
    return 1 - found


def _is_surely_of(new: Candidate, event: EventState) -> bool:
    """Whether a report has the event's own name, or is a copy of one of its reports."""
    if any(name in new.facts.proper_names for _, name in commonest(event.facts.names)[:1]):
        return True
    is_copy = new.report.main and any(origin == new.report.origin for origin, _ in event.origins)
    return (
        is_copy
        and new.moment - event.last <= _QUIET_DAYS
        and doubt(new.facts, event.facts, new.rule) != APART
    )


def fit(new: Candidate, event: EventState) -> float:
    """How well a report fits an event. It joins none that it fits by less than 0."""
    if new.split:
        return 0
    if new.rule.learned:
        log_odds = new.rule.learned.link.log_odds(link_features(new, event))
        return max(log_odds, 0) if _is_surely_of(new, event) else log_odds
    return _fit_by_rule(new, event)


class OpenEvents:
    """The events of one block that can still take a report. Reports must be added in their order."""

    def __init__(self, rules: Rules, states: Iterable[EventState] = ()) -> None:
        self._open_days = open_days(rules)
        self.states = {state.part: state for state in states}

    def rivals(self, new: Candidate) -> Iterator[EventState]:
        """The open events that a report may join."""
        closed = [part for part, state in self.states.items() if new.moment - state.last > self._open_days]
        for part in closed:
            del self.states[part]
        return (state for state in self.states.values() if may_join(new, state))

    def put(self, new: Candidate, event: EventState | None) -> EventState:
        """Add a report to this event, or open one with it. Returns the event as it then stands."""
        state = event.joined_by(new) if event else EventState.opened_by(new)
        self.states[state.part] = state
        return state

    def add(self, new: Candidate) -> EventState:
        """Link a report. Of events that fit equally well, it joins the one most in the news."""
        fits = (
            (fit(new, state), state.activity_at(new.moment), state.part, state) for state in self.rivals(new)
        )
        best = max((found for found in fits if found[0] >= 0), key=lambda found: found[:3], default=None)
        return self.put(new, best[-1] if best else None)
