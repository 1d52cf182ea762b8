"""Storing and deleting articles."""

from collections.abc import Sequence
from functools import partial

from neo4j import ManagedTransaction
from neo4j.exceptions import ConstraintError

from cypher import query
from extract.documents import Article
from extract.errors import KgError
from kg.events.templates import remove_templates
from kg.store.connection import Graph, Row
from kg.store.statements import lock_articles, run
from kg.stream.batches import chunks
from kg.stream.identity import article_key
from kg.stream.revisions import Arrival, History

Receipt = tuple[str, Arrival]
_DELETE_BATCH = 256


def _write(transaction: ManagedTransaction, stored: dict[str, Row], histories: dict[str, History]) -> None:
    rows: dict[str, list[Row]] = {"write_articles": [], "write_updated": [], "write_revisions": []}
    replaced = []
    for key, history in histories.items():
        if (current := history.current) and current is not stored.get(key):
            # Only versions that arrived in this batch carry their text.
            rows["write_articles" if "text" in current else "write_updated"].append(
                {"key": key, "version": current}
            )
            if "text" in current and key in stored:
                replaced.append(key)
        rows["write_revisions"] += [
            {"key": key, "version": old} for old in history.superseded if "text" in old
        ]
    if replaced:
        run(transaction, "stream/supersede", keys=replaced)
        remove_templates(transaction, [(key, None) for key in replaced])
    for name, some in rows.items():
        if some:
            run(transaction, f"stream/{name}", rows=some)


def _store(
    keyed: Sequence[tuple[str, Article]], revive: bool, transaction: ManagedTransaction
) -> list[Receipt]:
    keys = {key for key, _ in keyed}
    known = [row["key"] for row in run(transaction, "stream/reserve", keys=sorted(keys))]
    deleted = [row["key"] for row in run(transaction, "stream/deleted", keys=list(keys))]
    if deleted:
        run(transaction, "stream/undelete" if revive else "stream/delete_articles", keys=deleted)
    histories = {key: History() for key in (keys if revive else keys.difference(deleted))}
    stored = {}
    for row in run(transaction, "stream/versions", keys=known) if known else ():
        histories[row["key"]] = History(row["current"], row["superseded"])
        stored[row["key"]] = row["current"]
    receipts: list[Receipt] = [
        (key, histories[key].receive(article) if key in histories else "deleted") for key, article in keyed
    ]
    _write(transaction, stored, histories)
    return receipts


def store_articles(graph: Graph, articles: Sequence[Article], *, revive: bool = True) -> list[Receipt]:
    """Store a batch in one transaction. Without `revive`, articles that a user deleted stay deleted."""
    keyed = [(article_key(article), article) for article in articles]
    try:
        return graph.transact(partial(_store, keyed, revive))
    except ConstraintError as error:
        raise KgError(
            f"A constraint of your own on :Article refuses these articles ({error.message}). "
            "Move it to a label that only your nodes have, or use another database."
        ) from error


def find_articles(graph: Graph, names: Sequence[str], source: str | None) -> list[str]:
    """The keys of articles named by key, id or URL; with no names, all those of the source."""
    found = graph.read(query("stream/find"), names=list(names), source=source)
    for name in names:
        keys = [row["key"] for row in found if name in (row["key"], row["id"], row["url"])]
        if not keys:
            raise KgError(f"No article has the id, URL or key {name!r}. `kg queue --list done` lists them.")
        if len(keys) > 1:
            raise KgError(
                f"{len(keys)} articles match {name!r}. Add --source, or give a key: {', '.join(keys[:5])}."
            )
    if not found:
        raise KgError(f"No article has the source {source!r}.")
    return [row["key"] for row in found]


def delete_articles(graph: Graph, keys: Sequence[str]) -> None:
    def delete(batch: Sequence[str], transaction: ManagedTransaction) -> None:
        locked = lock_articles(transaction, batch)
        remove_templates(transaction, [(key, None) for key in locked])
        run(transaction, "stream/delete_articles", keys=locked)

    for batch in chunks(keys, _DELETE_BATCH):
        graph.transact(partial(delete, batch))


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
    return len(found["keys"])
