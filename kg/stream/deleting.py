"""Deleting articles, and a domain's work on them."""

from collections.abc import Sequence
from functools import partial

from neo4j import ManagedTransaction

from cypher import query
from extract.errors import KgError
from kg.events import link
from kg.reports.templates import remove_templates
from kg.store.chunks import chunks
from kg.store.connection import Graph
from kg.store.statements import lock_articles, run
from kg.stream.articles import read_stories
from kg.stream.tombstones import Tombstone

_DELETE_BATCH = 256


def find_articles(graph: Graph, names: Sequence[str], source: str | None) -> list[str]:
    """The keys of articles named by key, id or URL; with no names, all those of the source."""
    found = graph.read(query("stream/find"), names=list(names), source=source)
    for name in names:
        named = [row for row in found if name in (row["key"], row["id"], row["url"])]
        if not named:
            raise KgError(f"No article has the id, URL or key {name!r}. `kg queue --list done` lists them.")
        if len(named) > 1:
            remedy = "Add --source, or give" if len({row["source"] for row in named}) > 1 else "Give"
            choices = ", ".join(f"{row['key']} ({row['opening']!r})" for row in named[:5])
            raise KgError(f"{len(named)} articles match {name!r}. {remedy} a key: {choices}.")
    if not found:
        raise KgError(f"No article has the source {source!r}.")
    return [row["key"] for row in found]


def delete_articles(graph: Graph, keys: Sequence[str]) -> None:
    """Remove articles with all that came only from them, and leave a tombstone for each."""

    def delete(batch: Sequence[str], transaction: ManagedTransaction) -> None:
        locked = lock_articles(transaction, batch)
        rows = [
            {"key": story.key, "tombstone": Tombstone.of(story).model_dump_json()}
            for _, story in read_stories(transaction, locked)
        ]
        remove_templates(transaction, [(key, None) for key in locked])
        run(transaction, "stream/delete_articles", rows=rows)

    for batch in chunks(keys, _DELETE_BATCH):
        graph.transact(partial(delete, batch))
    link(graph)


def delete_domain(graph: Graph, domain: str) -> int:
    """Remove a domain's templates and jobs, and keep the articles. Returns how many had a job of it."""

    def delete(batch: Sequence[str], transaction: ManagedTransaction) -> None:
        locked = lock_articles(transaction, batch)
        remove_templates(transaction, [(key, domain) for key in locked])
        run(transaction, "stream/delete_jobs", keys=locked, domain=domain)
        run(transaction, "stream/settle", keys=locked)

    if any(domain in worker["domains"] for worker in graph.read(query("stream/workers"))):
        raise KgError(f"A running worker serves {domain!r}. Stop it first.")
    [found] = graph.write(query("stream/domain_articles"), domain=domain)
    if not (found["known"] or found["keys"]):
        raise KgError(f"No stored work has the domain {domain!r}. `kg events --format jsonl` shows domains.")
    for batch in chunks(found["keys"], _DELETE_BATCH):
        graph.transact(partial(delete, batch))
    link(graph)
    graph.write(query("templates/forget_rules"), domain=domain)
    link(graph)  # another domain's rules may now be in force for its types
    return len(found["keys"])
