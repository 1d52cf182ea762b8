"""What the pipeline returns, and its JSON form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import JsonValue

from extract.documents import Segment

Stretch = tuple[int, int, Segment]
"""The start and end of adjacent sentences of one segment."""


@dataclass(frozen=True, slots=True)
class Quote:
    """A stretch of the article: `text == article.text[start:end]`. `type` is its entity or trigger type."""

    text: str
    start: int
    end: int
    confidence: float
    type: str | None = field(default=None, kw_only=True)

    def as_json(self) -> dict[str, Any]:
        place = {"start": self.start, "end": self.end}
        return {"text": self.text, **place, "type": self.type, "confidence": self.confidence}


@dataclass(frozen=True, slots=True)
class Filler(Quote):
    """One distinct value of a slot.

    `details` holds what qualifies the value, such as `qualifier` or `zone`; its keys stand beside `value`
    in JSON. `mentions` are the other places that give this value, and `alternatives` the rival values of a
    slot that takes only one.
    """

    value: JsonValue = None
    details: Mapping[str, JsonValue] = field(default_factory=dict)
    mentions: tuple[Quote, ...] = ()
    alternatives: tuple["Filler", ...] = ()

    def as_json(self) -> dict[str, Any]:
        record = {**Quote.as_json(self), "value": self.value, **self.details}
        if self.mentions:
            record["mentions"] = [mention.as_json() for mention in self.mentions]
        if self.alternatives:
            record["alternatives"] = [rival.as_json() for rival in self.alternatives]
        return record


@dataclass(frozen=True, slots=True)
class Template:
    """One event of one article. Triggers and fillers are listed best first."""

    type: str
    main: bool
    confidence: float
    triggers: tuple[Quote, ...]
    slots: Mapping[str, tuple[Filler, ...]]
    attributes: Mapping[str, str] = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        record: dict[str, Any] = {
            "type": self.type,
            "main": self.main,
            "confidence": self.confidence,
            "triggers": [trigger.as_json() for trigger in self.triggers],
            "slots": {name: [filler.as_json() for filler in fillers] for name, fillers in self.slots.items()},
        }
        if self.attributes:
            record["attributes"] = dict(self.attributes)
        return record


@dataclass(frozen=True, slots=True)
class Extraction:
    """All that was found in one article. `skipped` gives the reason if it was not read."""

    id: str | None
    lang: str | None
    events: tuple[Template, ...] = ()
    skipped: str | None = None
    segments: tuple[Stretch, ...] = ()

    def as_json(self) -> dict[str, Any]:
        record = {"id": self.id, "lang": self.lang, "events": [event.as_json() for event in self.events]}
        return record | {"skipped": self.skipped} if self.skipped else record
