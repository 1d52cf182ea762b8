"""Keeping the links of recalled and undated reports up to date.

Each distinct identity is stored under its keys. A change redoes only the identities that share a key with it.
"""

from collections.abc import Iterable, Mapping

from kg.events.regrouping import Placement, Regrouping, StoredReport
from kg.hashing import digest
from kg.linking.past import EVER, Identity, identity_from_json, identity_of_report, link_past
from kg.linking.recent import is_recent
from kg.store.connection import Row


def _keys(changes: Regrouping, identities: Iterable[Identity]) -> set[str]:
    return {digest(changes.block, key) for identity in identities for key in identity.keys}


def _entries(changes: Regrouping, identities: Iterable[Identity], margin: int = 0) -> list[Row]:
    return [
        {"id": one.id, "key": key, "of_event": one.group is not None, "record": one.stored}
        | {"first": one.days.first - margin, "last": one.days.last + margin}
        for one in identities
        for key in _keys(changes, [one])
    ]


def _regroup(changes: Regrouping, keys: set[str]) -> dict[str, str]:
    """Link the identities that these keys lead to, and return the groups of those that have changed."""
    searched: set[str] = set()
    reports: dict[str, tuple[Identity, str | None]] = {}
    events: dict[str, Identity] = {}
    while keys := keys - searched:
        searched |= keys
        for row in changes.run("with_keys", keys=list(keys)):
            identity = identity_from_json(row["record"])
            if identity.group:
                events[row["id"]] = identity
            else:
                reports[row["id"]] = identity, row["group"]
        keys = _keys(changes, (identity for identity, _ in reports.values()))
    groups = link_past((identity for identity, _ in reports.values()), events.values(), changes.rules)
    return {id_: group for id_, group in groups.items() if group != reports[id_][1]}


def relink_past(changes: Regrouping, replaced: Iterable[str], events: Iterable[Identity]) -> None:
    """Place the arrived reports that are not of recent events, and all that any change moves.

    `replaced` holds the ids of the identities that recent events no longer have, and `events` their new ones.
    """
    arrived = [
        (stored, identity_of_report(stored.report, rule))
        for stored in changes.arrived
        if not is_recent(stored.report, rule := changes.rules[stored.report.type])
    ]
    wanted: Mapping[str, Identity] = {identity.id: identity for _, identity in arrived}
    withdrawn = {stored.node: stored.identity for stored in changes.withdrawn if stored.identity}
    asked = list({*wanted, *withdrawn.values(), *replaced})
    known = (
        {row["id"]: row for row in changes.run("identities", ids=asked, withdrawn=list(withdrawn))}
        if asked
        else {}
    )
    unused = {id_: row for id_, row in known.items() if not (row["is_used"] or id_ in wanted)}
    gone = [identity_from_json(row["record"]) for row in unused.values()]
    new = [*events, *(identity for id_, identity in wanted.items() if id_ not in known)]
    groups = {id_: row["group"] for id_, row in known.items()}

    if gone or new:
        changes.run("write_identities", deleted=list(unused), rows=_entries(changes, new))
        keys = _keys(changes, (identity for identity in gone + new if not identity.group))
        margin = max(min(rule.days or 0, EVER.last) for rule in changes.rules.values())
        # Most changes to an event concern no report that recalls it.
        if probes := _entries(changes, (one for one in gone + new if one.group), margin):
            keys |= {row["key"] for row in changes.run("recalled_keys", rows=probes)}
        moved = _regroup(changes, keys)
        groups |= moved
        rows = [{"id": id_, "group": group} for id_, group in moved.items()]
        for row in changes.run("move_identities", rows=rows) if rows else ():
            if row["node"] not in withdrawn:
                changes.placements.append(
                    Placement(StoredReport(**row), moved[row["identity"]], identity=row["identity"])
                )
    changes.placements += [Placement(stored, groups[one.id], identity=one.id) for stored, one in arrived]
