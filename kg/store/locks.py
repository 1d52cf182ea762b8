"""Locks for work that spans many transactions. Neo4j frees one when its holder dies."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from neo4j.exceptions import Neo4jError

from cypher import query
from extract.errors import KgError
from kg.store.connection import Graph


@contextmanager
def exclusive_lock(graph: Graph, name: str) -> Iterator[Callable[[], None]]:
    """Wait for the lock `name`, and hold it. Yields a function that raises if the lock has been lost."""
    with (
        graph.session() as session,
        closing(session.begin_transaction(metadata={"kg": f"{name} lock"}, timeout=0)) as transaction,
    ):

        def check_lock() -> None:
            try:
                transaction.run(query("graph/lock"), name=name).consume()
            except Neo4jError as error:
                raise KgError(f"Neo4j ended this command's lock ({error.code}). Run it again.") from error

        check_lock()
        yield check_lock
