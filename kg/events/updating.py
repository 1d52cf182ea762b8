"""One pass of the linker: from the reports that wait, to the events with their lasting ids."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kg.events.parts import Parts
from kg.events.recalls import relink_past
from kg.events.regrouping import Placement, Regrouping, StoredReport
from kg.events.replay import relink_recent
from kg.events.storing import event_properties
from kg.events.summaries import refresh_summaries
from kg.fusion.summary import Summary
from kg.hashing import digest
from kg.linking.ids import pass_ids_on, successor_of
from kg.linking.past import AMBIGUOUS, identity_of_event
from kg.store.connection import Row

_ID_LENGTH = 16
_AFTER_ALL = "\x7f"


class Move(NamedTuple):
    """A report that has a new group, or none since it is withdrawn."""

    stored: StoredReport
    group: str | None


@dataclass(frozen=True)
class StoredEvent:
    """An event's node before the pass. It has no `group` while its reports wait after a change of rules."""

    id: str
    minted: int = 0
    size: int = 0
    group: str | None = None


class StoredEvents:
    """The events that some moves touch, by group and by any id that leads to them."""

    def __init__(self, changes: Regrouping, moves: Sequence[Move]) -> None:
        groups = {group for move in moves for group in (move.stored.group, move.group) if group}
        ids = {move.stored.former for move in moves if move.stored.former}
        self.by_id = {event_id: StoredEvent(event_id) for event_id in ids}
        for row in changes.run("events", groups=list(groups), ids=list(ids)):
            self.by_id[row["asked"]] = self.by_id[row["event"]["id"]] = StoredEvent(**row["event"])
        self.by_group = {event.group: event for event in self.by_id.values() if event.group}

    def of(self, stored: StoredReport) -> StoredEvent | None:
        return self.by_group.get(stored.group or "") or self.by_id.get(stored.former or "")

    def oldest_first(self) -> list[str]:
        events = sorted(
            set(self.by_id.values()), key=lambda event: (event.minted, event.group or "", event.id)
        )
        return [event.id for event in events]


def _take_split_reports(changes: Regrouping) -> None:
    """The reports that a split concerns are linked again when it is made or undone."""
    taken = changes.arrived + changes.withdrawn
    splits = [one for stored in taken if (one := stored.report.correction) and one.action == "split"]
    if sources := {anchor.source for split in splits for anchor in split.anchors[0]}:
        nodes, rows = (
            {stored.node for stored in taken},
            changes.run("of_sources", sources=list(sources), block=changes.block),
        )
        changes.arrived += [StoredReport(**row) for row in rows if row["node"] not in nodes]


def _place_reports(changes: Regrouping) -> Parts:
    """Give a part to every report that has arrived, and a group to every part."""
    _take_split_reports(changes)
    relink_recent(changes)
    parts = Parts(changes)
    parts.read(changes.states)
    changes.outlines |= {
        part: identity_of_event(state) if state else None for part, state in changes.states.items()
    }
    before = {one.identity for one in parts.before.values() if one.identity}
    now = {outline.id: outline for outline in changes.outlines.values() if outline}
    relink_past(changes, before - now.keys(), [outline for id_, outline in now.items() if id_ not in before])
    changes.placements += [
        Placement(one, one.report.order) for one in changes.arrived if one.report.authority != "news"
    ]
    parts.update()
    return parts


def _write_reports(changes: Regrouping, parts: Parts) -> list[Move]:
    """Record where reports belong, and return those that change their group."""
    moves, rows = [Move(stored, None) for stored in changes.withdrawn], []
    for one in changes.placements:
        group = parts.now[one.part].group
        moves.append(Move(one.stored, group))
        place = {"block": changes.block, "part": one.part, "group": group, "former": None}
        rows.append(
            {"node": one.stored.node, "properties": place | {"state": one.state, "identity": one.identity}}
        )
    known = {move.stored.node for move in moves}
    for row in changes.run("of_parts", parts=regrouped) if (regrouped := parts.regrouped()) else ():
        if row["node"] not in known:
            moves.append(Move(StoredReport(**row), parts.now[row["part"]].group))
            rows.append({"node": row["node"], "properties": {"group": moves[-1].group}})
    changes.run("write_reports", rows=rows, withdrawn=[stored.node for stored in changes.withdrawn])
    return [move for move in moves if move.group != move.stored.group or move.stored.former]


