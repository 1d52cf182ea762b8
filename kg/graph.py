"""Opening the graph: starting the local server, and bringing an older graph to today's format."""

import time
from contextlib import AbstractContextManager, ExitStack, nullcontext

from extract.errors import KgError
from kg import migrations
from kg.services.addresses import neo4j_login
from kg.services.dumps import write_dump
from kg.services.errors import DatabaseFailed, Unavailable
from kg.services.neo4j import LocalNeo4j
from kg.settings import load_settings
from kg.store.connection import Graph
from kg.store.format import Format, apply_schema, read_format, schema_hash


def local_server() -> LocalNeo4j | None:
    """None if the graph is on a server of the user's own."""
    settings = load_settings()
    return None if settings.neo4j_uri else LocalNeo4j(settings)


def _locked(server: LocalNeo4j | None) -> AbstractContextManager[None]:
    return server.locked() if server else nullcontext()


def _open() -> tuple[Graph, Format | None]:
    with ExitStack() as on_error:
        graph = on_error.enter_context(Graph(neo4j_login()))
        stored = read_format(graph)
        on_error.pop_all()
    return graph, stored


def connect_as_stored() -> tuple[Graph, Format | None]:
    """Open the graph without migrating it. A local database that has failed is repaired and restarted."""
    if not (server := local_server()):
        return _open()
    with server.locked():
        try:
            try:
                return _open()
            except DatabaseFailed:
                server.restart_after_failure()
            return _open()
        except DatabaseFailed as error:
            raise KgError(server.why_the_database_failed()) from error
        except Unavailable as error:
            if error.__cause__ is None:
                raise
            # The driver's errors advise `kg up`, which is what has just been tried.
            advice = f"Try again, or run `kg down` first. See {server.log}."
            raise Unavailable(f"Neo4j is running, but does not answer. {advice}") from error


def _back_up_before_migration(server: LocalNeo4j, version: int) -> None:
    folder = server.settings.home / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    server.files.check_room()
    write_dump(server, folder / f"format-{version}-{time.strftime('%Y%m%d-%H%M%S')}.dump")


def connect() -> Graph:
    """Open the graph in today's format, with its schema in place. Starts the local server if need be."""
    server = local_server()
    with _locked(server), ExitStack() as on_error:
        graph, stored = connect_as_stored()
        on_error.enter_context(graph)
        migrations.check_not_newer(stored)
        if stored and stored.steps_done is None and migrations.needs_migration(stored):
            migrations.check_no_workers(graph, stored)
            # A graph that is being restored has its backup already.
            if server and not server.files.is_being_replaced():
                graph.close()
                _back_up_before_migration(server, stored.version)
                graph = on_error.enter_context(connect_as_stored()[0])
        if not stored or stored.schema != schema_hash():
            apply_schema(graph, migrations.current_format())
        if stored and migrations.needs_migration(stored):
            migrations.migrate(graph)
        on_error.pop_all()
    return graph
