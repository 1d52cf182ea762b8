"""Keeping the connections of events up to date, in transactions of their own.

The linker marks each event that it writes as `unconnected`, and the neighbours of each that it deletes.
A pass takes some marked events, works out the relationships that they should have, and writes the difference.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from neo4j import ManagedTransaction

from cypher import query
from kg.connections import aftershocks
from kg.connections.actors import actor_links
from kg.connections.aftershocks import TRIGGER, Shock
from kg.connections.links import Link, Properties
from kg.connections.locations import location_links
from kg.connections.names import usual_names
from kg.connections.publishers import publisher_links
from kg.fusion.fusing import fuse
from kg.fusion.summary import Summary
from kg.hashing import digest
from kg.reports.rules import Rules
from kg.reports.stored_rules import rules_in_force
from kg.store.connection import Graph, Row
from kg.store.statements import run

_BATCH = 256
# A patient pass leaves an event for this long, and longer for each article, since it reads them all.
_WAIT_MS, _WAIT_MS_PER_ARTICLE = 3_000, 5


@dataclass(frozen=True)
class Relationship:
    """From the event with the id `start` to the event, or the shared node, with the id or key `end`."""

    type: str
    start: str
    end: str
    properties: Properties

    @property
    def row(self) -> Row:
        properties = {name: value for name, value in self.properties.items() if value is not None}
        return {"type": self.type, "start": self.start, "end": self.end, "properties": properties}


def _run(transaction: ManagedTransaction, name: str, /, **parameters: Any) -> list[Row]:
    return run(transaction, f"connections/{name}", **parameters)


def aliases_in_force(transaction: ManagedTransaction) -> dict[str, str]:
    """From a spelling to the name that the domains give for it."""
    records = (json.loads(row["record"]) for row in run(transaction, "templates/rules") if row["record"])
    return usual_names([record.get("aliases", {}) for record in records])


def _links(row: Row, rules: Rules, aliases: Mapping[str, str]) -> list[Link]:
    summary = Summary.model_validate_json(row["summary"])
    event, decisions = fuse(row["id"], summary, rules)
    return [
        *location_links(event, decisions, summary),
        *actor_links(event, decisions, summary, rules, aliases),
        *publisher_links(row["sites"]),
    ]


def _keywords(row: Row, links: Iterable[Link]) -> str:
    """The words by which a search finds the event."""
    names = (link.node.properties["name"] for link in links if link.type != "REPORTED_BY")
    return " | ".join(filter(None, dict.fromkeys([row["title"], row["type"], row["day"][:4], *names])))


def _trigger_evidence(mention: Row | None) -> Properties:
    """The span of a template's best trigger. One that has just been deleted has marked its event again."""
    if not (mention and mention["record"]):
        return {}
    trigger = next(iter(json.loads(mention["record"])["triggers"]), {"start": 0, "end": 0})
    span = {"field": trigger.get("field", "text"), "start": trigger["start"], "end": trigger["end"]}
    return {"article": mention["article"], **span}


def _write_difference(
    transaction: ManagedTransaction, stored: Iterable[Row], wanted: Iterable[Relationship]
) -> list[Row]:
    """Make the stored relationships the wanted ones.

    Returns the `key` of each end that has lost an event, or has gained one that gives it a `name`.
    """
    missing = {json.dumps(one.row, sort_keys=True): one.row for one in wanted}
    surplus = []
    for row in {row["node"]: row for row in stored}.values():
        if missing.pop(json.dumps(row["relationship"], sort_keys=True), None) is None:
            surplus.append(row)
    if surplus or missing:
        by_start = defaultdict(list)
        for row in surplus:
            by_start[row["relationship"]["start"]].append(row["node"])
        deleted = [{"start": start, "nodes": nodes} for start, nodes in by_start.items()]
        _run(transaction, "write_relationships", deleted=deleted, rows=list(missing.values()))
    made, lost = (
        Counter((row["start"], row["end"], row["properties"].get("name")) for row in rows)
        for rows in (missing.values(), (row["relationship"] for row in surplus))
    )
    changed = {(end, None) for _, end, _ in lost - made} | {
        (end, name) for _, end, name in made - lost if name
    }
    return [{"key": key, "name": name} for key, name in changed]


def _write_shared(transaction: ManagedTransaction, links: Iterable[Link]) -> None:
    nodes = {node for link in links for node in link.node.with_those_above()}
    rows = [
        {
            "key": node.key,
            "labels": [prefix + label for label in node.labels for prefix in ("", "KG")],
            "properties": dict(node.properties),
            "part_of": node.part_of and node.part_of.key,
        }
        for node in sorted(nodes, key=lambda node: (len(node.with_those_above()), node.key))
    ]
    _run(transaction, "write_shared", rows=rows)


