"""A document as a foreign format gives it, and the repairs that make it a sound one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import JsonValue, ValidationError

from extract.documents import Document, Event, Label, Relation
from extract.errors import InputError, first_problem
from extract.readers.corpora.alignment import align
from extract.readers.corpora.files import File
from extract.readers.corpora.notices import Notices

Layer = Literal["entities", "triggers", "relations", "events"]
EVENT_LAYERS: frozenset[Layer] = frozenset({"entities", "triggers", "events"})
Found = tuple[File, Document]


def unnumbered(role: str) -> str:
    """A role without the number that brat gives a further filler, as in `Place2`. `Arg1` stays."""
    return role if re.fullmatch(r"(?i)(arg)?\d+", role) else role.rstrip("0123456789")


def slots_of(arguments: Iterable[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    slots = defaultdict[str, dict[str, None]](dict)
    for role, filler in arguments:
        slots[role][filler] = None
    return {role: tuple(fillers) for role, fillers in slots.items()}


@dataclass(slots=True)
class Draft:
    """A document whose labels have not been checked against its text.

    `layers` are those that the format labels even when this document has none, and `fields` holds the
    document's other fields.
    """

    where: str
    id: str
    text: str
    layers: frozenset[Layer]
    fields: dict[str, Any] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    _labels: dict[str, tuple[Layer, Label, str | None]] = field(default_factory=dict)
    _ids: dict[tuple[Layer, str, int, int, str | None], str] = field(default_factory=dict)

    def label(
        self,
        layer: Literal["entities", "triggers"],
        type: str,
        start: int,
        end: int,
        quote: str | None = None,
        *,
        id: str | None = None,
        coref: str | None = None,
        value: JsonValue = None,
        until: str | None = None,
    ) -> str:
        """Add a label and return its id. Without an id of its own, a repeated label is the same one."""
        if id is None:
            id = self._ids.setdefault((layer, type, start, end, coref), f"{layer[0]}{len(self._labels) + 1}")
        elif id in self._labels:
            raise InputError(f"{self.where}: two labels have the id {id}. Give each its own.")
        self._labels[id] = (
            layer,
            Label(id=id, type=type, start=start, end=end, coref=coref, value=value, until=until),
            quote,
        )
        return id

    def _placed_labels(self, notices: Notices) -> dict[str, Label]:
        placed = {}
        spans = align(
            self.text, [(label.start, label.end, quote) for _, label, quote in self._labels.values()]
        )
        for (_, label, _), span in zip(self._labels.values(), spans, strict=True):
            where = f"{self.where}, {label.type} at {label.start}"
            covered = self.text[span[0] : span[1]] if span else ""
            if span is None or not covered.strip():
                notices.add("Labels left out because their offsets fit no text", where)
                continue
            if span != (label.start, label.end):
                notices.add("Labels moved onto the text that they quote", where)
            if covered != covered.strip():
                notices.add("Labels trimmed of white space", where)
                span = span[1] - len(covered.lstrip()), span[0] + len(covered.rstrip())
            if span != (label.start, label.end):
                label = label.model_copy(update={"start": span[0], "end": span[1]})
            placed[label.id] = label
        return placed

    def finish(self, notices: Notices) -> Document:
        """The document, with its labels moved onto their text, and without links to labels that fit none."""
        placed = self._placed_labels(notices)

        def kept(ids: Sequence[str]) -> tuple[str, ...]:
            found = tuple(id for id in ids if id in placed)
            notices.add("Links left out because their label is missing", self.where, len(ids) - len(found))
            return found

        def mended(event: Event) -> Event:
            slots = {role: found for role, ids in event.slots.items() if (found := kept(ids)) or not ids}
            return event.model_copy(update={"triggers": kept(event.triggers), "slots": slots})

        layers: Mapping[Layer, list[Any]] = {
            "entities": [label for id, label in placed.items() if self._labels[id][0] == "entities"],
            "triggers": [label for id, label in placed.items() if self._labels[id][0] == "triggers"],
            "relations": [link for link in self.relations if len(kept((link.head, link.tail))) == 2],
            "events": [mended(event) for event in self.events],
        }
        labelled = {name: found for name, found in layers.items() if found or name in self.layers}
        try:
            return Document.model_validate({**self.fields, "id": self.id, "text": self.text, **labelled})
        except ValidationError as error:
            raise InputError(f"{self.where}: {first_problem(error)}.") from error
