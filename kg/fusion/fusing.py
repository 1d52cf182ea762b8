"""From an event's tally to its values: one answer for each slot, and the disagreement beside it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import JsonValue

from extract.text.folding import plain
from kg.events.records import Event, Place, Value
from kg.fusion.tally import UNDATED, Claim, Tally, columns_of
from kg.reports.accounts import Column

_SHOWN = 10
_LARGEST = 1e300
# A slot that takes several values keeps those with this share of the best one's sources.
_SHARE = 0.2
_PRECISIONS = ("country", "region", "town")
_DAY = len("2031-03-04")


@dataclass(frozen=True, slots=True)
class Entry:
    key: str
    claim: Claim
    value: Value

    @property
    def number(self) -> float | None:
        """What a comparison takes it for: "hundreds" is 100."""
        candidates = (self.value.value, *map(self.value.details.get, ("minimum", "order")))
        return next((float(min(n, _LARGEST)) for n in candidates if isinstance(n, int | float)), None)

    @property
    def last_given(self) -> str:
        return max((time for time in self.claim["votes"].values() if time != UNDATED), default="")


def label(value: JsonValue, details: Mapping[str, Any], text: str, unit: str | None = None) -> str:
    if value is None:
        return " ".join(text.split())
    if isinstance(value, dict):
        return str(value.get("name") or f"{value['latitude']}, {value['longitude']}")
    unit = unit or details.get("zone")
    return " ".join(str(part) for part in (details.get("qualifier"), value, unit) if part is not None)


def _entry(key: str, claim: Claim, column: Column) -> Entry:
    value, details, text = json.loads(claim["reading"][2])
    sources = len(claim["votes"]) + sum(origin not in claim["votes"] for origin in claim["mentions"])
    words = label(value, details, text, "km" if column.normaliser == "length" else None)
    return Entry(key, claim, Value(value, words, sources, claim["confidence"], details))


def _latest(entries: Sequence[Entry]) -> Entry:
    """Reports that give only a day cannot be ordered within it, and there the highest figure wins."""
    voted = [entry for entry in entries if entry.claim["votes"]] or entries
    timed = [(entry.last_given, entry) for entry in [e for e in voted if e.value.value is not None] or voted]
    last = max(time for time, _ in timed)
    return max((entry for time, entry in timed if time in (last, last[:_DAY])), key=lambda e: e.number or 0)


def _agrees(entry: Entry, best: Entry, column: Column) -> bool:
    """The same said less exactly, or on another clock, is no rival."""
    ours, theirs = entry.value, best.value
    if column.normaliser == "date":
        return ours.value is None or str(theirs.value).startswith(str(ours.value))
    instant = str(theirs.details.get("utc", ""))
    on_other_clock = bool(instant) and (ours.details.get("utc") == instant or ours.value == instant[11:16])
    return column.normaliser == "time" and (ours.value == theirs.value or on_other_clock)


def decide(claims: Mapping[str, Claim], column: Column) -> tuple[list[Entry], list[Entry]]:
    """A slot's chosen values and their rivals, both best first."""

    def standing(entry: Entry) -> tuple[object, ...]:
        value = entry.value
        exactness = len(str(value.value)) if column.normaliser == "date" else 0
        votes = len(entry.claim["votes"])
        return (
            not votes,
            value.value is None,
            -exactness,
            -votes,
            -value.sources,
            -value.confidence,
            entry.key,
        )

    entries = sorted((_entry(*pair, column) for pair in claims.items()), key=standing)
    if column.several and not column.latest:
        least = _SHARE * entries[0].value.sources
        return [e for e in entries if e.value.sources >= least], [
            e for e in entries if e.value.sources < least
        ]
    best = _latest(entries) if column.latest else entries[0]
    return [best], [entry for entry in entries if entry is not best and not _agrees(entry, best, column)]


