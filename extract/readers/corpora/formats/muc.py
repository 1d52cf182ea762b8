"""MUC-4 in GTT's JSON: templates with no triggers. A mention's entity type is the role that it fills."""

import re
from collections.abc import Iterator, Sequence

from pydantic import ConfigDict

from extract.documents import Event, Record
from extract.readers.corpora.draft import Draft, Found, slots_of
from extract.readers.corpora.files import FileRecord
from extract.readers.corpora.notices import Notices


class _Template(Record):
    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, list[list[tuple[str, int]]]]

    incident_type: str


class _Message(Record):
    docid: str
    doctext: str
    templates: list[_Template]


def _whole_word_start(text: str, mention: str, start: int) -> int:
    """GTT's offset is the string's first occurrence, even inside another word, so a whole word is better."""
    whole = re.compile(rf"(?<!\w){re.escape(mention)}(?!\w)")
    found = whole.search(text, max(start, 0)) if text.startswith(mention, start) else None
    return found.start() if found else start


def read(records: Sequence[FileRecord], notices: Notices) -> Iterator[Found]:
    for record in records:
        message = record.parse(_Message)
        text = message.doctext
        draft = Draft(record.where, message.docid, text, frozenset({"entities", "events"}), {"lang": "en"})
        corefs: dict[tuple[frozenset[tuple[str, int]], int], str] = {}
        for template in message.templates:
            arguments = []
            for role, entities in template.__pydantic_extra__.items():
                for at, entity in enumerate(entities):
                    # Two things of one name, such as two buses, stay two entities.
                    key = frozenset(entity), entities[:at].count(entity)
                    coref = corefs.setdefault(key, f"c{len(corefs) + 1}")
                    for mention, given in entity:
                        if (start := _whole_word_start(text, mention, given)) != given:
                            notices.add("Labels moved from inside a word to a whole word", record.where)
                        id = draft.label("entities", role, start, start + len(mention), mention, coref=coref)
                        arguments.append((role, id))
            draft.events.append(Event(type=template.incident_type, slots=slots_of(arguments)))
        yield record.file, draft.finish(notices)
