"""Reading many events."""

from collections.abc import Iterator, Sequence
from typing import Any

from cypher import query
from extract.errors import InputError
from extract.values import Date, Quantity, Time, Value, Words
from kg.events.facets import Clause, Range, lucene_query, own, slots_facet
from kg.events.filters import ConditionError, EventFilter
from kg.events.finding import ALL as ALL
from kg.events.finding import FEW, Matches
from kg.events.storing import OWN_FIELDS, event_of, is_whole
from kg.fusion.records import Event, Page
from kg.reports.stored_rules import rules_in_force
from kg.store.chunks import chunks
from kg.store.connection import Graph, Row

_BATCH = 500
EVERY_EVENT = EventFilter()


def resolve_id(graph: Graph, prefix: str) -> str:
    """The one id that starts so. With none it returns the prefix, so that the caller finds no event."""
    ids: list[str] = [row["id"] for row in graph.read(query("events/with_prefix"), prefix=prefix.lower())]
    if len(ids) > 1:
        raise InputError(f"Several ids start with {prefix!r}, such as {', '.join(ids)}. Give more of it.")
    return ids[0] if ids and prefix else prefix


def slots_in_use(graph: Graph, event_type: str | None = None) -> list[str]:
    """Each round looks at a few events whose slots differ from all that have been seen."""
    of_type = [Clause([Range(own("type", event_type.lower()))])] if event_type else []
    seen: set[tuple[str, tuple[str, ...]]] = set()
    while True:
        others = Clause([Range(slots_facet(*pair)) for pair in seen], negated=True)
        # Lucene takes only so many clauses, so with too many kinds the last round reads all that are left.
        limit = FEW if len(seen) < FEW else 2**31 - 1
        rows = graph.read(query("events/slots"), lucene=lucene_query([*of_type, others]), limit=limit)
        new = {(row["type"], tuple(row["slots"])) for row in filter(is_whole, rows)} - seen
        seen |= new
        if not new or sum(row["events"] for row in rows) < limit:
            fullest_first = sorted(seen, key=lambda pair: (pair[0], -len(pair[1]), pair[1]))
            return list(dict.fromkeys(slot for _, slots in fullest_first for slot in slots))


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
    terms = wanted.terms()
    sorted_by = [] if terms["sort"] in (None, "changed", "distance") else [terms["sort"]]
    if not (named := [*(condition["slot"] for condition in terms["conditions"]), *sorted_by]):
        return
    kinds: dict[str, set[type[Value]]] = {}
    for name, some in slot_kinds(graph).items():
        kinds.setdefault(name.lower(), set()).update(some)
    # Only the events know their attributes.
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


def _read(matches: Matches, ids: Sequence[str], query_name: str, **parameters: Any) -> Iterator[Row]:
    """Those of these events that pass the filter, in this order. Few are in memory at a time."""
    for some in chunks(ids, _BATCH):
        rows = {row["id"]: row for row in matches.read("with_ids", query_name, ids=some, **parameters)}
        yield from (rows[one] for one in some if one in rows and is_whole(rows[one]))


def read_events(matches: Matches, ids: Sequence[str]) -> list[Event]:
    return list(map(event_of, _read(matches, ids, "list")))


def list_events(graph: Graph, wanted: EventFilter = EVERY_EVENT, *, limit: int = 50, offset: int = 0) -> Page:
    """A page of events, the latest first unless the filter sorts them."""
    check_slots(graph, wanted)
    matches = Matches.of(graph, wanted)
    return Page(read_events(matches, matches.ids(limit, offset)), matches.count())


def events_among(
    matches: Matches, ids: Sequence[str], *, reports: int = ALL, first_link: bool = False
) -> Iterator[tuple[Event, list[Row]]]:
    """Those of these events that pass the filter, in this order, each with its first `reports` articles.

    With `first_link`, each has only its first article that has an address, as a flat row needs.
    """
    rows = _read(matches, ids, "export", reports=1 if first_link else reports, linked=first_link)
    return ((event_of(row), row["reports"]) for row in rows)


def stream_events(
    graph: Graph, wanted: EventFilter, *, limit: int = ALL
) -> Iterator[tuple[Event, list[Row]]]:
    """Events in the filter's order, each with its `first_link`. Call `check_slots` first."""
    matches = Matches.of(graph, wanted)
    return events_among(matches, matches.ids(limit), first_link=True)
