"""Reading stored articles.

Neo4j has no snapshots: a node that is deleted during a read comes back with null properties, and is left out.
"""

import json
from dataclasses import dataclass
from typing import Literal

from cypher import query
from extract.documents import Sentence
from kg.events import events_of_article
from kg.reports.report import Report
from kg.store.connection import Graph, Row
from kg.stream.backlog import count_articles

Status = Literal["queued", "done", "skipped", "failed"]
_HEADLINE = 160


@dataclass(frozen=True)
class Heading:
    """What names an article. `headline` is the title or, without one, the start of the text."""

    key: str
    id: str | None
    source: str | None
    title: str | None
    headline: str
    published: str | None
    url: str | None
    status: Status
    reason: str | None


@dataclass(frozen=True)
class ListedArticle(Heading):
    """An article in a list, with the number of its templates."""

    templates: int


@dataclass(frozen=True)
class JobResult:
    """One domain's work on an article. `segments` is null if its model does not segment."""

    domain: str
    status: Status
    reason: str | None
    segments: list[Sentence] | None


@dataclass(frozen=True)
class StoredArticle(Heading):
    """An article in full.

    `templates` are as `kg extract` prints them, each with its `domain`, `model`, `event` id and the `kinds`
    of its slots' values.
    """

    text: str
    updated: str | None
    language: str | None
    summary_only: bool
    revisions: int
    readings: list[JobResult]
    templates: list[Row]


def _headline(title: str | None, text: str) -> str:
    line = (title or "").strip() or text.strip().partition("\n")[0].strip()
    return line if len(line) <= _HEADLINE else line[: _HEADLINE - 1].rstrip() + "…"


def list_articles(
    graph: Graph, status: Status | None, limit: int, offset: int
) -> tuple[list[ListedArticle], int]:
    """A page of articles, the last received first, and how many there are in all."""
    counts = count_articles(graph)
    total = counts[status] if status else sum(counts.values())
    start = "articles_received" if 2 * total >= sum(counts.values()) else "articles_of_status"
    rows = graph.read(
        query(f"stream/{start}") + query("stream/articles"), status=status, limit=limit, offset=offset
    )
    articles = [
        ListedArticle(
            **row["article"],
            headline=_headline(row["article"]["title"], row["opening"]),
            templates=row["templates"],
        )
        for row in rows
        if row["article"]["key"] and row["opening"] is not None
    ]
    return articles, total


def _job_result(job: Row) -> JobResult:
    segments = job["segments"] and [
        Sentence(start=start, end=end, segment=segment) for start, end, segment in json.loads(job["segments"])
    ]
    return JobResult(job["domain"], job["status"], job["reason"], segments)


def _template(stored: Row, event_id: str | None) -> Row:
    template, report = json.loads(stored["record"]), Report.model_validate_json(stored["report"])
    kinds = {
        slot: values[0].value.kind for slot, values in report.values.items() if slot in template["slots"]
    }
    added = {"domain": stored["domain"], "model": stored["model"], "event": event_id, "kinds": kinds}
    return {**template, **added}


def read_article(graph: Graph, key: str) -> StoredArticle | None:
    row = next(iter(graph.read(query("stream/article"), key=key)), None)
    if row is None or None in (row["article"][name] for name in ("key", "status", "text")):
        return None
    events = events_of_article(graph, key)
    return StoredArticle(
        **row["article"],
        headline=_headline(row["article"]["title"], row["article"]["text"]),
        revisions=row["revisions"],
        readings=[_job_result(job) for job in row["jobs"] if job["domain"] and job["status"]],
        templates=[
            _template(stored, events.get((stored["domain"], stored["position"])))
            for stored in row["templates"]
            if stored["record"] and stored["report"]
        ],
    )
