"""Articles and labelled documents. Offsets count code points in `text`, end exclusive."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue

Segment = Literal["main", "secondary", "background"]
Split = Literal["train", "dev", "test"]

# About 150,000 words. A longer article is refused, never cut.
MAX_CHARACTERS = 1_000_000


class Record(BaseModel):
    """The base of every validated, unchangeable record."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)


class Article(Record):
    """A piece of news. `published` and `updated` are ISO dates or date-times, in their own zone."""

    id: str | None = None
    source: str | None = None
    lang: str | None = None
    title: str | None = None
    published: str | None = None
    updated: str | None = None
    url: str | None = None
    text: str

    @property
    def published_day(self) -> date | None:
        """The calendar day of publication where the article was published."""
        return datetime.fromisoformat(self.published).date() if self.published else None


class Sentence(Record):
    """A sentence's offsets and, if labelled, the part of the story that it tells."""

    start: int
    end: int
    segment: Segment | None = None


class Label(Record):
    """A labelled entity or trigger. A date that covers several days runs from `value` to `until`."""

    id: str
    type: str
    start: int
    end: int
    value: JsonValue = None
    until: str | None = None
    coref: str | None = None


class Relation(Record):
    """A labelled link from one label to another, by their ids."""

    type: str
    head: str
    tail: str


class Event(Record):
    """A labelled event. `triggers` and `slots` hold the ids of labels, and `countries` ISO codes."""

    type: str
    main: bool = False
    triggers: tuple[str, ...] = ()
    slots: dict[str, tuple[str, ...]] = {}
    attributes: dict[str, str] = {}
    countries: tuple[str, ...] = ()
    cluster: str | None = None
    coref: str | None = None


class ModelMark(Record):
    """Says that a model made a document's labels, and which one.

    `guide` is the digest of what a language model was told, and `checksum` that of the labels which it gave.
    """

    model: str
    guide: str | None = None
    checksum: str | None = None


class Document(Article):
    """An article with labels. A layer that is None is unlabelled; an empty one says that there is none.

    `unlabelled` names the types of entity, trigger and event, and the attributes, that the labeller did not
    look for, so that their absence teaches nothing.
    """

    id: str
    split: Split | None = None
    sentences: tuple[Sentence, ...] | None = None
    tokens: tuple[tuple[int, int], ...] | None = None
    entities: tuple[Label, ...] | None = None
    triggers: tuple[Label, ...] | None = None
    relations: tuple[Relation, ...] | None = None
    events: tuple[Event, ...] | None = None
    unlabelled: tuple[str, ...] = ()
    model_labelled: ModelMark | None = Field(None, exclude_if=lambda mark: mark is None)

    @property
    def checksum(self) -> str:
        """A digest of the labels that an annotation tool shows, whatever their ids and their order."""
        labels = (*(self.entities or ()), *(self.triggers or ()))
        spans = {label.id: (label.start, label.end, label.type) for label in labels}
        events = sorted(
            (
                event.type,
                event.main,
                sorted(event.attributes.items()),
                sorted(spans[id] for id in event.triggers),
                sorted((slot, spans[id]) for slot, ids in event.slots.items() for id in ids),
            )
            for event in self.events or ()
        )
        return hashlib.sha256(ascii((sorted(spans.values()), events)).encode()).hexdigest()[:8]

    @property
    def is_corrected(self) -> bool:
        """Whether a model labelled it, and someone has changed those labels since."""
        return self.model_labelled is not None and self.model_labelled.checksum != self.checksum


def model_labelled(documents: Iterable[Document]) -> dict[str, int]:
    """How many of the documents each model labelled. Those that were corrected since are counted apart."""
    names = (
        f"{one.model_labelled.model}{', then corrected' if one.is_corrected else ''}"
        for one in documents
        if one.model_labelled
    )
    return dict(sorted(Counter(names).items()))
