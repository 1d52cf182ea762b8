"""Format 2: each template holds a typed report, and each event a typed summary."""

import json
from collections.abc import Callable
from functools import partial

from neo4j import ManagedTransaction

from cypher import query
from extract.templates import Template
from kg.events.reporting import reported_values
from kg.events.storing import event_row
from kg.fusion.summary import Summary
from kg.reports.report import Report, SlotRule
from kg.store.connection import Graph, Row
from kg.store.statements import run

_BATCH = 256
_OLD_INDEXES = (
    "DROP INDEX kg_template_sighting IF EXISTS",
    "DROP INDEX kg_sighting_id IF EXISTS",
    "DROP INDEX kg_sighting_cell IF EXISTS",
    "DROP CONSTRAINT kg_tally_id IF EXISTS",
)


def _report(row: Row) -> Report:
    """The report of a format 1 template, from its `record` and its `account`."""
    account, template = json.loads(row["account"]), Template.from_json(json.loads(row["record"]), {})
    slots = {
        name: SlotRule(kind=column.pop("normaliser", "text"), identifies=column.pop("names", False), **column)
        for name, column in account.get("columns", {}).items()
    }
    return Report(
        source=account["article"],
        origin=account["origin"],
        published=account.get("published"),
        time=account.get("time", ""),
        current=account.get("fresh", False),
        confidence=template.confidence,
        values=reported_values(template, slots),
        slots=slots,
        profile=account["sighting"],
    )


def _convert_templates(transaction: ManagedTransaction) -> int:
    rows = [
        {"node": row["node"], "report": _report(row).model_dump_json(exclude_defaults=True)}
        for row in run(transaction, "migrations/2_old_templates", limit=_BATCH)
    ]
    run(transaction, "migrations/2_write_reports", rows=rows)
    return len(rows)


def _convert_events(transaction: ManagedTransaction) -> int:
    ids = [row["id"] for row in run(transaction, "migrations/2_take_tallies", limit=_BATCH)]
    summaries: dict[str, Summary] = {}
    for row in run(transaction, "events/members", ids=ids):
        report = Report.model_validate_json(row["report"])
        summary = Summary(domain=report.profile.domain, type=report.profile.type)
        summaries.setdefault(row["event"], summary).add(report)
    rows = [
        event_row(event, summary) | {"news": False, "templates": []} for event, summary in summaries.items()
    ]
    run(transaction, "events/write_events", rows=rows, sequence=0)
    return len(ids)


def _repeat(convert: Callable[[ManagedTransaction], int], graph: Graph) -> None:
    while graph.transact(convert):
        pass


def _rename_profiles(graph: Graph) -> None:
    graph.run(query("migrations/2_rename_profiles"))


def _drop_indexes(graph: Graph) -> None:
    for statement in _OLD_INDEXES:
        graph.run(statement)


STEPS = (
    partial(_repeat, _convert_templates),
    _rename_profiles,
    partial(_repeat, _convert_events),
    _drop_indexes,
)
