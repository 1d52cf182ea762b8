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
    label_studio_min,
    muc,
    native,
    oneie,
    tagged_tokens,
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
    """The format of one record, or None if it could be of several, as a text with no labels could."""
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
        case {"data": dict(), "annotations": _}:
            return "Label Studio"
        case _ if label_studio_min.is_record(data):
            return "Label Studio JSON-MIN"
        case {"data": dict()}:
            return "Label Studio"
        case _ if tagged_tokens.is_record(data):
            return "tokens and tags"
        case {"entities": [{"start": _}, *_]} | {"triggers": _} | {"events": _}:
            return "native"
        case {"label": [_, *_]} | {"labels": [_, *_]} | {"entities": [{"start_offset": _} | list(), *_]}:
            return "doccano"
    return None


def _text_of(record: FileRecord) -> str | None:
    match record.data:
        case {"text": str(text)} | {"data": str(text)}:
            return text
    return None


def _format_without_labels(
    file: File, records: Sequence[FileRecord], doccano_texts: set[str | None]
) -> str | None:
    """The format of a file in which no record shows one, such as that of a doccano member who did nothing."""
    fields = {name for record in records if isinstance(record.data, dict) for name in record.data}
    match records:
        case [FileRecord(data={"label": []} | {"labels": []}), *_]:
            return "doccano"
        case [first, *_] if _text_of(first) in doccano_texts and {"entities", "relations"} <= fields:
            return "doccano"
    return "native" if "text" in fields or file.path.suffix.lower() in _JSON_LINES else None


def _records_by_format(files: Sequence[File], notices: Notices) -> defaultdict[str, list[FileRecord]]:
    records = {file: json_records(file) for file in files}
    shown = {
        file: next(filter(None, (_json_format(record.data) for record in records[file])), None)
        for file in files
    }
    doccano_texts = {_text_of(one) for file in files if shown[file] == "doccano" for one in records[file]}
    by_format = defaultdict[str, list[FileRecord]](list)
    for file in files:
        if format := shown[file] or _format_without_labels(file, records[file], doccano_texts):
            by_format[format] += records[file]
        else:
            notices.add("Files in no known format, not read", file.name)
    return by_format


def _is_annotated_text(file: File) -> bool:
    return file.path.suffix.lower() == ".txt" and any(
        file.beside(file.path.stem + end).path.exists() for end in brat.SUFFIXES
    )


def read_files(
    files: Sequence[File], trigger_types: Collection[str], notices: Notices
) -> Iterator[tuple[str, Found]]:
    """Each document of these files, with the name of its format."""
    by_format = defaultdict[str, list[File]](list)
    for file in files:
        name, suffix = file.path.name.lower(), file.path.suffix.lower()
        if suffix in brat.SUFFIXES:
            by_format["brat"].append(file)
        elif name.endswith(ace.SUFFIX):
            by_format["ACE"].append(file)
        elif suffix in (".json", *_JSON_LINES):
            by_format["JSON"].append(file)
        elif name.startswith(_PAPERWORK) or _is_annotated_text(file):
            continue
        elif suffix in conll.SUFFIXES or (suffix in conll.POSSIBLE_SUFFIXES and conll.looks_like_conll(file)):
            by_format["CoNLL"].append(file)
        elif suffix in (*conll.POSSIBLE_SUFFIXES, ".csv"):
            notices.add("Files in no known format, not read", file.name)
    records = _records_by_format(by_format["JSON"], notices)
    for format, read in _JSON_READERS.items():
        yield from ((format, found) for found in read(records[format], notices))
    yield from (("ACE", found) for found in ace.read(by_format["ACE"], notices))
    standoffs: dict[str, Iterator[Standoff]] = {
        "brat": brat.read(by_format["brat"], notices),
        "CoNLL": conll.read(by_format["CoNLL"], notices),
        "Label Studio": label_studio.read(records["Label Studio"], notices),
        "Label Studio JSON-MIN": label_studio_min.read(records["Label Studio JSON-MIN"], notices),
        "tokens and tags": tagged_tokens.read(records["tokens and tags"], notices),
        "doccano": doccano.read(records["doccano"], notices),
    }
    for format, flat in standoffs.items():
        yield from ((format, found) for found in assemble(list(flat), trigger_types, notices))
