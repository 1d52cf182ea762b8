"""The graph's record of its own format, and its schema."""

import hashlib
import re
from dataclasses import dataclass
from functools import cache

import cypher
from extract.errors import KgError
from kg.store.connection import Graph


@dataclass(frozen=True)
class Format:
    """What the graph's one KGFormat node says."""

    version: int
    schema: str
    """A hash of the schema statements that were last applied."""
    steps_done: int | None
    """How far the migration to `version` has come. None once it has finished."""


def check_server_version(agent: str) -> None:
    """Refuse a server, named as in `Neo4j/5.20.0`, that lacks the Cypher that we use."""
    if tuple(map(int, re.findall(r"\d+", agent.partition("/")[2]))) < (5, 26):
        raise KgError(f"The server is {agent}, and kg needs 5.26 or later. Upgrade it, or unset NEO4J_URI.")


def read_format(graph: Graph) -> Format | None:
    """None for a graph that kg has not used yet."""
    # Not in a managed transaction, whose retries would delay the news that the server is down.
    with graph.session(read_only=True) as session:
        result = session.run(cypher.query("graph/read_format"))
        rows = result.data()
        check_server_version(result.consume().server.agent)
    return Format(**rows[0]) if rows else None


@cache
def schema_hash() -> str:
    return hashlib.sha256("\n".join(cypher.schema()).encode()).hexdigest()


def apply_schema(graph: Graph, version_if_new: int) -> None:
    """Create the constraints and indexes that are missing."""
    statements = cypher.schema()
    graph.transact(lambda transaction: [transaction.run(statement).consume() for statement in statements])
    # A new index of a graph that is not empty takes a while to fill, and a query cannot use it before.
    graph.read(cypher.query("graph/await_indexes"), seconds=86_400)
    graph.write(cypher.query("graph/write_schema"), version=version_if_new, schema=schema_hash())


def record_progress(graph: Graph, version: int, steps_done: int | None) -> None:
    """Record how far the migration to `version` has come. None says that it has finished."""
    graph.write(cypher.query("graph/write_progress"), version=version, steps_done=steps_done)
