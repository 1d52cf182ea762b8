"""doccano's two JSON Lines layouts: spans in `label`, or `entities` with `relations`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import regex
from pydantic import AliasChoices, Field

from extract.documents import Record
from extract.readers.corpora.alignment import recounting, recounting_graphemes
from extract.readers.corpora.files import FileRecord
from extract.readers.corpora.notices import Notices
from extract.readers.corpora.splits import split_of_file
from extract.readers.corpora.standoff import Link, Mark, Standoff

# The ways in which offsets may have been counted, the likeliest first.
_COUNTINGS: dict[str, Callable[[str], Callable[[int], int]]] = {
    "as UTF-16 units": partial(recounting, utf16=True),
    "as characters": recounting,
    "as UTF-16 units, with each line end as one": partial(recounting, utf16=True, short_line_ends=True),
    "with each line end as one character": partial(recounting, short_line_ends=True),
    "with each letter and its accents as one character": recounting_graphemes,
}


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
    label: tuple[tuple[int, int, str], ...] = Field((), validation_alias=AliasChoices("label", "labels"))
    entities: tuple[tuple[int, int, str] | _Entity, ...] = ()
    relations: tuple[_Relation, ...] = ()


def _marks(example: _Example) -> Iterator[Mark]:
    for number, span in enumerate((*example.label, *example.entities)):
        if isinstance(span, _Entity):
            yield Mark(span.id or f"{number} ", span.label, span.start_offset, span.end_offset)
        else:
            yield Mark(f"{number} ", span[2], span[0], span[1])


def _standoff(record: FileRecord) -> Standoff:
    example = record.parse(_Example)
    links = [Link("relation", one.type, one.from_id, one.to_id) for one in example.relations]
    id, marks = example.id or record.default_id, list(_marks(example))
    return Standoff(record.file, record.where, id, example.text, marks, links, record.article_fields("meta"))


def _one_copy_of_each(standoffs: Sequence[Standoff], notices: Notices) -> Iterator[Standoff]:
    """The copy of each text with the most labels.

    The export has a file for each member of the project, with every text in it, whether that member labelled
    it or not.
    """
    files = {standoff.file for standoff in standoffs}
    splits = {file: split_of_file(file, file.path) for file in files}
    copies = defaultdict[tuple[str | None, str, str], list[Standoff]](list)
    for standoff in standoffs:
        copies[splits[standoff.file], standoff.id, standoff.text].append(standoff)
    for same in copies.values():
        best = max(same, key=lambda one: len(one.marks) + len(one.links))
        for other in (one for one in same if one is not best):
            if other.marks:
                notices.add("Members' labels passed over for those of the member with the most", other.where)
            else:
                notices.add("Copies left out because that member did not label the text", other.where)
        if not best.marks:
            notices.add(
                "Texts with no label, read as negatives (to leave out unread ones, export only the approved)",
                best.where,
            )
        yield best


def _is_counted_one_way(text: str) -> bool:
    return max(text, default="") <= "\uffff" and len(regex.findall(r"\X", text)) == len(text)


def _readings(standoff: Standoff) -> dict[str, tuple[int, list[Mark]]]:
    """For each way of counting, how many ends of labels fall on a word's edge, and the labels."""
    if not standoff.marks or _is_counted_one_way(standoff.text):
        return {}
    words = [word.span() for word in regex.finditer(r"\w+|(?=\S)\X", standoff.text)]
    starts, ends = {start for start, _ in words}, {end for _, end in words}
    readings = {}
    for name, counting in _COUNTINGS.items():
        to = counting(standoff.text)
        marks = [replace(mark, start=to(mark.start), end=to(mark.end)) for mark in standoff.marks]
        readings[name] = sum((mark.start in starts) + (mark.end in ends) for mark in marks), marks
    return readings


def _in_characters(standoffs: Sequence[Standoff], notices: Notices) -> Iterator[Standoff]:
    """doccano quotes no text, and may count an emoji as two, or a line end or an accented letter as one.

    So each text takes the counting that best fits its words or, between equals, those of the whole export.
    """
    readings = [_readings(standoff) for standoff in standoffs]
    overall = Counter[str]()
    for reading in readings:
        overall.update({name: fit for name, (fit, _) in reading.items()})
    for standoff, reading in zip(standoffs, readings, strict=True):
        if not reading:
            yield standoff
            continue
        fits = {name: (fit, overall[name]) for name, (fit, _) in reading.items()}
        best = max(fits, key=fits.__getitem__)
        marks = reading[best][1]
        moved = sum(new != old for new, old in zip(marks, standoff.marks, strict=True))
        notices.add(f"Labels whose offsets were read {best}", standoff.where, moved)
        yield replace(standoff, marks=marks)


def read(records: Sequence[FileRecord], notices: Notices) -> Iterator[Standoff]:
    standoffs = [_standoff(record) for record in records]
    return _in_characters(list(_one_copy_of_each(standoffs, notices)), notices)
