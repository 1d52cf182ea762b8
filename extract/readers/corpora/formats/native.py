"""The native format: one labelled document a line. It is read strictly, with no repairs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from extract.documents import Document
from extract.errors import InputError
from extract.readers.corpora.draft import Found
from extract.readers.corpora.files import FileRecord
from extract.readers.corpora.notices import Notices


def _span_problems(document: Document) -> Iterator[str]:
    spans = [
        *((f"entity {label.id}", label.start, label.end) for label in document.entities or ()),
        *((f"trigger {label.id}", label.start, label.end) for label in document.triggers or ()),
        *((f"sentences[{at}]", one.start, one.end) for at, one in enumerate(document.sentences or ())),
    ]
    length = len(document.text)
    spans += [
        (f"tokens[{at}]", start, end)
        for at, (start, end) in enumerate(document.tokens or ())
        if not 0 <= start < end <= length
    ]
    for name, start, end in spans:
        if end > length:
            yield (
                f"{name} ends at {end}, but the text has {length} characters. "
                "Offsets count characters, not bytes"
            )
        elif not 0 <= start < end:
            yield f"{name} runs from {start} to {end}. Offsets start at 0, and the end is exclusive"


def _link_problems(document: Document) -> Iterator[str]:
    ids: set[str] = set()
    for label in (*(document.entities or ()), *(document.triggers or ())):
        if label.id in ids:
            yield f"two labels have the id {label.id}. Give each its own"
        if not label.type.strip():
            yield f"label {label.id} has an empty type. Name one"
        ids.add(label.id)
    triggers = {label.id for label in document.triggers or ()}
    for at, event in enumerate(document.events or ()):
        for id in set(event.triggers) - triggers:
            yield f"events[{at}].triggers names {id}, which is not the id of a trigger"
        for role, fillers in event.slots.items():
            for id in set(fillers) - ids:
                yield f"events[{at}].slots.{role} names {id}, which is not the id of a label"
    for at, relation in enumerate(document.relations or ()):
        for id in {relation.head, relation.tail} - ids:
            yield f"relations[{at}] names {id}, which is not the id of a label"


def problems(document: Document) -> Iterator[str]:
    yield from _span_problems(document)
    yield from _link_problems(document)
    try:
        _ = document.published_day
    except ValueError:
        yield f"published: {document.published!r} is not an ISO date. Write it as 2031-03-04"


def parsed(record: FileRecord) -> Document:
    document = record.parse(Document)
    for problem in problems(document):
        raise InputError(f"{record.where}: {problem}.")
    return document


def read(records: Sequence[FileRecord], notices: Notices) -> Iterator[Found]:
    for record in records:
        if isinstance(record.data, dict):
            for name in record.data.keys() - Document.model_fields.keys():
                notices.add(f"Documents whose unknown field {name!r} was ignored", record.where)
            if record.data.get("id") is None:
                record = replace(record, data=record.data | {"id": record.default_id})
        try:
            yield record.file, parsed(record)
        except InputError as error:
            notices.fault(str(error))


def lines(documents: Iterable[Document]) -> Iterator[str]:
    return (document.model_dump_json(exclude_defaults=True) + "\n" for document in documents)


def write(documents: Iterable[Document], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(lines(documents))
