"""doccano's two JSON Lines layouts, and Label Studio's JSON-MIN, which is much like the first."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pydantic import AliasChoices, Field

from extract.documents import Record
from extract.readers.corpora.alignment import from_utf16
from extract.readers.corpora.files import FileRecord
from extract.readers.corpora.notices import Notices
from extract.readers.corpora.standoff import Link, Mark, Standoff


class _Region(Record):
    start: int
    end: int
    text: str | None = None
    labels: tuple[str, ...]


class _Entity(Record):
    id: str | None = None
    start_offset: int
    end_offset: int
    label: str


class _Relation(Record):
    from_id: str
    to_id: str
    type: str


class _Example(Record):
    id: str | None = None
    text: str = Field(validation_alias=AliasChoices("text", "data"))
    label: tuple[tuple[int, int, str] | _Region, ...] = Field(
        (), validation_alias=AliasChoices("label", "labels")
    )
    entities: tuple[tuple[int, int, str] | _Entity, ...] = ()
    relations: tuple[_Relation, ...] = ()


def _marks(example: _Example) -> Iterator[Mark]:
    for number, span in enumerate((*example.label, *example.entities)):
        if isinstance(span, _Region):
            yield from (
                Mark(f"{number} {type}", type, span.start, span.end, span.text) for type in span.labels
            )
        elif isinstance(span, _Entity):
            yield Mark(span.id or f"{number} ", span.label, span.start_offset, span.end_offset)
        else:
            yield Mark(f"{number} ", span[2], span[0], span[1])


def _in_characters(text: str, marks: list[Mark], where: str, notices: Notices) -> list[Mark]:
    """doccano counts an emoji as two or as one, by a setting, and quotes nothing. Word edges tell which."""
    if max(text, default="") <= "\uffff" or any(mark.quote for mark in marks):
        return marks
    words = [word.span() for word in re.finditer(r"\w+|\S", text)]
    starts, ends, to = {start for start, _ in words}, {end for _, end in words}, from_utf16(text)
    moved = [replace(mark, start=to(mark.start), end=to(mark.end)) for mark in marks]
    best = max(
        moved, marks, key=lambda reading: sum((one.start in starts) + (one.end in ends) for one in reading)
    )
    changed = sum(new != old for new, old in zip(best, marks, strict=True))
    notices.add("Labels whose offsets were read as UTF-16 units", where, changed)
    return best


def read(records: Sequence[FileRecord], notices: Notices) -> Iterator[Standoff]:
    for record in records:
        example = record.parse(_Example)
        links = [Link("relation", one.type, one.from_id, one.to_id) for one in example.relations]
        id = example.id or record.default_id
        marks = _in_characters(example.text, list(_marks(example)), record.where, notices)
        yield Standoff(
            record.file, record.where, id, example.text, marks, links, record.article_fields("meta")
        )
