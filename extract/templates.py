"""What the pipeline returns, and its JSON form."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, Self

from pydantic import JsonValue

from extract.documents import Segment
from extract.values import KINDS, Value

Stretch = tuple[int, int, Segment]
"""The start and end of adjacent sentences of one segment."""

_NOT_DETAILS = frozenset(
    ("text", "start", "end", "field", "confidence", "type", "value", "mentions", "alternatives")
)


@dataclass(frozen=True, slots=True)
class Quote:
    """A stretch of the article: `text == article.text[start:end]`. `type` is its entity or trigger type.

    Where `field` is "title", the offsets count in the article's title instead.
    """

    text: str
    start: int
    end: int
    confidence: float
    _: KW_ONLY
    type: str | None = None
    field: Literal["text", "title"] = "text"

    def as_json(self) -> dict[str, Any]:
        """The quote as `kg extract` prints it."""
        place: dict[str, Any] = {"start": self.start, "end": self.end}
        if self.field != "text":
            place["field"] = self.field
        return {"text": self.text, **place, "type": self.type, "confidence": self.confidence}

    @staticmethod
    def from_json(record: Mapping[str, Any]) -> "Quote":
        """The quote that `as_json` wrote."""
        return Quote(
            record["text"],
            record["start"],
            record["end"],
            record["confidence"],
            type=record.get("type"),
            field=record.get("field", "text"),
        )


@dataclass(frozen=True, slots=True)
class Filler(Quote):
    """One distinct value of a slot.

    `details` holds what qualifies the value, such as `qualifier` or `zone`; its keys stand beside `value`
    in JSON. `mentions` are the other places that give this value, and `alternatives` the rival values of a
    slot that takes only one. `kind` is the slot's normaliser, which `typed` reads the value as.
    """

    value: JsonValue = None
    details: Mapping[str, JsonValue] = field(default_factory=dict)
    mentions: tuple[Quote, ...] = ()
    alternatives: tuple["Filler", ...] = ()
    kind: str = field(default="text", kw_only=True)

    @classmethod
    def of(cls, quote: Quote, value: Value, mentions: tuple[Quote, ...] = ()) -> Self:
        """The filler for a quote and its typed value."""
        quoted = quote.text, quote.start, quote.end, quote.confidence
        return cls(
            *quoted, value.value, value.details, mentions, type=quote.type, field=quote.field, kind=value.kind
        )

    @staticmethod
    def from_json(record: Mapping[str, Any], kind: str = "text") -> "Filler":
        """The filler that `as_json` wrote. `kind` is its slot's normaliser."""
        return Filler(
            record["text"],
            record["start"],
            record["end"],
            record["confidence"],
            value=record.get("value"),
            details={name: value for name, value in record.items() if name not in _NOT_DETAILS},
            mentions=tuple(map(Quote.from_json, record.get("mentions", ()))),
            alternatives=tuple(Filler.from_json(rival, kind) for rival in record.get("alternatives", ())),
            type=record.get("type"),
            field=record.get("field", "text"),
            kind=kind,
        )

    @property
    def typed(self) -> Value:
        """The value, as an instance of its kind."""
        return KINDS[self.kind].from_json({"text": self.text, "value": self.value, **self.details})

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

    @classmethod
    def from_json(cls, record: Mapping[str, Any], kinds: Mapping[str, str]) -> Self:
        """The template that `as_json` wrote. `kinds` gives each slot's normaliser; the default is text."""
        slots = {
            name: tuple(Filler.from_json(filler, kinds.get(name, "text")) for filler in fillers)
            for name, fillers in record["slots"].items()
        }
        triggers = tuple(map(Quote.from_json, record["triggers"]))
        attributes = record.get("attributes", {})
        return cls(record["type"], record["main"], record["confidence"], triggers, slots, attributes)

    def as_json(self) -> dict[str, Any]:
        """The template as `kg extract` prints it."""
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
        """The article's line in the output of `kg extract`."""
        record = {"id": self.id, "lang": self.lang, "events": [event.as_json() for event in self.events]}
        return record | {"skipped": self.skipped} if self.skipped else record
