"""Keeping the links of recalled and undated reports up to date.

Each distinct identity is stored under its keys. A change redoes only the identities that share a key with it.
"""

from collections.abc import Iterable, Mapping

from kg.events.regrouping import Placement, Regrouping, StoredReport
from kg.hashing import digest
from kg.linking.past import EVER, Identity, identity_from_json, identity_of_report, is_founder, link_past
from kg.linking.recent import is_recent
from kg.store.connection import Row


def _keys(changes: Regrouping, identities: Iterable[Identity]) -> set[str]:
    return {digest(changes.block, key) for identity in identities for key in identity.keys}


def _entries(changes: Regrouping, identities: Iterable[Identity], margin: int = 0) -> list[Row]:
    return [
        {"id": one.id, "key": key, "of_event": one.part is not None, "record": one.stored}
        | {"first": one.days.first - margin, "last": one.days.last + margin}
        for one in identities
        for key in _keys(changes, [one])
    ]


def _relink(changes: Regrouping, keys: set[str]) -> dict[str, str]:
    """Link the identities that these keys lead to, and return the parts of those that have changed."""
    searched: set[str] = set()
    reports: dict[str, tuple[Identity, str | None]] = {}
    events: dict[str, Identity] = {}
    while keys := keys - searched:
        searched |= keys
        for row in changes.run("with_keys", keys=list(keys)):
            identity = identity_from_json(row["record"])
            if identity.part:
                events[row["id"]] = identity
            else:
                reports[row["id"]] = identity, row["part"]
        keys = _keys(changes, (identity for identity, _ in reports.values()))
    parts = link_past((identity for identity, _ in reports.values()), events.values(), changes.rules)
    moved = {id_: part for id_, part in parts.items() if part != reports[id_][1]}
    for id_, part in moved.items():
        identity, before = reports[id_]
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
        keys = _keys(changes, (identity for identity in gone + new if not identity.part))
        margin = max(min(rule.days or 0, EVER.last) for rule in changes.rules.values())
        # Most changes to an event concern no report that recalls it.
        if probes := _entries(changes, (one for one in gone + new if one.part), margin):
            keys |= {row["key"] for row in changes.run("recalled_keys", rows=probes)}
        moved = _relink(changes, keys)
        parts |= moved
        rows = [{"id": id_, "part": part} for id_, part in moved.items()]
        for row in changes.run("move_identities", rows=rows) if rows else ():
            if row["node"] not in withdrawn:
                changes.placements.append(
                    Placement(StoredReport(**row), moved[row["identity"]], identity=row["identity"])
                )
    changes.placements += [Placement(stored, parts[one.id], identity=one.id) for stored, one in arrived]
