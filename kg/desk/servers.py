"""Keeping the local servers running under a desk."""

import time
from threading import Event, Thread
from typing import Self

from extract.errors import KgError
from kg.desk.processes import Tell
from kg.graph import connect
from kg.services import broker_url
from kg.services.neo4j import LocalNeo4j
from kg.services.server import LocalServer, Ports
from kg.services.valkey import LocalValkey
from kg.settings import load_settings

_LOOK_SECONDS = 0.5
_CHECK_SECONDS = 30


class Servers:
    """The servers of a desk. On leaving, it stops those that it started. The user's own are only checked."""

    def __init__(self, tell: Tell) -> None:
        settings = load_settings()
        self._tell = tell
        self._local: list[LocalServer] = [
            *([] if settings.broker_url else [LocalValkey(settings)]),
            *([] if settings.neo4j_uri else [LocalNeo4j(settings)]),
        ]
        self._started = [server for server in self._local if not server.process()]
        self._stopping = Event()
        self._keeper = Thread(target=self._keep_running, daemon=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        if self._keeper.is_alive():
            self._keeper.join()
        for server in self._started:
            if server.stop():
                self._tell("servers", f"Stopped {server.name}.")

    def start(self) -> None:
        """Return once both answer, and from then on start a local one again if it dies."""
        self._connect()
        if self._local:
            self._keeper.start()

    def ports(self) -> list[Ports]:
        """They change only if another program takes one while its server is down."""
        return [server.state().ports for server in self._local]

    @staticmethod
    def _connect() -> None:
        """Connecting starts a server that is down, and repairs a database that has stopped itself."""
        broker_url()
        connect().close()

    def _keep_running(self) -> None:
        checked = time.monotonic()
        while not self._stopping.wait(_LOOK_SECONDS):
            dead = [server.name for server in self._local if not server.process()]
            if not dead and time.monotonic() - checked < _CHECK_SECONDS:
                continue
            for name in dead:
                self._tell("servers", f"{name} has ended. Starting it again.")
            try:
                self._connect()
            except (KgError, OSError) as error:
                self._tell("servers", f"{error} Trying again in {_CHECK_SECONDS} s.")
                self._stopping.wait(_CHECK_SECONDS)
            checked = time.monotonic()
