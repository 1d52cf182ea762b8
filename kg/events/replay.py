"""Redoing the links that follow a change, as far as its effects reach.

Each linked report keeps the state of its event after it, so the linker can resume anywhere in the order.
It stops once every event that has changed is closed, since what comes after cannot depend on those.
"""

from collections import deque
from collections.abc import Iterator

from kg.events.regrouping import Placement, Regrouping, StoredReport
from kg.linking.recent import OpenEvents, is_recent, open_days
from kg.linking.state import Candidate, state_from_json
from kg.reports.report import moment_of

_PAGE = 256


def _linked_from(changes: Regrouping, order: str) -> Iterator[StoredReport]:
    """The reports that are linked already and stay, from this order on."""
    passed = {stored.node for stored in changes.withdrawn + changes.arrived}
    while True:
        page = [
            StoredReport(**row)
            for row in changes.run("following", block=changes.block, order=order, limit=_PAGE)
        ]
        yield from (stored for stored in page if stored.node not in passed)
        if len(page) < _PAGE:
            return
        order = page[-1].report.order + " "


def _replay_stretch(changes: Regrouping, waiting: deque[StoredReport]) -> None:
    """Link from the first waiting report on, and take those that are met off the queue."""
    start, days = waiting[0].report.order, open_days(changes.rules)
    [row] = changes.run(
        "open_events", block=changes.block, order=start, earliest=max(1, moment_of(start) - days)
    )
    events = OpenEvents(changes.rules, map(state_from_json, row["states"]))
    latest, changed, reach = dict(events.states), set[str](), 0.0
    linked = _linked_from(changes, start)
    following = next(linked, None)
    while waiting or following:
        if waiting and (following is None or waiting[0].report.order <= following.report.order):
            stored = waiting.popleft()
        elif following and moment_of(following.report.order) <= reach:
            stored, following = following, next(linked, None)
        else:
            break
        parts = {stored.part} if stored.part else set()
        if not stored.is_withdrawn:
            state = events.add(
                Candidate.of(
                    stored.report,
                    changes.rules[stored.report.type],
                    changes.corrections.split_of(stored.report),
                )
            )
            latest[state.part], written = state, state.as_json()
            parts.add(state.part)
            if written != stored.state:
                changes.placements.append(Placement(stored, state.part, state=written))
            elif parts.isdisjoint(changed):
                continue
        changed |= parts
        reach = moment_of(stored.report.order) + days + 1
    changes.states |= {part: latest.get(part) for part in changed}


def relink_recent(changes: Regrouping) -> None:
    """Place the reports of recent events that have arrived, and all that any change moves."""
    arrived = [one for one in changes.arrived if is_recent(one.report, changes.rules[one.report.type])]
    withdrawn = [
        one for one in changes.withdrawn if one.part and not one.identity and one.report.authority == "news"
    ]
    waiting = deque(sorted(arrived + withdrawn, key=lambda stored: stored.report.order))
    while waiting:
        _replay_stretch(changes, waiting)
