"""What a language model answers about a passage, and the JSON schema that tells it so."""

import json
from collections.abc import Iterable
from typing import Any, Self

from pydantic import ConfigDict

from extract.documents import Record
from extract.domains.schema import Domain

MAIN = "main"
EVENT_NAMES = (MAIN, *(f"other{number}" for number in range(1, 10)))


class Filler(Record):
    """Some words that fill a slot."""

    slot: str
    text: str


class Mention(Record):
    """What one sentence says of one event. Any further field is an attribute."""

    model_config = ConfigDict(extra="allow")

    sentence: int
    event: str = MAIN
    type: str
    trigger: str | None = None
    fillers: tuple[Filler, ...] = ()


class Reply(Record):
    """The mentions of events in a passage, and its sentences that are about the main event."""

    mentions: tuple[Mention, ...]
    main_sentences: tuple[int, ...] = ()

    @classmethod
    def parse(cls, content: str) -> Self | None:
        """The reply in a message, or None. A server that enforces no schema lets a model talk around it."""
        answer = content.rpartition("</think>")[2]
        try:
            return cls.model_validate(json.JSONDecoder(strict=False).raw_decode(answer, answer.index("{"))[0])
        except (ValueError, RecursionError):
            return None


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    """Strict servers want every property required, and no others allowed."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _one_of(names: Iterable[str]) -> dict[str, Any]:
    return {"type": "string", "enum": list(dict.fromkeys(names))}


def _list_of(item: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": item}


def reply_schema(domain: Domain) -> dict[str, Any]:
    """The schema of a reply. It keeps to the keywords that every server can enforce."""
    slots = [label for event in domain.events for label in domain.filler_labels(event)]
    filler = _object({"slot": _one_of(slots), "text": {"type": "string"}})
    mention = {
        "sentence": {"type": "integer"},
        **({} if domain.event_per_mention else {"event": _one_of(EVENT_NAMES)}),
        "type": _one_of(label for event in domain.events for label in domain.trigger_labels(event)),
        "trigger": {"type": "string"},
        **{name: _one_of(values) for name, values in domain.attributes.items()},
        **({"fillers": _list_of(filler)} if slots else {}),
    }
    story = {} if domain.event_per_mention else {"main_sentences": _list_of({"type": "integer"})}
    return _object({"mentions": _list_of(_object(mention)), **story})
