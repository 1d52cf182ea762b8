"""Neo4j's own dump and load, for the local server. Both need it stopped."""

import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from neo4j.exceptions import Neo4jError

from cypher import query
from extract.errors import KgError
from kg.services.neo4j import LocalNeo4j
from kg.services.progress import waiting
from kg.settings import load_settings
from kg.store.connection import connect

_LIVE, _INCOMING, _OUTGOING = "neo4j", "incoming", "outgoing"


def _local_server() -> LocalNeo4j:
    settings = load_settings()
    if settings.neo4j_uri:
        raise KgError(
            "This works on the local graph only. Unset NEO4J_URI, or use neo4j-admin on that server."
        )
    return LocalNeo4j(settings)


def _store(server: LocalNeo4j, name: str) -> list[Path]:
    return [server.folder / "data" / part / name for part in ("databases", "transactions")]


def _discard(server: LocalNeo4j, name: str) -> None:
    for folder in _store(server, name):
        shutil.rmtree(folder, ignore_errors=True)


def _rename(server: LocalNeo4j, old: str, new: str) -> None:
    for source, target in zip(_store(server, old), _store(server, new), strict=True):
        source.rename(target)


def back_up(file: Path) -> None:
    """Write the graph to `file`, whole or not at all. A running server is stopped meanwhile."""
    server = _local_server()
    if not _store(server, _LIVE)[0].exists():
        raise KgError(f"{server.settings.home} holds no graph. Check KG_HOME.")
    with server.locked(), TemporaryDirectory(prefix=".backup-", dir=file.absolute().parent) as draft:
        was_running = server.process() is not None
        server.start()  # The last run may have crashed, and a dump needs a clean stop.
        server.stop()
        try:
            with waiting("Writing the backup"):
                server.admin("database", "dump", _LIVE, f"--to-path={draft}")
            dump = Path(draft, f"{_LIVE}.dump")
            dump.chmod(0o600)
            dump.replace(file)
        finally:
            if was_running:
                server.start()


def _load(server: LocalNeo4j, file: Path) -> None:
    with TemporaryDirectory(dir=server.folder) as folder, waiting("Reading the backup"):
        Path(folder, f"{_INCOMING}.dump").symlink_to(file.absolute())
        try:
            server.admin("database", "load", _INCOMING, f"--from-path={folder}")
        except KgError as error:
            raise KgError(f"{file} is not a whole backup, and the graph is unchanged. {error}") from error


def _at_stake(server: LocalNeo4j) -> str | None:
    try:
        with connect() as graph:
            [content] = graph.read(query("graph/count_content"))
    except (KgError, Neo4jError):
        if not all(folder.exists() for folder in _store(server, _LIVE)):
            raise
        return "a graph that cannot be opened now"  # which is when a backup is needed most
    return f"the graph and its {content['nodes']:,} node(s)" if content["nodes"] else None


def restore(file: Path, confirm: Callable[[str], None]) -> None:
    """Replace the graph. `confirm` hears what would be lost, if anything, and raises to refuse."""
    server = _local_server()
    if loss := _at_stake(server):
        confirm(loss)
    with server.locked():
        # Neo4j's load empties its target before it reads the file, so it gets a store of its own.
        _discard(server, _INCOMING)
        try:
            _load(server, file)
            server.stop()
            _discard(server, _OUTGOING)
            _rename(server, _LIVE, _OUTGOING)
            _rename(server, _INCOMING, _LIVE)
        finally:
            _discard(server, _INCOMING)
    try:
        connect().close()
    except KgError as error:
        with server.locked():
            server.stop()
            _discard(server, _LIVE)
            _rename(server, _OUTGOING, _LIVE)
            server.start()
        raise KgError(f"The backup cannot be opened, and the graph is unchanged. {error}") from error
    _discard(server, _OUTGOING)