def _place(named: Sequence[Value], positions: Sequence[Value]) -> Place | None:
    """The finest place in the country that most sources give; coordinates, if any, fix its position."""
    places: list[dict[str, Any]] = [
        {"country": None, **value.value, **value.details, "sources": value.sources}
        for value in named
        if isinstance(value.value, dict)
    ]
    country = next((place["country"] for place in places if place["country"]), None)

    def fineness(place: dict[str, Any]) -> tuple[object, ...]:
        precision = _PRECISIONS.index(place["precision"]) if place.get("precision") in _PRECISIONS else 1
        # "10 km south of" marks the event itself, and the nearest town is the surest.
        nearness = -place["offset"]["km"] if "anchor" in place else -1e9
        return (
            place["latitude"] is not None,
            precision,
            nearness,
            -place.get("radius_km", 0),
            place["sources"],
        )

    best = max((place for place in places if place["country"] in (country, None)), key=fineness, default={})
    if positions and isinstance(position := positions[0].value, dict):
        best = best | position | {"precision": "coordinates", "radius_km": None, "anchor": None}
    if not best:
        return None
    unplaced = None if "anchor" in best else best.get("offset", {}).get("km")
    radius = best.get("radius_km") or unplaced
    return Place(
        best.get("name"), country, best["latitude"], best["longitude"], best.get("precision"), radius
    )


def _title(
    kind: str, values: Mapping[str, list[Value]], columns: Mapping[str, Column], place: Place | None
) -> str:
    """The type, with what the rule knows the event by: "Earthquake, magnitude 5.1, Lorca"."""
    parts = [
        found[0].label if columns[slot].normaliser == "text" else f"{slot} {found[0].label}"
        for slot, found in values.items()
        if columns[slot].names and columns[slot].normaliser in ("text", "number", "count", "length")
    ]
    parts += [place.name] if place and place.name else []
    others = [found[0].label for slot, found in values.items() if columns[slot].normaliser == "text"]
    return ", ".join([kind, *(parts or others[:1])])


def _terms(slot: str, entries: Sequence[Entry], column: Column) -> Iterator[tuple[str, float | str]]:
    for entry in entries:
        value = entry.value.value
        if (number := entry.number) is not None:
            yield slot, number
        elif isinstance(value, dict):
            yield from ((slot, plain(str(value[part]))) for part in ("name", "country") if value.get(part))
        elif value is not None or column.normaliser == "text":
            yield slot, plain(entry.value.label if value is None else str(value))


def fuse(event_id: str, tally: Tally) -> tuple[Event, list[tuple[str, float | str]]]:
    """The event, less what only the graph knows, and the (slot, value) pairs that filters test."""
    columns = columns_of(tally)
    decided = {s: decide(tally["slots"][s], column) for s, column in columns.items() if s in tally["slots"]}
    values = {slot: [entry.value for entry in chosen[:_SHOWN]] for slot, (chosen, _) in decided.items()}

    def read_as(normaliser: str) -> list[Value]:
        """Where a type has several such slots, the one that its rule compares."""
        slots = [slot for slot in values if columns[slot].normaliser == normaliser]
        return values[max(slots, key=lambda slot: columns[slot].names)] if slots else []

    date = next((value.value for value in read_as("date") if isinstance(value.value, str)), None)
    place = _place(read_as("place"), read_as("coordinates"))
    first, last = tally["published"] or ["", ""]
    event = Event(
        id=event_id,
        domain=tally["domain"],
        type=tally["type"],
        title=_title(tally["type"], values, columns, place),
        date=date,
        day=date or tally["first_day"].strip(UNDATED) or None,
        place=place,
        confidence=tally["confidence"],
        main=tally["main"],
        ambiguous=False,
        articles=len(tally["articles"]),
        sources=len(tally["origins"]),
        first_published=first or None,
        last_published=last or None,
        updated="",
        values=values,
        rivals={slot: [e.value for e in rivals[:_SHOWN]] for slot, (_, rivals) in decided.items() if rivals},
    )
    return event, [
        term for slot, (chosen, _) in decided.items() for term in _terms(slot, chosen, columns[slot])
    ]
