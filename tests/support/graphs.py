"""Filling, emptying and comparing graphs."""

import json
from collections.abc import Sequence
from typing import Any

from extract.domains.schema import Domain
from extract.templates import Extraction
from kg.reports.rules import DomainRules
from kg.store.connection import Graph
from kg.stream.articles import store_articles
from kg.stream.jobs import Lease, Outcome

_VARIES = ("received", "finished", "attempts", "marked", "registered", "is_news")
# An event keeps the id that it got first, and that depends on the order of arrival.
_EVENT_VARIES = ("id", "record", "minted", "updated", "news_block", "news_sequence")


def write_extractions(
    graph: Graph, domain: Domain, reports: Sequence[tuple[Any, ...]], rules: DomainRules | None = None
) -> list[str]:
    """Store articles, each followed by its templates, as a worker would. Returns their keys."""
    keys = [key for key, _ in store_articles(graph, [article for article, *_ in reports])]
    found = {key: Extraction(None, "en", report[1:]) for key, report in zip(keys, reports, strict=True)}
    lease = Lease(graph, keys, {domain.name: "model"}, 60)
    lease.finish(
        [Outcome.of(job, found[job.key], domain, rules=rules) for job in lease.claim([domain.name]).jobs]
    )
    return keys


def empty(graph: Graph) -> None:
    graph.run("MATCH (n) WHERE NOT n:KGFormat CALL (n) { DETACH DELETE n } IN TRANSACTIONS")


def count(graph: Graph, status: str) -> int:
    return int(graph.read("RETURN COUNT { (:KGArticle {status: $status}) } AS n", status=status)[0]["n"])


def picture(graph: Graph, *, exact: bool = False) -> list[str]:
    """Every node with its outgoing relationships, sorted. `exact` adds timestamps and attempt counts."""

    def plain(node: Any) -> object:
        properties = {name: value for name, value in node.items() if exact or name not in _VARIES}
        if not exact and "KGEvent" in node.labels:
            fused = json.loads(properties["record"]) | {"id": None}
            properties = {name: value for name, value in properties.items() if name not in _EVENT_VARIES}
            properties["record"] = fused
        return sorted(node.labels), sorted(properties.items())

    with graph.session(read_only=True) as session:
        rows = session.run(
            "MATCH (n) WHERE NOT (n:KGFormat OR n:KGWorker OR n:KGDomain OR n:KGBlock OR n:KGRedirect) "
            "RETURN n, [(n)-[r]->(m) | [type(r), properties(r), m]] AS links"
        )
        return sorted(
            repr(
                (plain(node), sorted(repr((kind, sorted(on.items()), plain(end))) for kind, on, end in links))
            )
            for node, links in rows
        )
