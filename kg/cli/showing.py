"""Templates and their explanations, laid out for people."""

from collections.abc import Iterator
from typing import Any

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
)
TABLE_COLUMNS = ("article", "event", "slot", "text", "value", "confidence")
_OWN_KEYS = {"type", "text", "start", "end", "value", "confidence", "mentions", "alternatives"}


def filler_rows(extraction: Row) -> Iterator[Row]:
    """A row for each event's best trigger and for each filler. An article with no event has one empty row."""
    if not extraction["events"]:
        yield {"article": extraction["id"], "details": extraction.get("skipped")}
    for number, event in enumerate(extraction["events"], 1):
        shared = {"article": extraction["id"], "event": number, "type": event["type"], "main": event["main"]}
        trigger = {"confidence": event["confidence"]} | next(iter(event["triggers"]), {})
        for slot, fillers in ("trigger", [trigger | event.get("attributes", {})]), *event["slots"].items():
            for filler in fillers:
                details = {key: value for key, value in filler.items() if key not in _OWN_KEYS}
                yield filler | shared | {"slot": slot, "details": details or None}


def _readable(value: Any, details: Row) -> str:
    if isinstance(value, dict):
        value = ", ".join(str(part) for part in value.values() if part is not None)
    if value is None:
        return ", ".join(f"{key}: {part}" for key, part in details.items() if isinstance(part, str))
    return " ".join(
        str(part) for part in (details.get("qualifier"), value, details.get("zone")) if part is not None
    )


def table_rows(extraction: Row) -> Iterator[Row]:
    """Like `filler_rows`, naming each article and event once."""
    for at, row in enumerate(filler_rows(extraction)):
        article = None if at else row["article"]
        if "event" not in row:
            yield {
                "article": article,
                "event": "skipped" if row["details"] else "none",
                "text": row["details"],
            }
            continue
        event = row["type"] + (" (main)" if row["main"] else "") if row["slot"] == "trigger" else None
        yield row | {
            "article": article,
            "event": event,
            "text": " ".join(row.get("text", "").split()),
            "value": _readable(row.get("value"), row["details"] or {}),
            "confidence": f"{row['confidence']:.2f}",
        }


def sentence_rows(text: str, explanation: Row) -> Iterator[Row]:
    for number, sentence in enumerate(explanation["sentences"]):
        words = " ".join(text[sentence["start"] : sentence["end"]].split())
        yield {"sentence": number, "segment": sentence["segment"], "text": words}


def candidate_rows(explanation: Row) -> Iterator[Row]:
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
