"""Templates and their explanations, laid out for people."""

from collections.abc import Iterator, Mapping
from typing import Any

from extract.templates import Extraction, Filler, Template
from extract.values import Place

Row = dict[str, Any]

FILLER_COLUMNS = (
    "article",
    "event",
    "type",
    "main",
    "slot",
    "text",
    "start",
    "end",
    "value",
    "details",
    "confidence",
    "field",
)
TABLE_COLUMNS = ("article", "event", "slot", "text", "value", "confidence")


def _trigger(event: Template) -> Row:
    """An event's best trigger. An event without triggers has only a confidence to show."""
    return event.triggers[0].as_json() if event.triggers else {"confidence": event.confidence}


def filler_rows(extraction: Extraction) -> Iterator[Row]:
    """A row for each event's best trigger and for each filler. An article with no event has one empty row."""
    if not extraction.events:
        yield {"article": extraction.id, "details": extraction.skipped}
    for number, event in enumerate(extraction.events, 1):
        shared = {"article": extraction.id, "event": number, "type": event.type, "main": event.main}
        yield _trigger(event) | shared | {"slot": "trigger", "details": event.attributes or None}
        for slot, fillers in event.slots.items():
            for filler in fillers:
                yield filler.as_json() | shared | {"slot": slot, "details": filler.details or None}


def _listed(details: Mapping[str, object]) -> str:
    return ", ".join(f"{name}: {detail}" for name, detail in details.items() if isinstance(detail, str))


def _readable(filler: Filler) -> str:
    """A filler's value for the table. A place also shows where it is, so that a wrong namesake stands out."""
    value = filler.typed
    if not value.is_known:
        return _listed(value.details)
    if isinstance(value, Place):
        position = (value.position.latitude, value.position.longitude) if value.position else ()
        return ", ".join(str(part) for part in (value.name, value.country, *position) if part is not None)
    return value.label


def table_rows(extraction: Extraction) -> Iterator[Row]:
    """The rows of `filler_rows` in fewer columns, naming each article and event once."""

    def row(slot: str, text: str, value: str, confidence: float) -> Row:
        return {
            "slot": slot,
            "text": " ".join(text.split()),
            "value": value,
            "confidence": f"{confidence:.2f}",
        }

    if not extraction.events:
        outcome = "skipped" if extraction.skipped else "none"
        yield {"article": extraction.id, "event": outcome, "text": extraction.skipped}
    for number, event in enumerate(extraction.events):
        trigger = _trigger(event)
        yield row("trigger", trigger.get("text", ""), _listed(event.attributes), trigger["confidence"]) | {
            "article": None if number else extraction.id,
            "event": f"{event.type} (main)" if event.main else event.type,
        }
        for slot, fillers in event.slots.items():
            yield from (row(slot, filler.text, _readable(filler), filler.confidence) for filler in fillers)


def sentence_rows(text: str, explanation: Row) -> Iterator[Row]:
    """A row for each sentence of an explained article, with its segment."""
    for number, sentence in enumerate(explanation["sentences"]):
        words = " ".join(text[sentence["start"] : sentence["end"]].split())
        yield {"sentence": number, "segment": sentence["segment"], "text": words}


def candidate_rows(explanation: Row) -> Iterator[Row]:
    """A row for each candidate of an explanation, with what spoke for it if it won."""
    for number, slots in enumerate(explanation["events"], 1):
        for slot, candidates in slots.items():
            for candidate in candidates:
                chosen = "yes" if candidate["chosen"] else ""
                yield candidate | {
                    "event": number,
                    "slot": slot,
                    "chosen": chosen,
                    "why": "; ".join(candidate["why"]),
                }
