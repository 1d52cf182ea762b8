"""Linking the reports of recent events. Each joins the open event that it fits best, or opens a new one."""

from collections.abc import Iterable

from kg.linking.certainties import QUIET_DAYS, is_surely_of, possible_events
from kg.linking.comparing import APART, doubt
from kg.linking.features import link_features
from kg.linking.state import Candidate, EventState
from kg.reports.report import RECENT_DAYS, Report
from kg.reports.rules import Rule, Rules


def is_recent(report: Report, rule: Rule) -> bool:
    """Whether a report is linked in order of time. The others can only identify an event: see `past`."""
    return report.day is not None and rule.days is not None


def open_days(rules: Rules) -> int:
    """For how long after its last report an event can take another."""
    return RECENT_DAYS + max((min(rule.days or 0, 3650) for rule in rules.values()), default=0)


def _fit_by_rule(new: Candidate, event: EventState) -> float:
    found = doubt(new.facts.settled_by(event.facts), event.facts, new.rule)
    if new.facts.date is None:
        silence = new.moment - event.last
        if (
            silence > QUIET_DAYS + (new.rule.days or 0)
            and not new.facts.proper_names & event.facts.proper_names
        ):
            return -APART
        found += silence / RECENT_DAYS / 2
    return 1 - found


def fit(new: Candidate, event: EventState) -> float:
    """How well a report fits an event. It joins none that it fits by less than 0."""
    if new.split:
        return 0
    if new.rule.learned:
        log_odds = new.rule.learned.link.log_odds(link_features(new, event))
        return max(log_odds, 0) if is_surely_of(new, event) else log_odds
    return _fit_by_rule(new, event)


class OpenEvents:
    """The events of one block that can still take a report. Reports must be added in their order."""

    def __init__(self, rules: Rules, states: Iterable[EventState] = ()) -> None:
        self._open_days = open_days(rules)
        self.states = {state.part: state for state in states}

    def rivals(self, new: Candidate) -> list[EventState]:
        """The open events that a report may join."""
        now, days = new.moment, self._open_days
        closed = [part for part, state in self.states.items() if now - state.last > days]
        for part in closed:
            del self.states[part]
        return possible_events(new, self.states.values())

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
