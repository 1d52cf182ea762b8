"""Running the packaged queries inside a transaction."""

from collections.abc import Iterable
from typing import Any

from neo4j import ManagedTransaction

from cypher import query
from kg.store.connection import Row


def run(transaction: ManagedTransaction, name: str, /, **parameters: Any) -> list[Row]:
    """Run cypher/<name>.cypher, and return its rows with nodes and dates as the driver gives them."""
    return [
        dict(zip(record.keys(), record, strict=True)) for record in transaction.run(query(name), parameters)
    ]


def lock_articles(transaction: ManagedTransaction, keys: Iterable[str]) -> list[str]:
    """Take the articles' write locks, in the order that every writer keeps. Returns that order."""
    ordered = sorted(set(keys))
    run(transaction, "stream/lock", keys=ordered)
    return ordered
