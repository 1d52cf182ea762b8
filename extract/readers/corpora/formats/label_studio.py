"""Label Studio's JSON: tasks with `labels` spans, relations and per-region choices."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal
from xml.etree import ElementTree

from pydantic import AliasChoices, Field

from extract.documents import Document, Record
from extract.errors import InputError
from extract.readers.corpora.files import FileRecord
from extract.readers.corpora.formats.brat.names import escaped, unescaped
from extract.readers.corpora.formats.native import parsed
from extract.readers.corpora.notices import Notices
from extract.readers.corpora.standoff import MAIN, SAME_ENTITY, SAME_EVENT, Link, Mark, Standoff, flatten

_ORIGINAL = "kg"
_TRIGGERS = "triggers"


class _Value(Record):
    # In HTML and in dialogues, these are paths and not offsets.
    start: int | Any = Field(None, union_mode="left_to_right")
    end: int | Any = Field(None, union_mode="left_to_right")
    text: Any = None
    labels: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()


class _Result(Record):
    type: str
    id: str | None = None
    from_name: str = ""
    to_name: str = ""
    value: _Value = _Value()
    from_id: str = ""
    to_id: str = ""
    direction: str = "right"
    labels: tuple[str, ...] | None = None


class _Annotation(Record):
    result: tuple[_Result, ...] = ()
    was_cancelled: bool = False
    ground_truth: bool = False
    updated_at: str | None = None


class _Task(Record):
    id: str | None = None
    data: dict[str, Any]
    annotations: tuple[_Annotation, ...] = Field(
        (), validation_alias=AliasChoices("annotations", "completions")
    )


def _text(task: _Task, results: Sequence[_Result], where: str) -> str:
    """The text that was labelled. An export does not say which field that is, so we go by the quotes."""
    texts = {name: value for name, value in task.data.items() if isinstance(value, str)}
    quotes = [one.value.text for one in results if one.type == "labels" and isinstance(one.value.text, str)]
    named = [
        name for name in (*(one.to_name for one in results if one.type == "labels"), "text") if name in texts
    ]
    if not texts or (results and not named and not any(one.type == "labels" for one in results)):
        raise InputError(f"{where}: data has no text. Export a project that labels spans of text.")

    def fit(name: str) -> tuple[int, bool, int]:
        return sum(quote in texts[name] for quote in quotes), name in named[:1], len(texts[name])

    return texts[max(texts, key=fit)]


def _marks(results: Sequence[_Result], text: str, where: str, notices: Notices) -> list[Mark]:
    marks: dict[str, Mark] = {}
    for number, result in sorted(enumerate(results), key=lambda pair: pair[1].type == "choices"):
        value = result.value
        is_span = isinstance(value.start, int) and isinstance(value.end, int)
        if result.type == "labels" and is_span and value.labels:
            quote = value.text if isinstance(value.text, str) else None
            if quote and quote != text[value.start : value.end]:
                quote = quote.replace("\\n", "\n")  # Label Studio spells out a line break in a quote.
            kind: Literal["event", "entity"] = "event" if result.from_name == _TRIGGERS else "entity"
            for type in value.labels:
                id = result.id if result.id and result.id not in marks else f"{number} {type}"
                marks[id] = Mark(id, type, value.start, value.end, quote, kind)
        elif result.type == "choices" and result.id in marks and value.choices:
            marks[result.id].attributes[unescaped(result.from_name)] = ",".join(value.choices)
        elif result.type != "relation":
            notices.add(f"Label Studio results of type {result.type} that label no span, not kept", where)
    return list(marks.values())


def _links(results: Sequence[_Result], marks: Sequence[Mark], original: Document | None) -> Iterator[Link]:
    events = {mark.id for mark in marks if mark.kind == "event"}
    exported = set(flatten(original)[1]) if original else set()
    for result in (result for result in results if result.type == "relation"):
        head, tail = (
            (result.to_id, result.from_id) if result.direction == "left" else (result.from_id, result.to_id)
        )
        for type in result.labels or ("related",):
            relation = Link("relation", type, head, tail)
            if type in (SAME_ENTITY, SAME_EVENT):
                yield replace(relation, kind="same")
            elif relation in exported or not {head, tail} & events:
                yield relation
            else:
                yield Link("argument", type, *((head, tail) if head in events else (tail, head)))


def read(records: Sequence[FileRecord], notices: Notices) -> Iterator[Standoff]:
    for record in records:
        task = record.parse(_Task)
        done = [annotation for annotation in task.annotations if not annotation.was_cancelled]
        if not done:
            notices.add("Tasks left out because nobody has submitted them", record.where)
            continue
        notices.add("Annotations passed over for the ground truth or the latest", record.where, len(done) - 1)
        results = max(reversed(done), key=lambda one: (one.ground_truth, one.updated_at or "")).result
        kept = task.data.get(_ORIGINAL)
        original = parsed(replace(record, data=kept)) if isinstance(kept, dict) else None
        id = str(task.data.get("id") or task.id or record.default_id)
        text = _text(task, results, record.where)
        marks = _marks(results, text, record.where, notices)
        links = list(_links(results, marks, original))
        yield Standoff(
            record.file, record.where, id, text, marks, links, record.article_fields("data"), original
        )


def _results(marks: Sequence[Mark], links: Sequence[Link]) -> Iterator[dict[str, Any]]:
    for mark in marks:
        control = "entities" if mark.kind == "entity" else _TRIGGERS
        attributes = ((escaped(name), "choices", value) for name, value in mark.attributes.items())
        for name, type, chosen in ((control, "labels", mark.type), *attributes):
            value = {"start": mark.start, "end": mark.end, "text": mark.quote, type: [chosen]}
            yield {"id": mark.id, "from_name": name, "to_name": "text", "type": type, "value": value}
    for link in links:
        yield {
            "type": "relation",
            "from_id": link.head,
            "to_id": link.tail,
            "direction": "right",
            "labels": [link.type],
        }


def _configuration(flat: Sequence[tuple[list[Mark], list[Link]]]) -> bytes:
    labels = defaultdict[str, set[str]](set)
    attributes = defaultdict[str, set[str]](set, {MAIN: {"true"}})
    for mark in (mark for marks, _ in flat for mark in marks):
        labels["entities" if mark.kind == "entity" else _TRIGGERS].add(mark.type)
        for name, value in mark.attributes.items():
            attributes[escaped(name)].add(value)
    view = ElementTree.Element("View")

    def add(tag: str, child: str, values: set[str], **settings: str) -> None:
        parent = ElementTree.SubElement(view, tag, settings)
        parent.extend([ElementTree.Element(child, value=value) for value in sorted(values)])

    add(
        "Relations",
        "Relation",
        {SAME_ENTITY, SAME_EVENT, *(link.type for _, links in flat for link in links)},
    )
    for name, types in labels.items():
        add("Labels", "Label", types, name=name, toName="text")
    ElementTree.SubElement(view, "Text", name="text", value="$text")
    for name, values in attributes.items():
        add("Choices", "Choice", values, name=name, toName="text", perRegion="true")
    ElementTree.indent(view)
    return ElementTree.tostring(view) + b"\n"


def configuration_path(tasks: Path) -> Path:
    return tasks.with_name(f"{tasks.stem}.config.xml")


def write(documents: Sequence[Document], path: Path, as_predictions: bool = False) -> None:
    """Write tasks and their labeling interface. Predictions count only once a task is submitted."""
    flat = [flatten(document) for document in documents]
    tasks = [
        {
            "data": {
                "text": document.text,
                _ORIGINAL: document.model_dump(mode="json", exclude_defaults=True),
            },
            "predictions" if as_predictions else "annotations": [{"result": list(_results(marks, links))}],
        }
        for document, (marks, links) in zip(documents, flat, strict=True)
    ]
    lines = ",\n".join(json.dumps(task, ensure_ascii=False) for task in tasks)
    path.write_text(f"[\n{lines}\n]\n", encoding="utf-8")
    configuration_path(path).write_bytes(_configuration(flat))
