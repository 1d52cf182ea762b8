"""An article's text, cut wherever a segment or a mention starts or ends."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

from extract.documents import Segment, Sentence
from kg.store.connection import Row

COLOURS = 8


@dataclass(frozen=True, slots=True)
class Mark:
    """A span to highlight. `label` is a slot or, for a trigger, the event type. `template` counts from 1."""

    start: int
    end: int
    kind: Literal["filler", "trigger", "rival"]
    label: str
    template: int
    confidence: float


@dataclass(frozen=True, slots=True)
class Piece:
    """A run of text that has the same marks throughout.

    The first of `marks` is the one to show. `endings` are the labels to print after it.
    """

    start: int
    text: str
    segment: Segment | None
    marks: list[Mark]
    endings: list[str]


def _marks(templates: Sequence[Row], field: str) -> Iterator[Mark]:
    def in_field(quotes: Iterable[Row]) -> Iterator[Row]:
        return (quote for quote in quotes if quote.get("field", "text") == field)

    for number, template in enumerate(templates, 1):
        for quote in in_field(template["triggers"]):
            yield Mark(quote["start"], quote["end"], "trigger", template["type"], number, quote["confidence"])
        for slot, fillers in template["slots"].items():
            for filler in fillers:
                for value in (filler, *filler.get("alternatives", ())):
                    kind: Literal["filler", "rival"] = "filler" if value is filler else "rival"
                    for quote in in_field((value, *value.get("mentions", ()))):
                        yield Mark(quote["start"], quote["end"], kind, slot, number, quote["confidence"])


def pieces(
    text: str, segments: Sequence[Sentence], templates: Sequence[Row], field: str = "text"
) -> Iterator[Piece]:
    """The pieces of one field of an article: its text, or a separate title."""
    starting: defaultdict[int, list[Mark]] = defaultdict(list)
    cuts = {0, len(text)}
    for mark in _marks(templates, field):
        starting[mark.start].append(mark)
        cuts |= {mark.start, mark.end}
    changes = {part.end: None for part in segments} | {part.start: part.segment for part in segments}
    marks: list[Mark] = []
    segment = None
    for start, end in pairwise(sorted(cuts | changes.keys())):
        segment = changes.get(start, segment)
        marks = sorted(
            (mark for mark in marks + starting[start] if mark.end > start),
            key=lambda mark: (mark.kind == "rival", mark.end - mark.start),
        )
        endings = dict.fromkeys(m.label for m in marks if m.end == end and m.kind == "filler")
        yield Piece(start, text[start:end], segment, marks, list(endings))


def passages(
    text: str, segments: Sequence[Sentence], templates: Sequence[Row]
) -> list[tuple[Segment | None, list[Piece]]]:
    """The runs of one segment. Their pieces, joined, are the text; mentions may nest and cross."""
    runs = groupby(pieces(text, segments, templates), lambda piece: piece.segment)
    return [(segment, list(run)) for segment, run in runs]


def slot_colours(templates: Sequence[Row]) -> dict[str, int]:
    slots = dict.fromkeys(slot for template in templates for slot in template["slots"])
    return {slot: number % COLOURS for number, slot in enumerate(slots)}
