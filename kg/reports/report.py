"""A report: what one source says of one event. It is the only input of linking and fusion."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, PlainSerializer, PlainValidator

from extract.values import KINDS, Value
from kg.reports.profiles import Profile

Authority = Literal["news", "catalogue", "correction"]


@dataclass(frozen=True, kw_only=True)
class Attribute(Value):
    """The word that a model chose for an attribute, such as "Actual" for `realis`."""

    kind = "attribute"

    @property
    def value(self) -> str:
        return self.text


def _read_value(stored: Any) -> Value:
    if isinstance(stored, Value):
        return stored
    return (Attribute if stored["kind"] == Attribute.kind else KINDS[stored["kind"]]).from_json(stored)


TypedValue = Annotated[
    Value, PlainValidator(_read_value), PlainSerializer(lambda value: {"kind": value.kind, **value.as_json()})
]
"""A value of any kind, as a field of a record that is stored as JSON."""


class ReportedValue(BaseModel, frozen=True):
    """A value that a source gives for a slot, with the offsets of its words in the source's text.

    An alternative is a second figure that the same source gives, such as another agency's magnitude.
    """

    value: TypedValue
    start: int
    end: int
    confidence: float
    is_alternative: bool = False


class SlotRule(BaseModel, frozen=True):
    """How the values of a slot are fused. A slot `identifies` the event if the link rule compares it."""

    kind: str = "text"
    several: bool = False
    latest: bool = False
    identifies: bool = False


class Report(BaseModel, frozen=True):
    """What one source says of one event.

    `source` is the article's key, and `origin` is equal for syndicated copies. `published` is as the source
    gives it, and `time` is when it was last updated, in UTC. A report is `current` if it gives the event as
    news, rather than recalling or fearing it. `profile` holds the facts that the link rule compares.
    """

    authority: Authority = "news"
    source: str
    origin: str
    published: str | None = None
    time: str = ""
    current: bool = False
    confidence: float
    values: dict[str, tuple[ReportedValue, ...]] = {}
    slots: dict[str, SlotRule] = {}
    profile: Profile
