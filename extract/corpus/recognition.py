"""Telling the format of each file, and handing the files to their readers."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from extract.corpus.draft import Found
from extract.corpus.files import File, JsonRecord, json_records
from extract.corpus.formats import casie, jmee, muc, native
from extract.corpus.notices import Notices

_JSON_LINES = (".jsonl", ".jsonlines", ".ndjson")
_JSON_READERS: dict[str, Callable[[Sequence[JsonRecord], Notices], Iterator[Found]]] = {
    "native": native.read,
    "CASIE": casie.read,
    "MUC-4": muc.read,
    "JMEE": jmee.read,
}


def may_hold_labels(file: File) -> bool:
    return file.path.suffix.lower() in (".json", *_JSON_LINES)


def _json_format(data: object) -> str | None:
    match data:
        case {"content": _, "cyberevent": _}:
            return "CASIE"
        case {"doctext": _}:
            return "MUC-4"
        case {"words": _, "golden-entity-mentions": _} | {"words": _, "golden-event-mentions": _}:
            return "JMEE"
        case {"text": _}:
            return "native"
    return None


def read_files(files: Sequence[File], notices: Notices) -> Iterator[tuple[str, Found]]:
    records = defaultdict[str, list[JsonRecord]](list)
    for file in files:
        found = json_records(file)
        name = next(filter(None, (_json_format(record.data) for record in found)), None)
        if name is None and file.path.suffix.lower() not in _JSON_LINES:
            notices.add("Files in no known format, not read", file.name)
        else:
            records[name or "native"] += found
    for name, found in records.items():
        yield from ((name, document) for document in _JSON_READERS[name](found, notices))
