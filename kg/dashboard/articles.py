"""Reading articles and the queue.

Neo4j has no snapshots: a node that is deleted during a read comes back with null properties, and is left out.
"""

import json
from dataclasses import dataclass
from typing import Literal, get_args

from cypher import query
from extract.documents import Sentence
from kg.events import events_of_article
from kg.store.connection import Graph, Row

Status = Literal["queued", "done", "skipped", "failed"]
_HEADLINE = 160


@dataclass(frozen=True)
class Heading:
    """`headline` is the title or, without one, the start of the text."""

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
    templates: int


@dataclass(frozen=True)
class Reading:
    """One domain's work on an article. `segments` is null if its model does not segment."""

    domain: str
    status: Status
    reason: str | None
    segments: list[Sentence] | None


@dataclass(frozen=True)
class StoredArticle(Heading):
    """`templates` are as `kg extract` prints them, each with its `domain`, `model` and `event` id."""

    text: str
    updated: str | None
    language: str | None
    summary_only: bool
    revisions: int
    readings: list[Reading]
    templates: list[Row]


@dataclass(frozen=True)
class Backlog:
    domain: str
    jobs: int
    workers: int


@dataclass(frozen=True)
class Queue:
    queued: int
    done: int
    skipped: int
    failed: int
    per_minute: int
    oldest_wait_seconds: int | None
    workers: int
    domains: list[Backlog]


def _headline(title: str | None, text: str) -> str:
    line = (title or "").strip() or text.strip().partition("\n")[0].strip()
    return line if len(line) <= _HEADLINE else line[: _HEADLINE - 1].rstrip() + "…"


def list_articles(
    graph: Graph, status: Status | None, limit: int, offset: int
) -> tuple[list[ListedArticle], int]:
    statuses = [status] if status else list(get_args(Status))
    articles = [
        ListedArticle(
            **row["article"],
            headline=_headline(row["article"]["title"], row["opening"]),
            templates=row["templates"],
        )
        for row in graph.read(query("dashboard/articles"), statuses=statuses, limit=limit, offset=offset)
        if row["article"]["key"] and row["opening"] is not None
    ]
    return articles, graph.read(query("dashboard/count_articles"), statuses=statuses)[0]["total"]


def _reading(job: Row) -> Reading:
    segments = job["segments"] and [
        Sentence(start=start, end=end, segment=segment) for start, end, segment in json.loads(job["segments"])
    ]
    return Reading(job["domain"], job["status"], job["reason"], segments)


def read_article(graph: Graph, key: str) -> StoredArticle | None:
    row = next(iter(graph.read(query("dashboard/article"), key=key)), None)
    if row is None or None in (row["article"][name] for name in ("key", "status", "text")):
        return None
    events = events_of_article(graph, key)
    return StoredArticle(
        **row["article"],
        headline=_headline(row["article"]["title"], row["article"]["text"]),
        revisions=row["revisions"],
        readings=[_reading(job) for job in row["jobs"] if job["domain"] and job["status"]],
        templates=[
            json.loads(t["record"])
            | {"domain": t["domain"], "model": t["model"], "event": events.get((t["domain"], t["position"]))}
            for t in row["templates"]
            if t["record"]
        ],
    )


def read_queue(graph: Graph) -> Queue:
    [summary] = graph.read(query("stream/summary"))
    jobs = {row["domain"]: row["jobs"] for row in graph.read(query("stream/backlog"))}
    served = [domain for worker in graph.read(query("stream/workers")) for domain in worker["domains"]]
    domains = [Backlog(name, jobs.get(name, 0), served.count(name)) for name in sorted({*jobs, *served})]
    return Queue(**summary, domains=domains)