def _shares(moves: Sequence[Move], events: StoredEvents) -> dict[str, Counter[str]]:
    """For each event, how many of its reports are now in each group. A new reading stands for the old."""
    shares = {e.id: Counter({e.group: e.size} if e.group else {}) for e in events.by_id.values()}
    arrivals = defaultdict(list)
    for move in moves:
        if move.group and not move.stored.group:
            arrivals[move.stored.report.source].append(move)
    for stored, group in moves:
        if (event := events.of(stored)) and not stored.report.correction:
            if group is None:
                rivals = arrivals[stored.report.source]
                successor = successor_of(stored.report, (move.stored.report for move in rivals))
                group = next((move.group for move in rivals if move.stored.report is successor), None)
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


def _ids_given_back(changes: Regrouping, events: StoredEvents, groups: Iterable[str]) -> dict[str, str]:
    """Undoing a merge gives each group the id that it had."""
    undone = [
        one for one in changes.withdrawn if one.report.correction and one.report.correction.action == "merge"
    ]
    ids = [event.id for stored in undone if (event := events.of(stored))]
    rows = changes.run("revive_ids", ids=ids, groups=list(groups)) if ids else ()
    return {row["group"]: row["id"] for row in rows}


def _groups_with_news(changes: Regrouping, moves: Sequence[Move], new: Iterable[str]) -> set[str | None]:
    """The groups at which followers should look. Reading old articles again, or new rules, are no news."""
    news = {one.node for one in changes.arrived if one.brings_news}
    if news and len(news) == len(changes.arrived):
        return {*new, *(move.group for move in moves if move.stored.report.current)}
    return {move.group for move in moves if move.stored.node in news and move.stored.report.current}


def _summaries(changes: Regrouping, moves: Sequence[Move], events: StoredEvents) -> Mapping[str, Summary]:
    since = dict.fromkeys(events.by_group, _AFTER_ALL)
    for move in moves:
        for group in filter(None, (move.stored.group, move.group)):
            since[group] = min(since.get(group, _AFTER_ALL), move.stored.report.order)
    return {group: summary for group, summary in refresh_summaries(changes, since).items() if summary.types}


def _event_node(changes: Regrouping, group: str, event_id: str, summary: Summary) -> Row:
    node = event_properties(event_id, summary, changes.rules, ambiguous=group.startswith(AMBIGUOUS))
    size = summary.reports - len(summary.corrections)
    return node | {"block": changes.block, "group": group, "report_count": size}


def _describe(
    changes: Regrouping, moves: Sequence[Move], events: StoredEvents, ids: Mapping[str, str]
) -> None:
    """Point the templates and records that are of another event now at that event."""
    reports = [
        {"node": stored.node, "id": ids[group]}
        for stored, group in moves
        if group
        and group in ids
        and ids[group] != getattr(events.by_group.get(stored.group or ""), "id", None)
    ]
    groups = [
        {"group": g, "id": ids[g]} for g, event in events.by_group.items() if ids.get(g, event.id) != event.id
    ]
    if reports or groups:
        changes.run("describe", reports=reports, groups=groups)


def apply_changes(changes: Regrouping, sequence: int) -> None:
    """Link the reports that have arrived, forget the withdrawn, and write every event that this changes."""
    moves = _write_reports(changes, _place_reports(changes))
    if not moves:
        return
    events = StoredEvents(changes, moves)
    summaries = _summaries(changes, moves, events)
    revived = _ids_given_back(changes, events, summaries)
    shares = {
        id_: Counter({g: n for g, n in some.items() if g not in revived})
        for id_, some in _shares(moves, events).items()
    }
    ids, merged = pass_ids_on(shares, events.oldest_first())
    ids |= revived
    new = _minted(changes, [group for group in summaries if group not in ids], sequence)
    ids, news = ids | new, _groups_with_news(changes, moves, new)
    rows = [
        {"event": _event_node(changes, group, ids[group], summary), "is_news": group in news}
        for group, summary in summaries.items()
    ]
    changes.run("write_events", rows=rows, block=changes.block, sequence=sequence)
    _describe(changes, moves, events, {group: ids[group] for group in summaries})
    ended = [{"id": id_, "to": ids[group], "group": events.by_id[id_].group} for id_, group in merged.items()]
    if ended:
        changes.run("merge_events", rows=ended)
    if gone := list({*events.oldest_first()} - {*ids.values(), *merged}):
        changes.run("delete_events", ids=gone)
