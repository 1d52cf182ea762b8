"""Catalogues' records in the graph. Storing one only marks work for the linker."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache, partial
from typing import Literal

from neo4j import ManagedTransaction

from extract.domains.schema import Domain
from extract.readers.catalogues import CatalogueRecord, Skipped
from kg.hashing import digest
from kg.reports.catalogues import DOMAIN, record_key, report_of
from kg.reports.rules import DomainRules
from kg.reports.stored_rules import register_rules
from kg.reports.templates import report_properties
from kg.store.connection import Graph, Row
from kg.store.statements import run

Entry = CatalogueRecord | Skipped
Fate = Literal["new", "updated", "already stored", "older than the stored one", "withdrawn", "skipped"]


@cache
def _rules() -> DomainRules:
    """The packaged rules, for the types of event that no model in the graph declares."""
    return DomainRules.of(Domain.read("hazards")).model_copy(update={"domain": DOMAIN, "is_fallback": True})


def _keys(entry: Entry) -> list[str]:
    others = entry.other_ids if isinstance(entry, CatalogueRecord) else ()
    return [record_key(entry.agency, one) for one in (entry.id, *others)]


def _version(entry: Entry, key: str) -> Row:
    """The properties of a record's node. One that is now of another kind is as good as deleted."""
    node: Row = {"key": key, "name": entry.agency, "id": entry.id, "deleted": True, "digest": None}
    if isinstance(entry, Skipped):
        return node
    node |= {
        "url": entry.url,
        "deleted": entry.deleted,
        "digest": digest(entry.model_dump_json(exclude={"updated"})),
    }
    return node | (
        {"updated": entry.updated.astimezone(UTC).isoformat(timespec="milliseconds")} if entry.updated else {}
    )


def _fate(version: Row, stored: Row | None) -> Fate:
    if stored is None:
        return "skipped" if version["digest"] is None else "withdrawn" if version["deleted"] else "new"
    if version.get("updated") and version["updated"] < (stored.get("updated") or ""):
        return "older than the stored one"
    if version["digest"] == stored["digest"]:
        return "skipped" if version["digest"] is None else "already stored"
    return "withdrawn" if version["deleted"] else "updated"


def _store(entries: Sequence[Entry], transaction: ManagedTransaction) -> Counter[Fate]:
    keys = sorted({key for entry in entries for key in _keys(entry)})
    known = {row["key"]: row["record"] for row in run(transaction, "catalogues/lock_ids", keys=keys)}
    fates: Counter[Fate] = Counter()
    rows: dict[str, Row] = {}
    for entry in entries:
        ids = _keys(entry)
        stored, *doubles = {known[key]["key"]: known[key] for key in ids if key in known}.values() or [None]
        version = _version(entry, stored["key"] if stored else ids[0])
        fates[fate := _fate(version, stored)] += 1
        if fate not in ("new", "updated", "withdrawn"):
            continue
        report = None
        if isinstance(entry, CatalogueRecord) and not entry.deleted:
            report = report_properties(report_of(entry, version["key"], datetime.now(UTC)), is_news=True)
        known.update(dict.fromkeys(ids, version))
        rows[version["key"]] = {"record": version, "report": report, "ids": ids}
        # The agency has found that two of its records are of one event.
        for double in filter(None, doubles):
            rows[double["key"]] = {"record": double | {"deleted": True}, "report": None, "ids": []}
    if rows:
        register_rules(transaction, _rules())
        run(transaction, "catalogues/write", rows=list(rows.values()))
    run(transaction, "catalogues/free_ids", keys=[key for key in keys if key not in known])
    return fates


def store_records(graph: Graph, entries: Sequence[Entry]) -> Counter[Fate]:
    """Store a batch in one transaction, and count what became of the records.

    A record replaces its earlier self, unless that was updated later. One marked as deleted is withdrawn.
    """
    return graph.transact(partial(_store, entries))
