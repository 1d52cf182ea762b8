"""Making, listing and undoing analysts' corrections. Each is a report, anchored on articles and records."""

import getpass
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Self

from cypher import query
from extract.errors import InputError, KgError
from extract.values import Context, Place, Value, Words
from kg.events.linker import link
from kg.events.listing import resolve_id
from kg.fusion.fusing import shown_correction
from kg.hashing import digest
from kg.linking.corrections import anchor_of
from kg.reports.authorities import Action, Instruction
from kg.reports.report import Report, quoted_values
from kg.reports.rules import Rule, families
from kg.reports.stored_rules import rules_in_force
from kg.reports.templates import report_properties
from kg.store.connection import Graph, Row

_ANCHORS = 7


@dataclass(frozen=True)
class _Event:
    """An event as it stands. `names` gives the key, id and address of each report's article or record."""

    id: str
    type: str
    reports: list[Report]
    names: Sequence[Sequence[str | None]]
    time: str | None

    @classmethod
    def read(cls, graph: Graph, event_id: str) -> Self:
        link(graph)
        event_id = resolve_id(graph, event_id)
        [row] = graph.read(query("corrections/members"), id=event_id) or [{"members": []}]
        every = [(Report.model_validate_json(member["record"]), member["names"]) for member in row["members"]]
        members = [(report, names) for report, names in every if not report.correction]
        if not members:
            raise KgError(f"No event has the id {event_id!r}. `kg events --all` lists them.")
        names = [[*names, *((r.official.id, r.official.url) if r.official else ())] for r, names in members]
        time = max((report.time for report, _ in every if report.time), default=None)
        return cls(row["id"], row["type"], [report for report, _ in members], names, time)

    def best_reports(self) -> list[Report]:
        """Some reports, from its whole course, that are the likeliest to stay with it."""
        best = [report for report in self.reports if report.main or report.official] or self.reports
        return best[:: -(-len(best) // _ANCHORS)]


def _store(
    graph: Graph,
    events: Sequence[_Event],
    action: Action,
    what: str,
    anchored: Sequence[Sequence[Report]],
    author: tuple[str | None, str | None],
    values: Sequence[tuple[str, Value]] = (),
) -> str:
    (who, note), now = author, datetime.now(UTC)
    # Its key sorts after every article's, and by when it was made.
    source = f"~{round(now.timestamp() * 1e6):015x}"
    correction = Instruction(
        id=digest(source, events[0].id)[:8],
        action=action,
        what=what,
        who=who or getpass.getuser(),
        when=now.isoformat(timespec="seconds"),
        note=note or None,
        anchors=tuple(tuple(map(anchor_of, reports)) for reports in anchored),
    )
    statement, quoted = quoted_values(f"Set by {correction.who}", values)
    report = Report(
        source=source,
        origin=source,
        domain="corrections",
        type=events[0].type,
        # It stands after the last report that the analyst could have seen.
        time=max(filter(None, (event.time for event in events)), default=None),
        main=False,
        current=action == "set",
        confidence=1,
        values=quoted,
        statement=f"{statement}. {note or ''}".strip(),
        correction=correction,
    )
    graph.write(query("corrections/write"), report=report_properties(report, is_news=action == "set"))
    link(graph)
    return correction.id


def _parsed(name: str, written: str, rule: Rule) -> Iterator[tuple[str, Value]]:
    slot = next((slot for slot in rule.slots if slot.lower() == name.strip().lower()), None)
    if slot is None:
        raise InputError(f"This event has no slot {name!r}. It has: {', '.join(rule.slots)}.")
    kind = rule.slots[slot].kind
    for text in map(str.strip, written.split(";") if rule.slots[slot].several else [written]):
        # "Paris, Texas" is one place, and what follows its name says which.
        end = len(text.partition(",")[0].rstrip()) if kind is Place else len(text)
        value = (
            kind.read(0, end, Context(text, "en", places=[(0, end)] if kind is Place else ()))
            if text
            else kind()
        )
        is_understood = (
            value.position if isinstance(value, Place) else value.is_known or value.number is not None
        )
        if text and not (is_understood or kind is Words):
            raise InputError(f"{text!r} is no {kind.kind} that kg knows, so {slot} stays as it is.")
        yield slot, value


def set_values(
    graph: Graph,
    event_id: str,
    values: Mapping[str, object],
    *,
    who: str | None = None,
    note: str | None = None,
) -> str:
    """Set some slots of an event, and return the correction's id. An empty value or None empties a slot."""
    if not values:
        raise InputError("Give a slot and its value, such as deaths=251.")
    event = _Event.read(graph, event_id)
    rule = graph.snapshot(rules_in_force)[event.type]
    parsed = [
        pair
        for name, value in values.items()
        for pair in _parsed(name, "" if value is None else str(value), rule)
    ]
    what = ", ".join(f"{slot}={value.label}" for slot, value in parsed)
    return _store(graph, [event], "set", what, [event.best_reports()], (who, note), parsed)


def merge_events(
    graph: Graph, first: str, second: str, *, who: str | None = None, note: str | None = None
) -> str:
    """Make two events one, and return the correction's id."""
    events = [_Event.read(graph, event_id) for event_id in (first, second)]
    if events[0].id == events[1].id:
        raise InputError(f"{first} and {second} are one event already.")
    types = {event.type for event in events}
    if not any(types.issubset(family) for family in families(graph.snapshot(rules_in_force))):
        raise InputError(
            f"{' and '.join(sorted(types))} cannot be one event, since neither `causes` the other."
        )
    agencies = [{r.official.agency for r in event.reports if r.official} for event in events]
    if both := agencies[0] & agencies[1]:
        raise InputError(
            f"{min(both)} has a record of each, so they are two events. Split one record off first."
        )
    what = " and ".join(event.id for event in events)
    return _store(graph, events, "merge", what, [event.best_reports() for event in events], (who, note))


def split_event(
    graph: Graph, event_id: str, articles: Sequence[str], *, who: str | None = None, note: str | None = None
) -> str:
    """Make some of an event's articles or records into a new event, and return the correction's id."""
    event = _Event.read(graph, event_id)
    sources = set()
    for name in articles:
        found = {
            report.source for report, names in zip(event.reports, event.names, strict=True) if name in names
        }
        if len(found) != 1:
            remedy = (
                f"Give a key: {', '.join(sorted(found))}" if found else f"`kg events {event.id}` shows them"
            )
            raise InputError(
                f"{len(found)} articles of this event have the id, URL or key {name!r}. {remedy}."
            )
        sources |= found
    leaving = [report for report in event.reports if report.source in sources]
    if len(leaving) in (0, len(event.reports)):
        raise InputError("Name some of the event's articles, but not all.")
    return _store(graph, [event], "split", f"{', '.join(articles)} from {event.id}", [leaving], (who, note))


def hide_event(graph: Graph, event_id: str, *, who: str | None = None, note: str | None = None) -> str:
    """Keep an event out of lists and alerts, and return the correction's id."""
    event = _Event.read(graph, event_id)
    return _store(graph, [event], "hide", event.id, [event.best_reports()], (who, note))


def list_corrections(graph: Graph) -> list[Row]:
    """Each correction, the oldest first, with the `event` that it now concerns, or None if that has gone."""
    rows = (
        (Report.model_validate_json(row["record"]), row["event"])
        for row in graph.read(query("corrections/list"))
    )
    return [asdict(shown_correction(r.correction)) | {"event": event} for r, event in rows if r.correction]


def undo_correction(graph: Graph, correction_id: str) -> None:
    """Leave the events as they would have been without a correction."""
    if not graph.write(query("corrections/withdraw"), id=correction_id):
        raise KgError(f"No correction has the id {correction_id!r}. `kg correct list` lists them.")
    link(graph)
