"""Telling a follower of each event once. What it has been told is kept in the graph."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count

from cypher import query
from kg.events.filters import EventFilter
from kg.events.listing import stream_events
from kg.fusion.records import Event
from kg.hashing import digest
from kg.store.connection import Graph, Row, Unavailable

_POLL_SECONDS = 1.0
_REPORTS = 20

Announce = Callable[[Event, list[Row]], None]


class Stopped(Exception):
    pass


@dataclass
class Follower:
    """It is known by its filter and `name`, so the same command resumes where it stopped."""

    graph: Graph
    wanted: EventFilter
    name: str = ""
    tell: Callable[[str], None] = lambda _: None
    stopping: bool = False
    _settled: int | None = None

    @cached_property
    def _key(self) -> str:
        parameters = self.wanted.parameters()["filter"]
        parameters["conditions"].sort(key=str)
        return digest(parameters, self.name)

    def _position(self) -> Row:
        return self.graph.read(query("events/follower"), key=self._key)[0]

    def _news(self, seen: int | None) -> Iterator[tuple[Event, list[Row]]]:
        """The last change seen is read again, since it may then have been only partly visible."""
        terms: Row = {"follower": self._key, "sequence": seen or 0, "reports": _REPORTS}
        return reversed(list(stream_events(self.graph, self.wanted, "news", **terms)))

    def _told(self, ids: list[str]) -> None:
        self.graph.write(query("events/write_alerts"), follower=self._key, ids=ids)

    def skip_existing(self) -> None:
        """On its first run only, so that a restart still tells of what happened meanwhile."""
        position = self._position()
        if position["seen"] is None:
            self._told([event.id for event, _ in self._news(None)])
            self.graph.write(query("events/write_follower"), key=self._key, sequence=position["made"])

    def pause(self, seconds: float) -> None:
        """The only place where a follower stops, so that it never stops between telling and noting."""
        until = time.monotonic() + seconds
        while not self.stopping and (left := until - time.monotonic()) > 0:
            time.sleep(min(left, 0.1))
        if self.stopping:
            raise Stopped

    def _retry(self, step: Callable[[], None]) -> None:
        for attempt in count():
            try:
                step()
            except Unavailable as error:
                if not attempt:
                    self.tell(f"{error} Still following.")
                self.pause(_POLL_SECONDS)
            else:
                return

    def poll(self, announce: Announce) -> None:
        """An event is noted after it is announced, so a crash between the two repeats it and loses none."""
        position = self._position()
        if position["seen"] == position["made"] == self._settled:
            return
        for event, reports in self._news(position["seen"]):
            self.pause(0)
            # A slow webhook leaves time for it to be merged into one that was announced.
            if not self.graph.read(query("events/alerted"), follower=self._key, id=event.id):
                announce(event, reports)
                self._retry(partial(self._told, [event.id]))
        self.graph.write(query("events/write_follower"), key=self._key, sequence=position["made"])
        self._settled = position["seen"]

    def follow(self, announce: Announce) -> None:
        """Poll until `stopping` is set, and wait out any outage of Neo4j."""
        with suppress(Stopped):
            while True:
                self._retry(partial(self.poll, announce))
                self.pause(_POLL_SECONDS)
