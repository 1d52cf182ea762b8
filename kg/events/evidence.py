"""Reading one event: each value with the sentences that give it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from time import sleep

from neo4j import ManagedTransaction

from cypher import query
from kg.events.listing import ALL, resolve_id
from kg.events.storing import event_of, is_whole
from kg.fusion.fusing import decide, shown
from kg.fusion.records import EventDetail, Evidence, Source, Step, Supported, Value
from kg.fusion.summary import Statement, Summary
from kg.fusion.support import Citation
from kg.reports.report import Report
from kg.reports.rules import Rules
from kg.reports.stored_rules import rules_in_force
from kg.reports.wording import sentence_around
from kg.store.connection import Graph, Row
from kg.store.statements import run

_VALUES = 12
_PAUSES = (0, 0.02, 0.2)


def event_sources(graph: Graph, event_id: str, *, limit: int = 50, offset: int = 0) -> list[Source]:
    """A page of the articles that report an event, the earliest first."""
    rows = graph.read(query("events/sources"), id=event_id, keys=None, limit=limit, offset=offset)
    return [Source(**row["source"]) for row in rows if row["source"]["key"]]


def events_of_article(graph: Graph, key: str) -> dict[tuple[str, int], str]:
    """From each template's domain and position to its event's id."""
    rows = graph.read(query("events/of_article"), key=key)
    return {(row["domain"], row["position"]): row["event"] for row in rows}


def _stored(graph: Graph, event_id: str) -> tuple[Row | None, Rules]:
    """Neo4j shows a commit piece by piece, so an event that is changing may be incomplete for a moment."""

    def read(transaction: ManagedTransaction) -> tuple[Row | None, Rules]:
        rows = run(transaction, "events/read", id=event_id)
        return next(filter(is_whole, rows), None), rules_in_force(transaction)

    for pause in _PAUSES:
        sleep(pause)
        row, rules = graph.snapshot(read)
        if row and any(row["summaries"]):
            break
    return row, rules


def _as_article(key: str, statement: Statement) -> Row:
    """A catalogue's record or a correction, in the form in which an article is read."""
    source: Row = {
        "key": key,
        "language": None,
        "main": False,
        "confidence": 1.0,
        "copy_of": None,
        "url": None,
    }
    if record := statement.official:
        source |= {"id": record.id, "source": record.agency, "url": record.url, "published": statement.time}
        source |= {"authority": "catalogue", "title": f"{record.agency} {record.id}"}
    elif correction := statement.correction:
        source |= {"id": correction.id, "source": correction.who, "published": correction.when}
        source |= {"authority": "correction", "title": f"Correction by {correction.who}"}
    return {"source": source, "text": statement.text}


def _evidence(citations: Iterable[Citation], articles: Mapping[str, Row]) -> Iterator[Evidence]:
    for source, field, start, end, confidence in citations:
        if article := articles.get(source):  # it may have gone since the summary was made
            text = article["text"] if field == "text" else article["source"]["title"]
            is_article = "authority" not in article["source"]
            first, last = sentence_around(text, start, end) if is_article else (0, len(text))
            yield Evidence(
                Source(**article["source"]),
                text[start:end],
                start,
                end,
                confidence,
                text[first:last],
                first,
                field,
            )


def _steps(rows: Iterable[Row], summary: Summary) -> Iterator[tuple[str, str, Value, Citation]]:
    """Each change of a figure, with its slot and time."""
    for row in filter(is_whole, rows):
        report = Report.model_validate_json(row["record"])
        for slot in row["steps"] if report.time else ():
            given = report.values[slot][0]
            value, support = given.value, summary.supports.get(slot, {}).get(given.value.key)
            step = Value(
                value.value, value.label, support.sources if support else 1, given.confidence, value.details
            )
            yield slot, report.time or "", step, Citation.of(given, report)


def read_event(graph: Graph, event_id: str) -> EventDetail | None:
    """An event with its evidence and history, by its id or a start of it that no other has.

    An id that was merged away gives the event that took it over.
    """
    row, rules = _stored(graph, resolve_id(graph, event_id))
    if row is None:
        return None
    event = event_of(row)
    if not any(row["summaries"]):  # its reports are being linked under new rules
        return EventDetail(event, {}, {})
    summary = Summary.model_validate_json(row["summaries"][0])
    listed = {
        slot: [*((one, True) for one in chosen), *((one, False) for one in rivals)][:_VALUES]
        for slot, (chosen, rivals) in decide(summary, rules).items()
    }
    steps = list(_steps(row["steps"], summary))
    keys = {
        citation.source for some in listed.values() for support, _ in some for citation in support.citations
    }
    keys |= {citation.source for *_, citation in steps}
    found = graph.read(query("events/sources"), id=event.id, keys=list(keys), limit=ALL, offset=0)
    articles = {article["source"]["key"]: article for article in found if is_whole(article)}
    articles |= {key: _as_article(key, statement) for key, statement in summary.statements.items()}

    history: dict[str, list[Step]] = defaultdict(list)
    for slot, time, value, citation in steps:
        history[slot] += [Step(time, value, evidence) for evidence in _evidence([citation], articles)]
    slots = {
        slot: [
            Supported(shown(one), is_chosen, list(_evidence(one.citations, articles)))
            for one, is_chosen in some
        ]
        for slot, some in listed.items()
    }
    return EventDetail(event, slots, {slot: history[slot] for slot in slots if history[slot]})
