"""Neo4j's own dump and load, for the local server.

A dump passes through this process, so that neo4j-admin ends when this process is killed.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from extract.errors import KgError
from kg.services.graph_files import INCOMING, LIVE
from kg.services.neo4j import LocalNeo4j
from kg.services.progress import counting, tell
from kg.services.server import open_private

_PIECE = 2**20


def _copy(source: IO[bytes], target: IO[bytes], message: str, size: int | None = None) -> None:
    with counting(message, size, in_bytes=True) as advance:
        while piece := source.read(_PIECE):
            advance(target.write(piece))


def write_dump(server: LocalNeo4j, file: Path) -> None:
    """Write the graph to `file`, whole or not at all. Neo4j must be running, and is left stopped."""
    with server.locked(), server.draft_of(file) as draft:
        tell(f"Writing the backup {file}...")
        server.stop()
        try:
            with (
                open_private(draft) as output,
                server.admin("database", "dump", LIVE, "--to-stdout") as (_, dump),
            ):
                _copy(dump, output, "Written")
                output.flush()
                os.fsync(output.fileno())
        except OSError as error:
            raise KgError(f"The backup {file} could not be written: {error.strerror}.") from error
        draft.replace(file)


def _load(server: LocalNeo4j, file: Path) -> None:
    """Neo4j's load empties its target before it reads the file, so it gets a database of its own."""
    server.files.check_room()
    tell("Reading the backup...")
    try:
        with (
            file.open("rb") as dump,
            server.admin("database", "load", INCOMING, "--from-stdin") as (pipe, _),
            suppress(BrokenPipeError),  # It has given up, and its exit says why.
        ):
            _copy(dump, pipe, "Read", file.stat().st_size)
    except KgError as error:
        server.files.check_room()
        raise KgError(f"{file} is not a whole backup, and the graph is unchanged. {error}") from error


@contextmanager
def trying_dump(server: LocalNeo4j, file: Path) -> Iterator[None]:
    """Make `file` the graph, for this process alone until the block ends. An error takes it back."""
    with server.locked():
        try:
            _load(server, file)
            server.stop()
            server.files.begin_replacement()
            yield
            server.files.finish_replacement()
        finally:
            if server.files.is_being_replaced():
                server.stop()
                server.files.undo_replacement()
            server.files.remove_leftovers()
