"""An event as the properties of its node, and back."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import UTC, datetime

from pydantic import TypeAdapter

from extract.text.folding import plain
from extract.values import Date, Place, Quantity, Value, Words
from kg.events.facets import facets_of
from kg.fusion.fusing import Decision, fuse
from kg.fusion.records import Event
from kg.fusion.summary import Summary
from kg.reports.rules import Rule, Rules
from kg.store.connection import Row

OWN_FIELDS: dict[str, type[Value]] = {
    **dict.fromkeys(("type", "domain", "country"), Words),
    **dict.fromkeys(("confidence", "articles", "sources"), Quantity),
    **dict.fromkeys(("first_date", "last_date"), Date),
}
"""What a condition may name beside the slots, with the kind of each."""
MINOR, URGENT = 1, 2
"""The `urgency` of an event that raises an alert only on request, and of one that always does."""
_EVENT = TypeAdapter(Event)
_COPIED = (
    *("id", "domain", "type", "title", "date", "first_date", "last_date", "countries", "confidence"),
    *("main", "current", "doubtful", "hidden", "ambiguous", "articles", "sources"),
)
# The linker sets these, so no slot may take their names.
_NOTES = (
    "updated",
    "minted",
    "news_block",
    "news_sequence",
    "block",
    "group",
    "report_count",
    "unconnected",
    "keywords",
    "shock_band",
    "shock_until",
    "shock_reach_km",
    "called_aftershock",
)


def _terms(
    event: Event, decisions: Mapping[str, Decision], slots: list[str]
) -> Iterator[tuple[str, float | str]]:
    """The pairs of a name and a value that conditions test. A slot hides an own field of its name."""
    for slot, decision in decisions.items():
        yield from ((slot.lower(), term) for one in decision.chosen for term in one.value.search_terms)
    own = [(name, getattr(event, name)) for name in OWN_FIELDS if name != "country"]
    for name, value in [*own, *(("country", code) for code in event.countries)]:
        if value is not None and name not in map(str.lower, slots):
            yield name, plain(value) if isinstance(value, str) else value


def _place_names(event: Event, decisions: Mapping[str, Decision]) -> list[str]:
    """The names that the filter by place tests. A town abroad that an article mentions is not among them."""
    chosen = (one.value for decision in decisions.values() for one in decision.chosen)
    names = [one.name for one in chosen if isinstance(one, Place) and one.country in (*event.countries, None)]
    return sorted({plain(name) for name in (*names, event.place and event.place.name) if name})


def _slot_properties(event: Event, rule: Rule) -> Iterator[tuple[str, object]]:
    for name, values in event.values.items():
        slot, best = rule.slots.get(name), values[0]
        if slot and slot.several:
            yield name, [value.label for value in values]
        elif isinstance(best.value, str | float) or (isinstance(best.value, int) and abs(best.value) < 2**63):
            yield name, best.value
        elif not (slot and slot.kind is Date):
            yield name, best.label


def _urgency(summary: Summary) -> int:
    """News always raises an alert. A catalogue alone does so for a recent event that is not minor."""
    records = [one.official for one in summary.statements.values() if one.official and one.current]
    if summary.current or not all(record.is_minor for record in records):
        return URGENT
    return MINOR if records else 0


def event_properties(event_id: str, summary: Summary, rules: Rules, *, ambiguous: bool = False) -> Row:
    """The fused values for users' own queries, the facets for filters, and the whole event as `record`."""
    event, decisions = fuse(event_id, summary, rules)
    event, rule, place = replace(event, ambiguous=ambiguous), rules[event.type], event.place
    slots = list(dict.fromkeys([*rule.slots, *decisions]))
    is_listed = bool(event.current or event.catalogue) and not (event.doubtful or event.hidden)
    node: Row = {name: getattr(event, name) for name in _COPIED}
    node |= {name: getattr(place, name, None) for name in ("country", "latitude", "longitude", "radius_km")}
    node |= {
        "place": place and place.name,
        "day": event.day or "",
        "listed": is_listed,
        "only": None if event.catalogue and event.articles else "catalogue" if event.catalogue else "news",
        "urgency": _urgency(summary) if is_listed else 0,
        "slots": slots,
        "record": _EVENT.dump_json(event).decode(),
    }
    node["facets"] = facets_of(node, _terms(event, decisions, slots), _place_names(event, decisions))
    for slot, value in _slot_properties(event, rule):
        node.setdefault(f"slot_{slot}" if slot in (*node, *_NOTES) and slot != "date" else slot, value)
    return node


def is_whole(row: Row) -> bool:
    """Whether a row has all its columns. A node that is deleted while it is read has null properties."""
    return None not in row.values()


def event_of(row: Row) -> Event:
    """The event of a node's `record` and `updated`."""
    updated = datetime.fromtimestamp(row["updated"] / 1000, UTC).isoformat(timespec="seconds")
    return replace(_EVENT.validate_json(row["record"]), updated=updated)
