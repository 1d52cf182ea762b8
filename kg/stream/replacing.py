"""Passing an old domain's work on to the domain that `replaces` it."""

from collections.abc import Iterable, Mapping
from functools import partial

from neo4j import ManagedTransaction

from cypher import query
from extract.domains.schema import Domain
from kg.store.connection import Graph
from kg.store.statements import lock_articles, run

_BATCH = 512


def successors(domains: Iterable[Domain]) -> dict[str, str]:
    """For each domain that one of these replaces, and that is not among them, the one that replaces it."""
    by_name = {domain.name: domain for domain in domains}
    return {old: name for name, domain in by_name.items() for old in domain.replaces if old not in by_name}


def _pass_on(keys: list[str], old: str, new: str, transaction: ManagedTransaction) -> None:
    locked = lock_articles(transaction, keys)
    run(transaction, "stream/pass_jobs_on", keys=locked, old=old, new=new)
    run(transaction, "stream/settle", keys=locked)


def retire_domains(graph: Graph, replaced: Mapping[str, str]) -> None:
    """Give a replaced domain no more jobs, and its open ones to its successor, unless a worker serves it."""
    for old, new in replaced.items():
        while True:
            [row] = graph.write(query("stream/retire"), domain=old, limit=_BATCH)
            if not row["keys"]:
                break
            graph.transact(partial(_pass_on, row["keys"], old, new))
