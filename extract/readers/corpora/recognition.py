"""Telling the format of each file, and handing the files to their readers."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence

from extract.readers.corpora.draft import Found
from extract.readers.corpora.files import File, FileRecord, json_records
from extract.readers.corpora.formats import (
    ace,
    casie,
    conll,
    csm,
    doccano,
    jmee,
    label_studio,
    muc,
    native,
    oneie,
)
from extract.readers.corpora.formats.brat import reader as brat
from extract.readers.corpora.notices import Notices
from extract.readers.corpora.standoff import Standoff, assemble

_JSON_LINES = (".jsonl", ".jsonlines", ".ndjson")
# A folder's read-me, checksums and configuration are not worth a notice.
_PAPERWORK = ("readme", "license", "licence", "copying", "sha256sums")
_JSON_READERS: dict[str, Callable[[Sequence[FileRecord], Notices], Iterator[Found]]] = {
    "native": native.read,
    "CASIE": casie.read,
    "MUC-4": muc.read,
    "JMEE": jmee.read,
    "OneIE": oneie.read,
    "CSM": csm.read,
}


def _json_format(data: object) -> str | None:
    """None also where the record could be of several formats, such as a text with no labels."""
    match data:
        case {"content": _, "cyberevent": _}:
            return "CASIE"
        case {"doctext": _}:
            return "MUC-4"
        case {"words": _, "golden-entity-mentions": _} | {"words": _, "golden-event-mentions": _}:
            return "JMEE"
        case {"doc_id": _, "entity_mentions": _} | {"doc_id": _, "event_mentions": _}:
            return "OneIE"
        case {"doc_key": _, "clusters": _, **rest} if "sentences" not in rest:
            return "OneIE"
        case {"sentence": _, "BIO": _}:
            return "CSM"
        case {"data": dict()}:
            return "Label Studio"
        case {"entities": [{"start": _}, *_]} | {"triggers": _} | {"events": _}:
            return "native"
        case {"label": list()} | {"labels": list()} | {"entities": [{"start_offset": _} | list(), *_]}:
            return "doccano"
    return None


def _format_of_records(file: File, records: Sequence[FileRecord]) -> str | None:
    has_text = any(isinstance(record.data, dict) and "text" in record.data for record in records)
    otherwise = "native" if has_text or file.path.suffix.lower() in _JSON_LINES else None
    return next(filter(None, (_json_format(record.data) for record in records)), otherwise)


def _is_annotated_text(file: File) -> bool:
    return file.path.suffix.lower() == ".txt" and any(
        file.beside(file.path.stem + end).path.exists() for end in brat.SUFFIXES
    )


def read_files(
    files: Sequence[File], trigger_types: Collection[str], notices: Notices
) -> Iterator[tuple[str, Found]]:
    records = defaultdict[str, list[FileRecord]](list)
    by_format = defaultdict[str, list[File]](list)
    for file in files:
        name, suffix = file.path.name.lower(), file.path.suffix.lower()
        if suffix in brat.SUFFIXES:
            by_format["brat"].append(file)
        elif name.endswith(ace.SUFFIX):
            by_format["ACE"].append(file)
        elif suffix in (".json", *_JSON_LINES):
            found = json_records(file)
            if format := _format_of_records(file, found):
                records[format] += found
            else:
                notices.add("Files in no known format, not read", file.name)
        elif name.startswith(_PAPERWORK) or _is_annotated_text(file):
            continue
        elif suffix in conll.SUFFIXES or (suffix in conll.POSSIBLE_SUFFIXES and conll.looks_like_conll(file)):
            by_format["CoNLL"].append(file)
        elif suffix in (*conll.POSSIBLE_SUFFIXES, ".csv"):
            notices.add("Files in no known format, not read", file.name)
    for format, read in _JSON_READERS.items():
        yield from ((format, found) for found in read(records[format], notices))
    yield from (("ACE", found) for found in ace.read(by_format["ACE"], notices))
    standoffs: dict[str, Iterator[Standoff]] = {
        "brat": brat.read(by_format["brat"], notices),
        "CoNLL": conll.read(by_format["CoNLL"], notices),
        "Label Studio": label_studio.read(records["Label Studio"], notices),
        "doccano": doccano.read(records["doccano"], notices),
    }
    for format, flat in standoffs.items():
        yield from ((format, found) for found in assemble(list(flat), trigger_types, notices))
