"""Backing up and restoring the local graph."""

from collections.abc import Callable
from pathlib import Path

from neo4j.exceptions import Neo4jError

from cypher import query
from extract.errors import KgError
from kg.graph import connect, connect_as_stored, local_server
from kg.migrations import check_not_newer
from kg.services.dumps import trying_dump, write_dump
from kg.services.neo4j import LocalNeo4j


def _required_server() -> LocalNeo4j:
    if not (server := local_server()):
        raise KgError(
            "This works on the local graph only. Unset NEO4J_URI, or use neo4j-admin on that server."
        )
    return server


def back_up(file: Path) -> None:
    """Write the graph to `file` in the format that it has. A running server is stopped meanwhile."""
    server = _required_server()
    if not (server.files.exist() or server.files.is_being_replaced()):
        raise KgError(f"{server.settings.home} holds no graph. Check KG_HOME.")
    with server.locked():
        was_running = server.process() is not None
        # The last run may have crashed, and a dump needs a clean stop.
        connect_as_stored()[0].close()
        try:
            write_dump(server, file)
        finally:
            if was_running:
                server.start()


def _what_would_be_lost(server: LocalNeo4j) -> str | None:
    try:
        graph, stored = connect_as_stored()
        with graph:
            check_not_newer(stored)
            [content] = graph.read(query("graph/count_content"))
    except (KgError, Neo4jError):
        if not server.files.exist():
            raise
        return "a graph that cannot be opened now"  # which is when a backup is needed most
    return f"the graph and its {content['nodes']:,} node(s)" if content["nodes"] else None


def restore(file: Path, confirm: Callable[[str], None]) -> None:
    """Replace the graph with a backup, which is migrated if it is old.

    `confirm` is told what would be lost, if anything, and raises to refuse.
    """
    server = _required_server()
    if loss := _what_would_be_lost(server):
        confirm(loss)
    with server.locked():
        was_running = server.process() is not None
        try:
            with trying_dump(server, file):
                try:
                    connect().close()
                except (KgError, Neo4jError) as error:
                    problem = "The backup cannot be opened, and the graph is unchanged."
                    raise KgError(f"{problem} {error}") from error
        finally:
            if was_running:
                server.start()
