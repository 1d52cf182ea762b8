"""Format 2: each template has a typed report, and the graph keeps the rules by which reports are linked.

The reports are linked anew. Each remembers the id of its event, so ids and alerts pass on.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from neo4j import ManagedTransaction

from cypher import query
from extract.documents import Article
from extract.domains.schema import Domain, EventType, Slot
from extract.templates import Template
from kg.events import link, waiting_reports
from kg.reports.news import reports_of
from kg.reports.rules import DomainRules
from kg.reports.stored_rules import register_rules
from kg.reports.templates import report_properties
from kg.services.progress import counting
from kg.store.connection import Graph, Row
from kg.store.statements import run

_BATCH = 256
# The part of a format 1 sighting that holds the tolerance of each normaliser, other than those of numbers.
_PARTS = {"date": "when", "time": "clock", "place": "where", "coordinates": "where"}
_OLD_SCHEMA = (
    "DROP INDEX kg_template_unlinked IF EXISTS",
    "DROP INDEX kg_template_sighting IF EXISTS",
    "DROP INDEX kg_sighting_id IF EXISTS",
    "DROP INDEX kg_sighting_cell IF EXISTS",
    "DROP INDEX kg_event_sequence IF EXISTS",
    "DROP CONSTRAINT kg_tally_id IF EXISTS",
    "DROP CONSTRAINT kg_linker_name IF EXISTS",
    "DROP CONSTRAINT kg_network_lock IF EXISTS",
)


def _tolerances(account: Mapping[str, Any]) -> Iterator[tuple[str, float]]:
    """As much of the `same` rule as one template shows. A template with no time lacks that tolerance."""
    sighting = account["sighting"]
    for name, column in account.get("columns", {}).items():
        normaliser = column.get("normaliser", "text")
        part = (
            sighting.get(_PARTS[normaliser])
            if normaliser in _PARTS
            else sighting.get("numbers", {}).get(name)
        )
        if column.get("names") and (part or normaliser == "text"):
            yield name, part["tolerance"] if part else 0


def _recover_rules(graph: Graph) -> None:
    """Format 1 kept no rules, but each template's `account` has a copy of its slots and tolerances."""
    slots: dict[str, dict[str, Slot]] = defaultdict(dict)
    events: dict[str, dict[str, EventType]] = defaultdict(dict)
    with graph.session(read_only=True) as session:
        for row in session.run(query("migrations/2_accounts")):
            account = json.loads(row["account"])
            domain, kind, columns = (
                account["sighting"]["domain"],
                account["sighting"]["type"],
                account.get("columns", {}),
            )
            for name in columns.keys() - slots[domain].keys():
                slots[domain][name] = Slot(
                    accepts=(), **{k: v for k, v in columns[name].items() if k != "names"}
                )
            known = events[domain].get(kind, EventType())
            names = tuple(dict.fromkeys([*known.slots, *columns]))
            events[domain][kind] = EventType(slots=names, same=known.same | dict(_tolerances(account)))
    for domain, types in events.items():
        graph.transact(
            partial(register_rules, rules=DomainRules(domain=domain, events=types, slots=slots[domain]))
        )


def _reports(row: Row, domain: Domain) -> Iterator[Row]:
    templates = [Template.from_json(json.loads(stored["record"]), {}) for stored in row["templates"]]
    reports = reports_of(templates, domain, Article(**row["article"]), row["key"])
    for stored, template, report in zip(row["templates"], templates, reports, strict=True):
        account = json.loads(stored["account"])
        # The domain's `happened` is lost, but a template that failed it was kept apart and raised no alert.
        denied = template.attributes and "alone" in account["sighting"] and not account.get("fresh")
        true = (
            report.model_copy(update={"happened": False, "current": False, "day": None}) if denied else report
        )
        properties = report_properties(true, is_news=stored["is_news"]) | {"former": stored["former"]}
        yield {"node": stored["node"], "origin": report.origin, "report": properties}


def _write_reports(graph: Graph) -> None:
    stored = (DomainRules.model_validate_json(row["record"]) for row in graph.read(query("templates/rules")))
    domains = {one.domain: Domain(name=one.domain, events=one.events, slots=one.slots) for one in stored}

    def convert(transaction: ManagedTransaction) -> int:
        old = run(transaction, "migrations/2_old_templates", limit=_BATCH)
        rows = [report for row in old for report in _reports(row, domains[row["domain"]])]
        run(transaction, "migrations/2_write_reports", rows=rows)
        return len(rows)

    [old] = graph.read(query("migrations/2_count_old_templates"))
    with counting("Templates converted", old["total"]) as advance:
        while count := graph.transact(convert):
            advance(count)


def _replace_notes(graph: Graph) -> None:
    for name in ("followers", "events", "delete_notes"):
        graph.run(query(f"migrations/2_{name}"))
    for statement in _OLD_SCHEMA:
        graph.run(statement)


def _link(graph: Graph) -> None:
    with counting("Reports linked", waiting_reports(graph)) as advance:
        link(graph, progress=advance)


STEPS = (_recover_rules, _write_reports, _replace_notes, _link)
