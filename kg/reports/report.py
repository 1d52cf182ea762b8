"""A report: what one source says of one event. It is the only input of linking and fusion."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, PlainSerializer, PlainValidator

from extract.values import KINDS, Place, Value
from kg.reports.authorities import Instruction, Official

Authority = Literal["news", "catalogue", "correction"]
Cue = Literal["another", "onset", "follow_up"]
V = TypeVar("V", bound=Value)
Kind = type[V]

RECENT_DAYS = 30
"""An event is news for so many days after it struck, and takes new reports for so long after its last."""
NO_TIME = "~"
"""Stands for a missing time, and sorts after every other."""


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
    """A value that a source gives for a slot, with the offsets of its words in the source's `field`.

    An alternative is a second figure of the same source, such as another agency's magnitude. `scope` says
    whether the sentence gives a count as everyone's ("the toll rose to 12") or as a group's ("12 pupils").
    """

    value: TypedValue
    start: int
    end: int
    confidence: float
    field: Literal["text", "title"] = "text"
    is_alternative: bool = False
    scope: Literal["all", "group"] | None = None


class Report(BaseModel, frozen=True):
    """What one source says of one event.

    Attributes:
        source: The key of the article, the record or the correction.
        position: Which of that article's events this is, within the domain.
        origin: Equal for syndicated copies.
        published: The time of publication, as the source gives it.
        time: When the source was last updated, in UTC, or only its day.
        day: The day to which the report belongs, if it is about a recent event. Others have none.
        main: The source is about this event, rather than mentioning it.
        happened: The source gives the event as real, not as feared or generic.
        current: The source gives the event as news, rather than recalling it.
        trigger: The type of the first word that names the event, such as "Aftershock".
        weekday: The weekday of a date that could not be settled, from 0 for Monday.
        cues: How the opening presents the event: as another one, as just begun, or as already known.
        words: The opening's capitalised words.
        topics: The stems of the opening's other long words.
        hints: The countries to which the opening points, by any name or adjective.
        statement: The text that holds the values, if the source is no article.
        official: Set if the source is a catalogue.
        correction: Set if the source is an analyst.
    """

    source: str
    position: int = 0
    origin: str
    domain: str
    type: str
    published: str | None = None
    time: str | None = None
    day: str | None = None
    main: bool = True
    happened: bool = True
    current: bool = True
    confidence: float
    values: dict[str, tuple[ReportedValue, ...]] = {}
    trigger: str | None = None
    weekday: int | None = None
    cues: tuple[Cue, ...] = ()
    words: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    statement: str | None = None
    official: Official | None = None
    correction: Instruction | None = None

    @property
    def authority(self) -> Authority:
        return "correction" if self.correction else "catalogue" if self.official else "news"

    @cached_property
    def order(self) -> str:
        """Reports are linked and fused in the order of this string: by time, with an article's main first."""
        moment = self.time or self.day or NO_TIME
        return f"{moment} {self.source[:16]} {self.domain} {int(not self.main)}{self.position:05}"

    def values_of(self, slot: str, kind: Kind[V]) -> list[V]:
        """A slot's values of one kind, best first, without the alternatives."""
        given = self.values.get(slot, ())
        return [one.value for one in given if isinstance(one.value, kind) and not one.is_alternative]


def moment_of(order: str) -> float:
    """The days since the year 1 at which an order or a time stands. A bare day counts from its start."""
    written = datetime.fromisoformat(order.partition(" ")[0])
    return round(
        written.toordinal() + (written.hour * 3600 + written.minute * 60 + written.second) / 86_400, 6
    )


def quoted_values(
    heading: str, values: Iterable[tuple[str, Value]]
) -> tuple[str, dict[str, tuple[ReportedValue, ...]]]:
    """A statement of some slots' values, as evidence for a source that has no text, and the values in it."""
    statement, reported = f"{heading}:", dict[str, tuple[ReportedValue, ...]]()
    for slot, value in values:
        statement += f"{',' if reported else ''} {slot} {value.label}"
        given = ReportedValue(
            value=value, start=len(statement) - len(value.label), end=len(statement), confidence=1
        )
        reported[slot] = (*reported.get(slot, ()), given)
    return statement, reported


def is_bare(place: Place, places: Sequence[Place]) -> bool:
    """Whether nothing among a report's other places says which namesake this one is."""
    if place.is_country:
        return False
    return place.position is None or not any(
        other is not place and other.position and other.country == place.country for other in places
    )
