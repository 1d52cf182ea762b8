"""Telling a follower of each event once, and of its changes. What it has been told is kept in the graph."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, partial
from itertools import count

from cypher import query
from kg.alerts.changes import Change, Note, changes_of, fails, numbers_of
from kg.events import read_event
from kg.events.exports import as_record
from kg.events.filters import EventFilter
from kg.events.finding import Matches
from kg.events.listing import events_among
from kg.events.storing import MINOR, URGENT
from kg.fusion.records import Event
from kg.hashing import digest
from kg.reports.stored_rules import rules_in_force
from kg.store.connection import Graph, Row, Unavailable

_POLL_SECONDS = 1.0
_REPORTS = 20

Position = dict[str, int]
"""The number of a change in each block."""


@dataclass(frozen=True, slots=True)
class Alert:
    """An event with its first articles, and the `change` that is the reason, if any.

    `key` is the same whenever this alert is repeated: the event's id if it announces the event.
    """

    key: str
    event: Event
    reports: list[Row]
    change: Change | None = None

    def as_json(self) -> Row:
        record = as_record(self.event, self.reports)
        return record | {"change": asdict(self.change) | {"key": self.key}} if self.change else record


Announce = Callable[[Alert], None]


class Stopped(Exception):
    """The follower was asked to stop."""


@dataclass
class Follower:
    """A reader of alerts. It is known by its filter, `name` and `address`, so it resumes where it stopped."""

    graph: Graph
    wanted: EventFilter
    name: str = ""
    tell: Callable[[str], None] = lambda _: None
    changes: bool = False
    minor: bool = False
    address: str | None = field(default=None, repr=False)
    stopping: bool = False
    _settled: Position | None = None

    @cached_property
    def _filter(self) -> Row:
        terms = self.wanted.terms()
        terms["conditions"].sort(key=str)
        del terms["changed"], terms["sort"], terms["name_start"]
        # Filters that came later count only if they are used, so that an older follower keeps its key.
        later = ("all", "only", "urgency", "near", "period", "area")
        return {name: term for name, term in terms.items() if term or name not in later}

    @cached_property
    def _key(self) -> str:
        return digest(self._filter, f"{self.name} {self.address or ''}")

    def _positions(self) -> tuple[Position | None, Position]:
        """The changes that it has seen, or None on its first run, and those that have been made."""
        [row] = self.graph.read(query("alerts/follower"), key=self._key)
        made = {
            block: sequence for block, sequence in row["made"] if sequence is not None and block is not None
        }
        return row["seen"] and json.loads(row["seen"]), made

    def _write_position(self, position: Position) -> None:
        self.graph.write(query("alerts/write_follower"), key=self._key, seen=json.dumps(position))

    def _news(self, seen: Position | None, made: Position) -> Iterator[tuple[Event, list[Row], bool]]:
        """The events to look at, the oldest first, each with its articles and whether it matches.

        The last change seen is read again, since it may then have been only partly visible.
        """
        wanted = Matches.of(self.graph, replace(self.wanted, urgency=MINOR if self.minor else URGENT))
        if seen is None:
            ids = wanted.ids()[::-1]
        else:
            rows = self.graph.read(query("alerts/news"), seen=[[block, seen.get(block, 0)] for block in made])
            ids = [row["id"] for row in rows]
        matching = set()
        for event, reports in events_among(wanted, ids, reports=_REPORTS):
            matching.add(event.id)
            yield event, reports, True
        if self.changes and seen is not None:
            others = [one for one in ids if one not in matching]
            for event, reports in events_among(
                Matches.of(self.graph, EventFilter()), others, reports=_REPORTS
            ):
                yield event, reports, False

    def _write_notes(self, notes: dict[str, Note]) -> None:
        rows = [{"id": event_id, "note": note.model_dump_json()} for event_id, note in notes.items()]
        self.graph.write(query("alerts/write_alerts"), follower=self._key, rows=rows)

    def _changes(self, event: Event, note: Note, *, matches: bool) -> list[Change]:
        if not self.changes or note.numbers == numbers_of(event):
            return []
        detail, rule = read_event(self.graph, event.id), self.graph.snapshot(rules_in_force).get(event.type)
        # If it has changed again since it was read, the next poll finds that.
        if detail is None or rule is None or numbers_of(detail.event) != numbers_of(event):
            return []
        filtered = {condition["slot"] for condition in self._filter["conditions"]}
        return list(changes_of(detail, note, rule.toll, filtered, matches=matches))

    def _has_crossed(self, change: Change) -> bool:
        """Whether the figure before this one failed the filter. An event may have met it long before."""
        return change.reason == "crossed" and any(
            fails(change.old, one) for one in self._filter["conditions"] if one["slot"] == change.slot.lower()
        )

    def _alerts(self, event: Event, reports: list[Row], *, matches: bool) -> Iterator[tuple[Alert, Note]]:
        """What there is to tell of an event, each with what the follower then knows."""
        rows = self.graph.read(query("alerts/notes"), follower=self._key, id=event.id)
        if not rows:
            if matches:
                changes = self._changes(event, Note(matched=False), matches=True)
                crossing = next((one for one in changes if self._has_crossed(one)), None)
                yield Alert(event.id, event, reports, crossing), Note(numbers=numbers_of(event))
            return
        note = Note.of_merged([Note.model_validate_json(row["note"]) for row in rows])
        for change in self._changes(event, note, matches=matches):
            numbers = (numbers_of(event) if note.numbers is None else note.numbers) | {
                change.slot: change.new
            }
            note = Note(numbers=numbers, matched=matches, changes=note.changes + 1)
            key = f"{event.id}-{note.changes}-{digest(change.slot, change.old, change.new)[:8]}"
            yield Alert(key, event, reports, change), note

    def skip_existing(self) -> None:
        """Pass over what matches already. It does so only on its first run, so a restart loses nothing."""
        seen, made = self._positions()
        if seen is None:
            self._write_notes(
                {event.id: Note(numbers=numbers_of(event)) for event, *_ in self._news(None, made)}
            )
            self._write_position(made)

    def pause(self, seconds: float) -> None:
        """Wait. It is the only place where a follower stops, so it never does between telling and noting."""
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
        """Announce what is new. An alert is noted afterwards, so a crash may repeat one but loses none."""
        seen, made = self._positions()
        if seen == made == self._settled:
            return
        for event, reports, matches in self._news(seen, made):
            self.pause(0)
            for alert, note in self._alerts(event, reports, matches=matches):
                announce(alert)
                self._retry(partial(self._write_notes, {event.id: note}))
        self._write_position(made)
        self._settled = seen

    def follow(self, announce: Announce) -> None:
        """Poll until `stopping` is set, and wait out any outage of Neo4j."""
        with suppress(Stopped):
            while True:
                self._retry(partial(self.poll, announce))
                self.pause(_POLL_SECONDS)
