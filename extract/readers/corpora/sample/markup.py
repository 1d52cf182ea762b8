"""Turning marked-up sentences into a labelled document."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from extract.documents import Document, Event, Label, Segment, Sentence
from extract.readers.corpora.draft import slots_of

SOURCE = "model-written sample"
_MARK = re.compile(r"\[(?P<trigger>[^]]+)]|\{(?P<name>\w+)=(?P<text>[^}]+)}")


@dataclass(frozen=True, slots=True)
class Passage:
    """Sentences about one event, or about none. `roles` gives the entity type of each role."""

    segment: Segment
    sentences: Sequence[str]
    type: str | None
    roles: Mapping[str, str]


def labelled(id: str, published: date, passages: Sequence[Passage]) -> Document:
    """The first sentence is the headline, and each passage is a paragraph."""
    text = ""
    sentences: list[Sentence] = []
    entities: list[Label] = []
    triggers: list[Label] = []
    events = []
    for passage in passages:
        first_trigger, arguments = len(triggers), []
        for number, marked in enumerate(passage.sentences):
            text += "" if not text else " " if number and len(sentences) > 1 else "\n\n"
            sentence_start, read = len(text), 0
            for mark in _MARK.finditer(marked):
                start = len(text := text + marked[read : mark.start()])
                text, read = text + (mark["trigger"] or mark["text"]), mark.end()
                if mark["trigger"] and passage.type:
                    triggers.append(
                        Label(id=f"t{len(triggers) + 1}", type=passage.type, start=start, end=len(text))
                    )
                    continue
                type = passage.roles.get(mark["name"], mark["name"])
                entities.append(Label(id=f"e{len(entities) + 1}", type=type, start=start, end=len(text)))
                if mark["name"] in passage.roles:
                    arguments.append((mark["name"], entities[-1].id))
            text += marked[read:]
            sentences.append(Sentence(start=sentence_start, end=len(text), segment=passage.segment))
        if passage.type:
            own = tuple(trigger.id for trigger in triggers[first_trigger:])
            is_main = passage.segment == "main"
            events.append(Event(type=passage.type, main=is_main, triggers=own, slots=slots_of(arguments)))
    return Document(
        id=id,
        source=SOURCE,
        lang="en",
        title=text[: sentences[0].end],
        published=published.isoformat(),
        text=text,
        sentences=tuple(sentences),
        entities=tuple(entities),
        triggers=tuple(triggers),
        events=tuple(events),
    )
