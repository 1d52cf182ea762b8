"""Score the kinds of value on a labelled corpus's own spans.

python benchmarks/values.py train.jsonl dev.jsonl
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from extract.text.detect import detect_language
from extract.text.lexicon import LANGUAGES
from extract.values import (
    Area,
    Context,
    Coordinates,
    Count,
    Date,
    Length,
    Money,
    Number,
    Place,
    Speed,
    Time,
    Value,
)

KIND_OF: dict[str, type[Value]] = {
    **dict.fromkeys(("DEATHS", "INJURED", "MISSING", "DISPLACED", "BUILDINGS", "PARTIAL"), Count),
    "DATE": Date,
    "TIME": Time,
    "MAGNITUDE": Number,
    "DEPTH": Length,
    "COORDINATES": Coordinates,
    "AREA": Area,
    "WIND": Speed,
    "DAMAGE": Money,
}

Record = dict[str, Any]
Check = tuple[str, bool]


def value_checks(entities: list[Record], context: Context) -> Iterator[Check]:
    kinds = {KIND_OF[entity["type"]] for entity in entities}
    found = {kind: kind.find_spans(context.text, context.lang) for kind in kinds}
    for entity in entities:
        kind, start, end, gold = KIND_OF[entity["type"]], entity["start"], entity["end"], entity.get("value")
        value = kind.read(start, end, context)
        yield f"{kind.kind}: found", any(a < end and start < b for a, b in found[kind])
        yield f"{kind.kind}: found exactly", (start, end) in found[kind]
        if gold is not None:
            yield f"{kind.kind}: has the labelled value", value.value in (gold, entity.get("until", gold))
        elif kind is Date:
            yield "date: is null where the label is", not value.is_known
        else:
            yield f"{kind.kind}: is read", value.is_known or value.number is not None
        if isinstance(value, Count):
            is_part = entity["type"] == "PARTIAL"
            yield (
                f"count: {'a part is marked' if is_part else 'a total is unmarked'}",
                value.is_total != is_part,
            )


def place_checks(own: list[Record], countries: list[str], context: Context) -> Iterator[Check]:
    """Each different name of the main event's locations counts once."""
    spans = {context.words(entity["start"], entity["end"]): entity for entity in reversed(own)}
    in_order = sorted(spans.values(), key=lambda entity: entity["start"])
    places = [Place.read(entity["start"], entity["end"], context) for entity in in_order]
    first = next((place.country for place in places if place.country), None)
    yield "place: the first country is the event's", first in countries
    for place in places:
        yield "place: has a position", place.position is not None
        yield "place: has the event's country", place.country in countries


def checks(document: Record) -> Iterator[Check]:
    text, lang = document["text"], document["lang"]
    main: Record = next((event for event in document["events"] if event.get("main")), {})
    own_ids = main.get("slots", {}).get("location", [])
    places = [entity for entity in document["entities"] if entity["type"] == "LOCATION"]
    places.sort(key=lambda entity: (entity["id"] not in own_ids, entity["start"]))
    spans = [(entity["start"], entity["end"]) for entity in places]
    context = Context(text, lang, document.get("published"), spans, url=document.get("url"))
    yield "language: of the text", detect_language(text, LANGUAGES) == lang
    yield "language: of its first line", detect_language(text.partition("\n")[0], LANGUAGES) == lang
    yield from value_checks([entity for entity in document["entities"] if entity["type"] in KIND_OF], context)
    if own_ids and main.get("countries"):
        yield from place_checks(places[: len(own_ids)], main["countries"], context)


def main(paths: list[str]) -> None:
    documents = (json.loads(line) for path in paths for line in Path(path).read_bytes().splitlines())
    tally = Counter(result for document in documents for result in checks(document))
    for name in sorted({name for name, _ in tally}):
        right, total = tally[name, True], tally[name, True] + tally[name, False]
        print(f"{name:42} {right:5} / {total:<5} {right / total:.1%}")


if __name__ == "__main__":
    main(sys.argv[1:])
