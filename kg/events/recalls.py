"""Keeping the links of recalled and undated reports up to date.

Each distinct identity is stored under its keys, with its days. A change redoes only those that it fits.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from kg.events.regrouping import Placement, Regrouping, StoredReport
from kg.events.spans import joined_spans
from kg.hashing import digest
from kg.linking.past import (
    EVER,
    PAST,
    Identity,
    identity_from_json,
    identity_of_report,
    is_founder,
    link_past,
    may_take,
)
from kg.linking.recent import is_recent
from kg.store.connection import Row


def _entries(changes: Regrouping, identities: Iterable[Identity]) -> list[Row]:
    return [
        {"id": one.id, "key": digest(changes.block, key), "of_event": one.part is not None}
        | {"record": one.stored, "first": one.days.first, "last": one.days.last}
        for one in identities
        for key in one.keys
    ]


class _Relinking:
    """The parts of the reports' identities that a pass has read: as `stored`, and as they are `now`."""

    def __init__(self, changes: Regrouping) -> None:
        self._changes = changes
        self._margin = max(min(rule.days or 0, EVER.last) for rule in changes.rules.values())
        self.stored: dict[str, str | None] = {}
        self.now: dict[str, tuple[Identity, str]] = {}

    def _near(self, identities: Iterable[Identity], *, with_events: bool) -> list[Identity]:
        """The stored identities that share a key, and nearly a day, with one of these."""
        spans = joined_spans(
            (key, one.days.first - self._margin, one.days.last + self._margin)
            for one in identities
            if not one.alone
            for key in one.keys
        )
        probes = [{"key": digest(self._changes.block, k), "first": a, "last": b} for k, a, b in spans]
        rows = self._changes.run("identities_near", rows=probes, with_events=with_events) if probes else []
        self.stored |= {row["id"]: row["part"] for row in rows}
        return [identity_from_json(row["record"]) for row in rows]

    def _starts_event(self, one: Identity) -> bool:
        return (self.now[one.id][1] if one.id in self.now else self.stored.get(one.id)) == PAST + one.id

    def concerned_by(self, changed: Collection[Identity]) -> dict[str, Identity]:
        """The identities of reports whose choice may change as these events come or go."""
        by_key = defaultdict(list)
        for other in changed:
            for key in other.keys:
                by_key[key].append(other)
        return {
            one.id: one
            for one in self._near(changed, with_events=False)
            if any(may_take(other, one, self._changes.rules) for key in one.keys for other in by_key[key])
        }

    def redo(self, due: Mapping[str, Identity]) -> None:
        """Link these identities, and then the vaguer ones for which that has started or ended an event."""
        while due:
            near = self._near(due.values(), with_events=True)
            founders = (one for one in near if one.id not in due and self._starts_event(one))
            parts = link_past(due.values(), (one for one in near if one.part), self._changes.rules, founders)
            changed = [
                one for id_, one in due.items() if self._starts_event(one) != (parts[id_] == PAST + id_)
            ]
            self.now |= {id_: (due[id_], part) for id_, part in parts.items()}
            due = {id_: one for id_, one in self.concerned_by(changed).items() if id_ not in due}


def _relink(changes: Regrouping, gone: Collection[Identity], new: Collection[Identity]) -> dict[str, str]:
    """Link the new identities of reports and all that the change concerns. Returns the parts that differ."""
    relinking = _Relinking(changes)
    concerned = relinking.concerned_by([*gone, *(one for one in new if one.part)])
    relinking.redo(concerned | {one.id: one for one in new if not one.part})
    moved = {}
    for id_, (identity, part) in relinking.now.items():
        if part != (before := relinking.stored.get(id_)):
            moved[id_] = part
            changes.outlines |= {before: None} if before and is_founder(identity, before) else {}
            changes.outlines |= {part: identity} if is_founder(identity, part) else {}
    return moved


def relink_past(changes: Regrouping, replaced: Iterable[str], events: Iterable[Identity]) -> None:
    """Place the arrived reports that are not of recent events, and all that any change moves.

    `replaced` holds the ids of the identities that recent events no longer have, and `events` their new ones.
    """
    arrived = [
        (stored, identity_of_report(stored.report, rule, changes.corrections.split_of(stored.report)))
        for stored in changes.arrived
        if stored.report.authority == "news"
        and not is_recent(stored.report, rule := changes.rules[stored.report.type])
    ]
    wanted: Mapping[str, Identity] = {identity.id: identity for _, identity in arrived}
    withdrawn = {
        stored.node: stored.identity for stored in changes.withdrawn + changes.arrived if stored.identity
    }
    asked = list({*wanted, *withdrawn.values(), *replaced})
    known = (
        {row["id"]: row for row in changes.run("identities", ids=asked, withdrawn=list(withdrawn))}
        if asked
        else {}
    )
    unused = {id_: row for id_, row in known.items() if not (row["is_used"] or id_ in wanted)}
    gone = [identity_from_json(row["record"]) for row in unused.values()]
    new = [*events, *(identity for id_, identity in wanted.items() if id_ not in known)]
    parts = {id_: row["part"] for id_, row in known.items()}

    changes.outlines |= {
        row["part"]: None
        for one, row in zip(gone, unused.values(), strict=True)
        if is_founder(one, row["part"] or "")
    }

    if gone or new:
        changes.run("write_identities", deleted=list(unused), rows=_entries(changes, new))
        moved = _relink(changes, gone, new)
        parts |= moved
        rows = [{"id": id_, "part": part} for id_, part in moved.items()]
        for row in changes.run("move_identities", rows=rows) if rows else ():
            if row["node"] not in withdrawn:
                changes.placements.append(
                    Placement(StoredReport(**row), moved[row["identity"]], identity=row["identity"])
                )
    changes.placements += [Placement(stored, parts[one.id], identity=one.id) for stored, one in arrived]
