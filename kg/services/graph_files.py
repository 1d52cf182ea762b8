"""The local graph's files, and replacing them so that an interruption at any point can be undone."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from kg.services.disk import check_room_to_write
from kg.services.errors import Unavailable
from kg.services.server import write_private

LIVE, INCOMING, _PREVIOUS = "neo4j", "incoming", "previous"


class GraphFiles:
    """Neo4j keeps a database in two folders, which no single rename can replace.

    So a marker file stands for as long as a replacement is unfinished, and deleting it is what finishes one.
    Only the holder of the server's lock may change the files.
    """

    def __init__(self, server_folder: Path) -> None:
        self._data = server_folder / "data"
        self._marker = server_folder / "restoring"
        self.logs = self._data / "transactions" / LIVE

    def _folders(self, database: str) -> list[Path]:
        return [self._data / part / database for part in ("databases", "transactions")]

    def exist(self) -> bool:
        return self._folders(LIVE)[0].exists()

    def is_being_replaced(self) -> bool:
        return self._marker.exists()

    def check_usable(self) -> None:
        """Keep other processes out of a restored graph that may yet be migrated, or taken back."""
        with suppress(FileNotFoundError):
            if self._marker.read_text(encoding="utf-8") != str(os.getpid()):
                raise Unavailable("The graph is being restored. If that was interrupted, run `kg up`.")

    def check_room(self) -> None:
        """What the logs hold may still have to be written to the database's own files."""
        pending = 0
        with suppress(FileNotFoundError):  # Neo4j deletes old logs at any time.
            pending = sum(file.stat().st_size for file in self.logs.iterdir())
        check_room_to_write(self._data, pending)

    def begin_replacement(self) -> None:
        """Put the incoming database in place of the live one, which is kept. Neo4j must be stopped."""
        write_private(self._marker, str(os.getpid()))
        for live, incoming, previous in zip(*map(self._folders, (LIVE, INCOMING, _PREVIOUS)), strict=True):
            live.mkdir(exist_ok=True)  # A damaged graph may lack one.
            live.rename(previous)
            incoming.rename(live)

    def finish_replacement(self) -> None:
        self._marker.unlink()
        self.remove_leftovers()

    def undo_replacement(self) -> None:
        """Put the previous database back. Neo4j must be stopped. If interrupted, this can run again."""
        for live, previous in zip(self._folders(LIVE), self._folders(_PREVIOUS), strict=True):
            if previous.exists():
                shutil.rmtree(live, ignore_errors=True)
                previous.rename(live)
        self._marker.unlink()
        self.remove_leftovers()

    def remove_leftovers(self) -> None:
        for folder in (*self._folders(INCOMING), *self._folders(_PREVIOUS)):
            shutil.rmtree(folder, ignore_errors=True)
