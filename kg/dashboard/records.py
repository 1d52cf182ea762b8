"""What each catalogue says of an event."""

from dataclasses import dataclass

from cypher import query
from kg.events import Event
from kg.events.storing import is_whole
from kg.reports.report import Report
from kg.store.connection import Graph


@dataclass(frozen=True)
class Record:
    """An agency's record, with the labels of its own values, whether or not the event has taken them."""

    agency: str
    id: str
    url: str | None
    values: dict[str, list[str]]


def read_records(graph: Graph, event: Event) -> list[Record]:
    rows = graph.read(query("dashboard/records"), id=event.id) if event.catalogue else []
    reports = (Report.model_validate_json(row["record"]) for row in filter(is_whole, rows))
    return [
        Record(
            record.agency,
            record.id,
            record.url,
            {slot: [one.value.label for one in given] for slot, given in report.values.items()},
        )
        for report in reports
        if (record := report.official)
    ]