def _connect_aftershocks(transaction: ManagedTransaction, shocks: Iterable[tuple[Shock, int | None]]) -> None:
    """Look again for the main shock of these quakes, and of each that may follow one. Each has its band."""
    rows = [
        {"id": one.id, "band": band, "until": one.until, "reach_km": one.reach_km} for one, band in shocks
    ]
    terms = {"aftershock": TRIGGER, "most_days": aftershocks.MOST_DAYS}
    stored, wanted = [], []
    for row in _run(transaction, "aftershocks", rows=rows, **terms) if rows else ():
        stored += row["stored"]
        shock, others = Shock.of(row["shock"]), ((Shock.of(one), one["together"]) for one in row["others"])
        if main := aftershocks.main_shock(shock, others):
            if not shock.is_called:
                evidence: Properties = {"inferred": True, "statement": aftershocks.reason_for(shock, main)}
            else:
                evidence = {"inferred": False, **_trigger_evidence(row["mention"])}
            wanted.append(Relationship("AFTERSHOCK_OF", shock.id, main.id, evidence))
    _write_difference(transaction, stored, wanted)


def _connect(transaction: ManagedTransaction, ids: Sequence[str]) -> list[Row]:
    """Connect events that are locked. Returns the shared nodes that have gained or lost one."""
    rules, aliases = rules_in_force(transaction), aliases_in_force(transaction)
    # One whose reports wait for new rules keeps what it has. The linker will mark it again.
    events = [
        row
        for row in _run(transaction, "events", ids=ids, aftershock=TRIGGER)
        if row["summary"] and json.loads(row["summary"])["types"].keys() <= rules.keys()
    ]
    links = {row["id"]: _links(row, rules, aliases) for row in events}
    _write_shared(transaction, (link for some in links.values() for link in some))
    notes, shocks = [], []
    for row in events:
        shock = Shock.of(row["shock"])
        band = aftershocks.band_of(shock, has_news=bool(row["sites"]))
        kept = {
            "shock_band": band,
            "shock_until": None if band is None else shock.until,
            "shock_reach_km": None if band is None else shock.reach_km,
            "called_aftershock": shock.is_called or None,
        }
        notes.append({"id": shock.id, "properties": kept | {"keywords": _keywords(row, links[shock.id])}})
        if band is not None or shock.is_called or row["is_among_shocks"]:
            shocks.append((shock, band))
    _run(transaction, "write_notes", rows=notes)
    wanted = []
    for row in events:
        for link in links[row["id"]]:
            order = {} if link.type == "REPORTED_BY" else {"to": link.node.key, "day": row["day"]}
            wanted.append(Relationship(link.type, row["id"], link.node.key, {**link.properties, **order}))
        for recall in (one for one in row["recalls"] if one["record"]):
            properties = {"articles": recall["articles"], **_trigger_evidence(recall)}
            wanted.append(Relationship("RECALLS", recall["start"], recall["end"], properties))
    changed = _write_difference(transaction, (one for row in events for one in row["stored"]), wanted)
    _connect_aftershocks(transaction, shocks)
    return changed


def _connect_some(block: str, due: Row, transaction: ManagedTransaction) -> None:
    _run(transaction, "lock", block=block)
    taken = _run(transaction, "take", block=block, limit=_BATCH, **due)
    changed = _connect(transaction, [row["id"] for row in taken]) if taken else []
    _run(transaction, "tidy_shared", rows=changed)


def connect_events(graph: Graph, *, patient: bool = False) -> None:
    """Connect the events that have changed. A `patient` call leaves those that may soon change again."""
    due: Row = {"wait_ms": _WAIT_MS * patient, "wait_ms_per_article": _WAIT_MS_PER_ARTICLE * patient}
    aliases, [work] = graph.snapshot(lambda tx: (aliases_in_force(tx), _run(tx, "work", before=None, **due)))
    due["before"] = work["before"]  # only those marked until now, since workers may go on marking others
    if work["aliases"] != (in_force := digest(sorted(aliases.items())) if aliases else None):
        graph.run(query("connections/mark_all"), aliases=in_force)
        [work] = graph.read(query("connections/work"), **due)
    while work["block"] is not None:
        graph.transact(partial(_connect_some, work["block"], due))
        [work] = graph.read(query("connections/work"), **due)
