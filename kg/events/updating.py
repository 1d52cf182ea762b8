"""Writing the outcome of a pass of the linker: the reports' groups, and the events with their lasting ids."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from kg.events.recalls import relink_past
from kg.events.regrouping import Regrouping, StoredReport
from kg.events.replay import relink_recent
from kg.events.storing import event_properties
from kg.events.summaries import refresh_summaries
from kg.hashing import digest
from kg.linking.ids import pass_ids_on, successor_of
from kg.linking.past import AMBIGUOUS, Identity, identity_of_event

_ID_LENGTH = 16
_AFTER_ALL = "\x7f"


@dataclass(frozen=True)
class StoredEvent:
    """An event's node before the pass. It has no `group` while its reports wait after a change of rules."""

    id: str
    minted: int = 0
    size: int = 0
    group: str | None = None
    identity: str | None = None
    last_moment: float | None = None


class StoredEvents:
    """The events that a pass touches, by group and by any id that leads to them."""

    def __init__(self, changes: Regrouping) -> None:
        self._changes, self._asked = changes, set[str]()
        self.by_group: dict[str, StoredEvent] = {}
        self.by_id: dict[str, StoredEvent] = {}

    def read(self, groups: Iterable[str], ids: Iterable[str] = ()) -> None:
        groups, ids = set(groups) - self._asked, list(ids)
        self._asked |= groups
        for row in self._changes.run("events", groups=list(groups), ids=ids) if groups or ids else ():
            event = self.by_id[row["asked"]] = self.by_id[row["event"]["id"]] = StoredEvent(**row["event"])
            if event.group:
                self.by_group[event.group] = event
        for event_id in ids:
            self.by_id.setdefault(event_id, StoredEvent(event_id))

    def of(self, stored: StoredReport) -> StoredEvent | None:
        return self.by_group.get(stored.group or "") or self.by_id.get(stored.former or "")


def _shares(changes: Regrouping, events: StoredEvents) -> dict[str, Counter[str]]:
    """For each event, how many of its reports are now in each group. A new reading stands for the old."""
    shares = {
        event.id: Counter({event.group: event.size} if event.group else {}) for event in events.by_id.values()
    }
    arrivals = {stored.node for stored in changes.arrived}
    by_source = defaultdict(list)
    moves: list[tuple[StoredReport, str | None]] = []
    for placement in changes.placements:
        moves.append((placement.stored, placement.group))
        if placement.stored.node in arrivals:
            by_source[placement.stored.report.source].append(placement)
    for stored in changes.withdrawn:
        rivals = by_source[stored.report.source]
        successor = successor_of(stored.report, (placement.stored.report for placement in rivals))
        moves.append((stored, next((one.group for one in rivals if one.stored.report is successor), None)))
    for stored, group in moves:
        if event := events.of(stored):
            shares[event.id].subtract(filter(None, [stored.group]))
            shares[event.id].update(filter(None, [group]))
    return shares


def _minted(changes: Regrouping, groups: list[str], sequence: int) -> dict[str, str]:
    """New ids. The same first report gives the same id in any graph, unless that id is in use there."""
    ids = {group: digest(group)[:_ID_LENGTH] for group in groups}
    taken = {row["id"] for row in changes.run("taken_ids", ids=list(ids.values()))} if ids else set()
    return {
        group: digest(group, changes.block, sequence)[:_ID_LENGTH] if event_id in taken else event_id
        for group, event_id in ids.items()
    }


def _groups_with_news(changes: Regrouping, new: Iterable[str]) -> set[str]:
    """The groups at which followers should look. Reading old articles again, or new rules, are no news."""
    news = {stored.node for stored in changes.arrived if stored.is_news and not stored.former}
    moves = [
        placement for placement in changes.placements if placement.is_move and placement.stored.report.current
    ]
    if news and len(news) == len(changes.arrived):
        return {*new, *(placement.group for placement in moves)}
    return {placement.group for placement in moves if placement.stored.node in news}


def _write_reports(changes: Regrouping) -> None:
    rows = [
        {
            "node": one.stored.node,
            "properties": {
                "block": changes.block,
                "group": one.group,
                "state": one.state,
                "identity": one.identity,
            },
        }
        for one in changes.placements
    ]
    changes.run("write_reports", rows=rows, withdrawn=[stored.node for stored in changes.withdrawn])


def _write_events(
    changes: Regrouping, events: StoredEvents, identities: Mapping[str, Identity], sequence: int
) -> None:
    since = dict.fromkeys([*events.by_group, *changes.states], _AFTER_ALL)
    for group, order in changes.changed_members():
        since[group] = min(since.get(group, order), order)
    summaries = {
        group: summary for group, summary in refresh_summaries(changes, since).items() if summary.reports
    }

    by_age = sorted(set(events.by_id.values()), key=lambda event: (event.minted, event.group or "", event.id))
    ids, merged = pass_ids_on(_shares(changes, events), [event.id for event in by_age])
    new = _minted(changes, [group for group in summaries if group not in ids], sequence)
    ids, news = ids | new, _groups_with_news(changes, new)
    joined = defaultdict(list)
    for placement in changes.placements:
        if placement.is_move:
            joined[placement.group].append(placement.stored.node)

    rows = []
    for group, summary in summaries.items():
        before, state = events.by_group.get(group, StoredEvent(ids[group])), changes.states.get(group)
        notes = {
            "block": changes.block,
            "group": group,
            "report_count": summary.reports,
            "identity": identities[group].id if state else before.identity,
            "last_moment": state.last if state else before.last_moment or 0,
        }
        properties = event_properties(
            ids[group], summary, changes.rules, ambiguous=group.startswith(AMBIGUOUS)
        )
        rows.append(
            {
                "event": properties | notes,
                "reports": joined[group],
                "regrouped": before.id != ids[group],
                "is_news": group in news,
            }
        )
    changes.run("write_events", rows=rows, block=changes.block, sequence=sequence)
    if merged:
        changes.run(
            "merge_events", rows=[{"id": event_id, "to": ids[group]} for event_id, group in merged.items()]
        )
    if ended := list({event.id for event in by_age} - {*ids.values(), *merged}):
        changes.run("delete_events", ids=ended)


def apply_changes(changes: Regrouping, sequence: int) -> None:
    """Link the reports that have arrived, forget the withdrawn, and write every event that this changes."""
    relink_recent(changes)
    events = StoredEvents(changes)
    events.read(
        changes.states, {stored.former for stored in changes.arrived + changes.withdrawn if stored.former}
    )

    identities = {group: identity_of_event(state) for group, state in changes.states.items() if state}
    before = {
        event.identity for group in changes.states if (event := events.by_group.get(group)) and event.identity
    }
    now = {identity.id: identity for identity in identities.values()}
    relink_past(
        changes, before - now.keys(), [identity for id_, identity in now.items() if id_ not in before]
    )

    events.read(group for group, _ in changes.changed_members())
    _write_reports(changes)
    _write_events(changes, events, identities, sequence)
