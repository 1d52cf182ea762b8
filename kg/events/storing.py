"""An event as the properties of its node, and back."""

import json
from dataclasses import replace
from datetime import UTC, datetime

from pydantic import TypeAdapter

from extract.text.folding import plain
from extract.values import KINDS, Date, Place
from kg.fusion.fusing import fuse
from kg.fusion.records import Event
from kg.fusion.summary import Summary
from kg.store.connection import Row

OWN_FIELDS = ("type", "domain", "country", "confidence", "articles", "sources")
"""What a condition may name beside the slots."""
_EVENT = TypeAdapter(Event)
# Set by the query that writes the node.
_STAMPS = ("ambiguous", "updated", "sequence")


def event_row(event_id: str, summary: Summary) -> Row:
    event, terms = fuse(event_id, summary)
    slots, place = summary.slots, event.place
    own: dict[str, float | str] = {"type": plain(event.type), "domain": plain(event.domain)}
    own |= {"confidence": event.confidence, "articles": event.articles, "sources": event.sources}
    own |= {"country": place.country.lower()} if place and place.country else {}
    shadowed = {slot.lower() for slot in slots}
    tests = [(slot.lower(), value) for slot, value in terms] + [
        p for p in own.items() if p[0] not in shadowed
    ]
    numbers = [(slot, float(value)) for slot, value in tests if not isinstance(value, str)]
    node: Row = {
        name: getattr(event, name)
        for name in ("id", "domain", "type", "title", "date", "confidence", "main", "articles", "sources")
    }
    node |= {name: getattr(place, name, None) for name in ("country", "latitude", "longitude")}
    node |= {
        "place": place and place.name,
        "day": event.day or "",
        "current": summary.current,
        "slots": list(slots),
        "places": sorted({str(value) for slot, value in terms if KINDS[slots[slot].kind] is Place}),
        "terms": [f"{slot}={value}" for slot, value in tests if isinstance(value, str)],
        "numbered": [slot for slot, _ in numbers],
        "numbers": [value for _, value in numbers],
        "record": _EVENT.dump_json(event).decode(),
    }
    for slot, found in event.values.items():
        best = found[0]
        is_plain = isinstance(best.value, str | float) or (
            isinstance(best.value, int) and abs(best.value) < 2**63
        )
        single = best.value if is_plain else best.label if KINDS[slots[slot].kind] is not Date else None
        name = f"slot_{slot}" if slot in (*node, *_STAMPS) and slot != "date" else slot
        node.setdefault(name, [value.label for value in found] if slots[slot].several else single)
    return {
        "id": event_id,
        "event": node,
        "summary": json.dumps(
            summary.model_dump(mode="json", exclude_defaults=True), sort_keys=True, separators=(",", ":")
        ),
    }


def is_whole(row: Row) -> bool:
    """A node that is deleted while it is read comes back with null properties."""
    return None not in row.values()


def event_of(row: Row) -> Event:
    """From the node's `record`, `ambiguous` and `updated`."""
    updated = datetime.fromtimestamp(row["updated"] / 1000, UTC).isoformat(timespec="seconds")
    return replace(_EVENT.validate_json(row["record"]), ambiguous=row["ambiguous"], updated=updated)
