"""Reading many events."""

from collections.abc import Iterator
from typing import Any, Literal, LiteralString

from cypher import query
from extract.errors import InputError
from kg.events.filters import EventFilter
from kg.events.storing import OWN_FIELDS, event_of, is_whole
from kg.fusion.records import Event, Page
from kg.store.connection import Graph, Row

ALL = 2**62
EVERY_EVENT = EventFilter()


def _joined(*parts: str) -> LiteralString:
    return "".join(query(f"events/{name}") for name in parts)


def _in_order(wanted: EventFilter) -> tuple[str, str]:
    return "matching", "by_figure" if wanted.parameters()["filter"]["sort"] else "by_date"


def resolve_id(graph: Graph, prefix: str) -> str:
    """The one id that starts so. With none it returns the prefix, so that the caller finds no event."""
    ids: list[str] = [row["id"] for row in graph.read(query("events/with_prefix"), prefix=prefix.lower())]
    if len(ids) > 1:
        raise InputError(f"Several ids start with {prefix!r}, such as {', '.join(ids)}. Give more of it.")
    return ids[0] if ids and prefix else prefix


def slots_in_use(graph: Graph, event_type: str | None = None) -> list[str]:
    rows = graph.read(query("events/slots"))
    rows = list(filter(is_whole, rows))
    wanted = (row for row in rows if not event_type or row["type"].lower() == event_type.lower())
    return list(dict.fromkeys(slot for row in wanted for slot in row["slots"]))


def check_slots(graph: Graph, wanted: EventFilter) -> None:
    """Refuse an unknown slot. A condition on it would match nothing, which looks like a quiet day."""
    terms = wanted.parameters()["filter"]
    named = [condition["slot"] for condition in terms["conditions"]]
    if terms["sort"] not in (None, "changed", "distance"):
        named.append(terms["sort"])
    if named and (slots := slots_in_use(graph)):
        known = [*slots, *(name for name in OWN_FIELDS if name not in slots)]
        for slot in named:
            if slot not in map(str.lower, known):
                raise InputError(f"No event has a slot {slot!r}. There are: {', '.join(known)}.")


def list_events(graph: Graph, wanted: EventFilter = EVERY_EVENT, *, limit: int = 50, offset: int = 0) -> Page:
    """A page of events, the latest first unless the filter sorts them."""
    parameters = wanted.parameters()
    rows = graph.read(_joined(*_in_order(wanted), "list"), **parameters, limit=limit, offset=offset)
    total = offset + len(rows)
    if len(rows) == limit or (offset and not rows):
        total = graph.read(_joined("matching", "count"), **parameters)[0]["total"]
    if not total or wanted.sort:
        check_slots(graph, wanted)
    return Page(list(map(event_of, filter(is_whole, rows))), total)


def event_places(graph: Graph, wanted: EventFilter = EVERY_EVENT, limit: int = 2000) -> list[Event]:
    """The latest events that have a position."""
    rows = graph.read(
        _joined("matching", "by_date", "list"), **wanted.parameters(placed=True), limit=limit, offset=0
    )
    return list(map(event_of, filter(is_whole, rows)))


def event_counts(
    graph: Graph, wanted: EventFilter = EVERY_EVENT, by: Literal["day", "month", "year"] = "day"
) -> list[tuple[str, int]]:
    length = {"day": 10, "month": 7, "year": 4}[by]
    rows = graph.read(_joined("matching", "timeline"), **wanted.parameters(), length=length)
    return [(row["period"], row["events"]) for row in rows if is_whole(row)]


def event_types(graph: Graph, *, all: bool = False) -> dict[str, int]:
    """How many current events there are of each type or, with `all`, how many of any kind."""
    rows = graph.read(query("events/types"), all=all)
    return {row["type"]: row["events"] for row in rows if is_whole(row)}


def stream_events(
    graph: Graph,
    wanted: EventFilter,
    *narrowing: str,
    limit: int = ALL,
    reports: int = ALL,
    **parameters: Any,
) -> Iterator[tuple[Event, list[Row]]]:
    """Events in the filter's order, each with the articles that report it."""
    if wanted.sort:
        check_slots(graph, wanted)
    parameters |= wanted.parameters() | {"offset": 0, "limit": limit, "reports": reports}
    with graph.session(read_only=True) as session:
        for row in session.run(_joined(*narrowing, *_in_order(wanted), "export"), parameters):
            if is_whole(dict(row)):
                yield event_of(dict(row)), row["reports"]
