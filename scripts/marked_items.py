"""Reading model-written hazard news, whose labels are marked inside its text.

A file has one item a line, as training_data/hazards/README.md describes:

    en 2024-04-29 Flood/now Storm/past :: {ev Floods} kill {dead 12} ¶ A {2:ev storm} struck in {2:date 2019}.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from extract.documents import Document, Event, Label, Segment, Sentence
from extract.text.sentences import sentence_spans

TRIGGER = "ev"
PARTIAL = "part"  # a count that is not the whole toll, and fills no slot
SLOTS = {
    "name": "name", "loc": "location", "date": "date", "dead": "deaths", "hurt": "injured",
    "missing": "missing", "displaced": "displaced", "buildings": "buildings", "damage": "damage",
    "area": "area", "wind": "wind", "cat": "category", "mag": "magnitude", "time": "time", "depth": "depth",
    "coord": "coordinates",
}  # fmt: skip

_MARK = re.compile(r"\{(?:(?P<event>\d):)?(?P<field>\w+) (?P<words>[^{}]+)}")


@dataclass(frozen=True)
class Mark:
    """A marked span of the plain text. `event` counts from 1, which is the main event."""

    event: int
    field: str
    start: int
    end: int

    @property
    def id(self) -> str:
        return f"{self.field}-{self.start}"


def _plain_text_and_marks(marked: str) -> tuple[str, list[Mark]]:
    text, marks, read = "", [], 0
    for match in _MARK.finditer(marked):
        text += marked[read : match.start()]
        marks.append(Mark(int(match["event"] or 1), match["field"], len(text), len(text + match["words"])))
        text, read = text + match["words"], match.end()
    return text + marked[read:], marks


def _sentences(text: str, marks: list[Mark], has_main_event: bool) -> Iterator[Sentence]:
    """A sentence with no mark is taken to be about the main event, if there is one."""
    for start, end in sentence_spans(text):
        events = {mark.event for mark in marks if start <= mark.start < end}
        segment: Segment = "background"
        if events and 1 not in events:
            segment = "secondary"
        elif has_main_event:
            segment = "main"
        yield Sentence(start=start, end=end, segment=segment)


def read_item(id: str, line: str) -> Document:
    head, marked = line.split(" :: ", 1)
    lang, published, *declared = head.split()
    text, marks = _plain_text_and_marks(marked.replace(" ¶ ", "\n\n"))
    entities, triggers, events = [], [], []
    for number, declaration in enumerate(declared, 1):
        if declaration in ("-", "none"):
            continue
        event_type, recency = declaration.split("/")
        own_triggers, slots = [], defaultdict(list)
        for mark in (mark for mark in marks if mark.event == number):
            if mark.field == TRIGGER:
                triggers.append(Label(id=mark.id, type=event_type, start=mark.start, end=mark.end))
                own_triggers.append(mark.id)
            elif mark.field == PARTIAL:
                entities.append(Label(id=mark.id, type="PARTIAL", start=mark.start, end=mark.end))
            else:
                slot = SLOTS[mark.field]
                entities.append(Label(id=mark.id, type=slot.upper(), start=mark.start, end=mark.end))
                slots[slot].append(mark.id)
        events.append(
            Event(
                type=event_type,
                main=number == 1,
                triggers=tuple(own_triggers),
                slots={slot: tuple(ids) for slot, ids in slots.items()},
                attributes={"recency": recency},
            )
        )
    return Document(
        id=id,
        lang=lang,
        published=None if published == "?" else published,
        text=text,
        sentences=tuple(_sentences(text, marks, any(event.main for event in events))),
        entities=tuple(entities),
        triggers=tuple(triggers),
        events=tuple(events),
    )


def read_items(path: Path) -> list[Document]:
    lines = enumerate(path.read_text("utf-8").splitlines(), 1)
    return [read_item(f"written-{path.stem}-{number}", line) for number, line in lines if line]
