"""Label Studio's JSON-MIN: a record for each annotation, with the task's data and a field for each control.

The records are put back into the layout of the full export, and read as that.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from extract.errors import InputError
from extract.readers.corpora.files import FileRecord
from extract.readers.corpora.formats import label_studio
from extract.readers.corpora.notices import Notices
from extract.readers.corpora.standoff import Standoff

_ABOUT_THE_ANNOTATION = ("annotator", "annotation_id", "created_at", "updated_at", "lead_time", "agreement")


def _is_control(value: object) -> bool:
    """Whether a field holds what a control labelled, which goes by any name that the project gave it."""
    match value:
        case [{"start": _, "end": _, **rest}, *_]:
            return any(str(name).endswith("labels") for name in rest)
    return False


def is_record(data: object) -> bool:
    return isinstance(data, dict) and (
        ("annotation_id" in data and "annotator" in data) or any(map(_is_control, data.values()))
    )


def _annotation(fields: dict[str, Any]) -> dict[str, Any]:
    results = [
        {"type": "labels", "from_name": name, "value": region}
        for name, regions in fields.items()
        if _is_control(regions)
        for region in regions
    ]
    return {"result": results, "updated_at": fields.get("updated_at")}


def _tasks(records: Sequence[FileRecord]) -> list[FileRecord]:
    """One task for all the records of a file that have the same id."""
    tasks: dict[tuple[str, str], FileRecord] = {}
    for record in records:
        fields = record.data
        if not isinstance(fields, dict):
            raise InputError(f"{record.where}: it is not an object, as the other records are.")
        data = {
            name: value
            for name, value in fields.items()
            if name not in _ABOUT_THE_ANNOTATION and not _is_control(value)
        }
        key = record.file.name, str(fields.get("id", record.where))
        task = tasks.setdefault(key, replace(record, data={"data": data, "annotations": []}))
        # A task that nobody has submitted is exported with an empty annotation_id.
        if fields.get("annotation_id", "not exported") not in (None, ""):
            task.data["annotations"].append(_annotation(fields))
    return list(tasks.values())


def read(records: Sequence[FileRecord], notices: Notices) -> Iterator[Standoff]:
    """The relations are not exported, so triggers are not events, which would seem to have no arguments."""
    for standoff in label_studio.read(_tasks(records), notices):
        notices.add("Tasks in JSON-MIN, which keeps only spans (export JSON for relations)", standoff.where)
        marks = [replace(mark, kind="trigger") if mark.kind == "event" else mark for mark in standoff.marks]
        without_links = {"events": None, "relations": None}
        original = standoff.original and standoff.original.model_copy(update=without_links)
        yield replace(standoff, marks=marks, original=original)
