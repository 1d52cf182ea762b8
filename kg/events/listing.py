"""Reading many events."""

from collections.abc import Iterator
from typing import Any, Literal, LiteralString

from cypher import query
from extract.errors import InputError
from extract.values import Date, Quantity, Time, Value, Words
from kg.events.filters import ConditionError, EventFilter
from kg.events.storing import OWN_FIELDS, event_of, is_whole
from kg.fusion.records import Event, Page
from kg.reports.stored_rules import rules_in_force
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


def slot_kinds(graph: Graph) -> dict[str, set[type[Value]]]:
    """The kinds of value in each slot of the rules in force, and in the event's own fields."""
    kinds: dict[str, set[type[Value]]] = {}
    for rule in graph.snapshot(rules_in_force).values():
        for name, slot in rule.slots.items():
            kinds.setdefault(name, set()).add(slot.kind)
    for name, kind in OWN_FIELDS.items():
        kinds.setdefault(name, set()).add(kind)
    return kinds


def _check_order(condition: Row, kinds: set[type[Value]]) -> None:
    """Refuse < or > where the slot's values have no order, or the given value is of another kind."""
    slot, is_clock = condition["slot"], ":" in condition["text"]
    fitting = {
        Quantity: (condition["number"] is not None, "numbers", "10"),
        Date: (condition["is_moment"] and not is_clock, "dates", "2031-03"),
        Time: (is_clock, "times", "18:40"),
    }
    ordered = [fitting[base] for base in fitting if any(issubclass(kind, base) for kind in kinds)]
    if not ordered:
        raise ConditionError(
            f"{slot} holds words, so {condition['operator']} cannot compare it. Use =, != or ~ (contains)."
        )
    if not any(fits for fits, _, _ in ordered):
        _, held, example = ordered[0]
        raise ConditionError(f"{slot} holds {held}. Write it like {slot}{condition['operator']}{example}.")


def check_slots(graph: Graph, wanted: EventFilter) -> None:
    """Refuse an unknown slot, or a comparison that means nothing. Its answer would look like a real one."""
    terms = wanted.parameters()["filter"]
    sorted_by = [] if terms["sort"] in (None, "changed", "distance") else [terms["sort"]]
    if not (named := [*(condition["slot"] for condition in terms["conditions"]), *sorted_by]):
        return
    kinds: dict[str, set[type[Value]]] = {}
    for name, some in slot_kinds(graph).items():
        kinds.setdefault(name.lower(), set()).update(some)
    # Only the events know their attributes, and reading those takes a pass over them all.
    if (others := [slot for slot in named if slot not in kinds]) and (slots := slots_in_use(graph)):
        known = [*slots, *(name for name in OWN_FIELDS if name not in slots)]
        for slot in others:
            if slot not in map(str.lower, known):
                raise ConditionError(f"No event has a slot {slot!r}.", f"There are: {', '.join(known)}.")
            kinds[slot] = {Words}
    for condition in terms["conditions"]:
        if condition["operator"][0] in "<>" and condition["slot"] in kinds:
            _check_order(condition, kinds[condition["slot"]])
    for slot in sorted_by:
        if slot in kinds and not any(issubclass(kind, Quantity) for kind in kinds[slot]):
            raise InputError(f"{slot} holds no numbers, so events cannot be sorted by it.")


def _rows(graph: Graph, wanted: EventFilter, limit: int, offset: int) -> list[Row]:
    return graph.read(_joined(*_in_order(wanted), "list"), **wanted.parameters(), limit=limit, offset=offset)


def page_of_events(graph: Graph, wanted: EventFilter, limit: int, offset: int) -> list[Event]:
    """The events of `list_events`, for a caller that checks the slots and counts the events itself."""
    return list(map(event_of, filter(is_whole, _rows(graph, wanted, limit, offset))))


def list_events(graph: Graph, wanted: EventFilter = EVERY_EVENT, *, limit: int = 50, offset: int = 0) -> Page:
    """A page of events, the latest first unless the filter sorts them."""
    check_slots(graph, wanted)
    rows = _rows(graph, wanted, limit, offset)
    total = offset + len(rows)
    if len(rows) == limit or (offset and not rows):
        total = graph.read(_joined("matching", "count"), **wanted.parameters())[0]["total"]
    return Page(list(map(event_of, filter(is_whole, rows))), total)


def event_counts(
    graph: Graph, wanted: EventFilter = EVERY_EVENT, by: Literal["day", "month", "year"] = "day"
) -> list[tuple[str, int]]:
    check_slots(graph, wanted)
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
    """Events in the filter's order, each with its articles. Call `check_slots` first, or follow anyway."""
    parameters |= wanted.parameters() | {"offset": 0, "limit": limit, "reports": reports}
    with graph.session(read_only=True) as session:
        for row in session.run(_joined(*narrowing, *_in_order(wanted), "export"), parameters):
            if is_whole(dict(row)):
                yield event_of(dict(row)), row["reports"]
