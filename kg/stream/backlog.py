"""The state of the queue, as the graph records it."""

from dataclasses import dataclass

from cypher import query
from kg.store.connection import Graph, Row


@dataclass(frozen=True)
class Backlog:
    """One domain's open jobs, and the running workers that can do them."""

    domain: str
    jobs: int
    workers: int


@dataclass(frozen=True)
class Queue:
    """Articles by status, those finished in the last minute, the longest wait, and the running workers."""

    queued: int
    done: int
    skipped: int
    failed: int
    per_minute: int
    oldest_wait_seconds: int | None
    workers: int
    domains: list[Backlog]


def count_articles(graph: Graph) -> dict[str, int]:
    """By status. The counts are taken in turn, so `done` may be a batch off while articles arrive."""
    [counts] = graph.read(query("stream/count_articles"))
    return {status: max(0, count) for status, count in counts.items()}


def read_queue(graph: Graph) -> Queue:
    [summary] = graph.read(query("stream/summary"))
    jobs = {row["domain"]: row["jobs"] for row in graph.read(query("stream/backlog"))}
    served = [domain for worker in graph.read(query("stream/workers")) for domain in worker["domains"]]
    domains = [Backlog(name, jobs.get(name, 0), served.count(name)) for name in sorted({*jobs, *served})]
    return Queue(**count_articles(graph), **summary, domains=domains)


def articles_with_status(graph: Graph, status: str, limit: int | None = None) -> list[Row]:
    """The `key`, `id`, `source`, `title` and `reason` of each, the first received first."""
    return graph.read(query("stream/by_status"), status=status, limit=limit)
