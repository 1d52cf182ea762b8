"""Events as JSON records, as flat rows and as GeoJSON."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import TextIO

from kg.fusion.records import Event, Value
from kg.store.connection import Row

OVERVIEW_COLUMNS = ("id", "date", "event", "sources", "values")
_FIELDS = ("id", "type", "title", "date", "main", "ambiguous", "confidence", "articles", "sources")
_PLACE = ("place", "country", "latitude", "longitude", "precision", "radius_km")
_TIMES = ("first_published", "last_published")
_STANDING = ("first_date", "last_date", "current", "doubtful")
_AFTER_SLOTS = (*_TIMES, "qualifiers", "rivals", "url", *_STANDING, "countries", "catalogue")
_FIXED = (*_FIELDS, *_PLACE, *_AFTER_SLOTS)


def as_record(event: Event, reports: Sequence[Row]) -> Row:
    return asdict(event) | {"reports": list(reports)}


def _column(slot: str) -> str:
    return f"slot_{slot}" if slot.lower() in _FIXED else slot


def flat_columns(slots: Sequence[str]) -> list[str]:
    """A slot named `date` is the event's date."""
    return [*_FIELDS, *_PLACE, *(_column(slot) for slot in slots if slot != "date"), *_AFTER_SLOTS]


def _distinct(values: Sequence[Value]) -> list[Value]:
    """Two values may read the same, as a town and a catalogue's area around it do."""
    return list({value.label: value for value in values}.values())


def _joined(values: Sequence[Value]) -> str:
    return "; ".join(value.label for value in _distinct(values))


def _cell(values: Sequence[Value]) -> object:
    """A column of numbers holds nothing else, so that it can be summed and styled."""
    first = values[0]
    if len(values) == 1 and isinstance(first.value, int | float):
        return first.value
    if len(values) == 1 and first.value is None and first.details.get("qualifier"):
        return None
    return _joined(values)


def labels(values: dict[str, list[Value]]) -> str:
    return ", ".join(f"{slot}: {_joined(some)}" for slot, some in values.items())


def heading(event: Event) -> str:
    """The title, with anything that a reader should know before trusting it."""
    remarks = {
        "recalled": not (event.current or event.catalogue),
        "doubtful": event.current and event.doubtful,
        "hidden": event.hidden,
        "disputed": event.disputed,
    }
    return event.title + "".join(f" ({word})" for word, holds in remarks.items() if holds)


def main_values(event: Event) -> dict[str, list[Value]]:
    """The first few values of each slot, but for the event's date, and the recency that `heading` tells."""
    told = ("recency", "date") if event.date else ("recency",)
    return {slot: _distinct(some)[:3] for slot, some in event.values.items() if slot not in told}


def overview(event: Event) -> Row:
    """An event as one row of a table for people."""
    cells = (event.id, event.day, heading(event), event.sources, labels(main_values(event)))
    return dict(zip(OVERVIEW_COLUMNS, cells, strict=True))


def as_row(event: Event, reports: Sequence[Row]) -> Row:
    """`qualifiers` has the figures that say more than their number, and `url` is the first article's."""
    place = asdict(event.place) if event.place else {}
    qualified = {slot: some for slot, some in event.values.items() if some[0].details.get("qualifier")}
    return {
        **{name: getattr(event, name) for name in _FIELDS},
        **{name: place.get("name" if name == "place" else name) for name in _PLACE},
        **{_column(slot): _cell(some) for slot, some in event.values.items() if slot != "date"},
        **{name: getattr(event, name) for name in (*_TIMES, *_STANDING)},
        "catalogue": "; ".join(f"{entry.name} {entry.id}" for entry in event.catalogue) or None,
        "countries": "; ".join(event.countries) or None,
        "qualifiers": labels(qualified) or None,
        "rivals": labels(event.rivals) or None,
        "url": next(
            filter(None, [*(report["url"] for report in reports), *(entry.url for entry in event.catalogue)]),
            None,
        ),
    }


def write_geojson(columns: Sequence[str], rows: Iterable[Row], file: TextIO) -> None:
    """RFC 7946. An event with no position is a feature with no geometry."""
    file.write('{"type": "FeatureCollection", "features": [')
    for number, row in enumerate(rows):
        point = {"type": "Point", "coordinates": [row["longitude"], row["latitude"]]}
        feature = {
            "type": "Feature",
            "id": row["id"],
            "geometry": None if row["latitude"] is None else point,
            "properties": {column: row.get(column) for column in columns},
        }
        file.write(f"{',' if number else ''}\n{json.dumps(feature, ensure_ascii=False)}")
    file.write("\n]}\n")
