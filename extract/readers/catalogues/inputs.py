"""From a catalogue's file or bytes to its records."""

import gzip
import io
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import cast

from pydantic import ValidationError

from extract.errors import InputError, first_problem
from extract.readers.catalogues import emsc, eonet, gdacs, usgs
from extract.readers.catalogues.entries import Found, csv_entries, json_entries, xml_entries
from extract.readers.catalogues.fields import Entry
from extract.readers.catalogues.recognition import Layout, recognise_catalogue
from extract.readers.catalogues.records import Agency, CatalogueRecord, Skipped
from extract.readers.decoding import decode, text_stream
from extract.readers.streams import HEAD_BYTES, BadRecord, Previewed, explained_failures, open_file

_READERS: dict[Layout, Callable[[Entry], CatalogueRecord | Skipped]] = {
    Layout("USGS", "geojson"): usgs.read_feature,
    Layout("USGS", "csv"): usgs.read_row,
    Layout("USGS", "xml"): usgs.read_atom_entry,
    Layout("EMSC", "geojson"): emsc.read_feature,
    Layout("EMSC", "xml"): emsc.read_rss_item,
    Layout("GDACS", "geojson"): gdacs.read_feature,
    Layout("GDACS", "xml"): gdacs.read_rss_item,
    Layout("EONET", "geojson"): eonet.read_feature,
    Layout("EONET", "json"): eonet.read_event,
}
# These agencies give several entries for one event, in no fixed order.
_MERGERS: dict[Agency | None, Callable[[CatalogueRecord, CatalogueRecord], CatalogueRecord]] = {
    "GDACS": gdacs.merge,
    "EONET": eonet.merge,
}
_GZIP = b"\x1f\x8b"


def _open(source: Path | bytes | io.BufferedReader) -> AbstractContextManager[io.BufferedReader]:
    if isinstance(source, Path):
        return open_file(source)
    if not isinstance(source, bytes):
        return nullcontext(source)
    file = gzip.GzipFile(fileobj=io.BytesIO(source)) if source.startswith(_GZIP) else io.BytesIO(source)
    return cast(io.BufferedReader, file)


def is_catalogue(source: Path | bytes, encoding: str = "utf-8") -> bool:
    """Whether a file or a download is for `read_catalogue`. So is one that it refuses by name."""
    try:
        with explained_failures(encoding), _open(source) as stream:
            head = decode(stream.read(HEAD_BYTES), encoding, "ignore")
    except InputError:
        return False
    try:
        return recognise_catalogue(head) is not None
    except InputError:
        return True


def _entries(layout: Layout, file: io.BufferedReader, head: str, encoding: str) -> Iterator[Found]:
    if layout.format == "xml":
        return xml_entries(file, head)
    if layout.format == "csv":
        return csv_entries(text_stream(file, encoding), usgs.known_columns)
    return json_entries(text_stream(file, encoding), head)


def _record(layout: Layout, entry: Entry | InputError) -> CatalogueRecord | Skipped:
    if isinstance(entry, InputError):
        raise entry
    try:
        return _READERS[layout](entry)
    except ValidationError as error:
        raise InputError(f"{first_problem(error)}.") from None
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"it is not laid out as {layout.agency} publishes its records ({error}).") from None


def _read(
    stream: io.BufferedReader, name: str, encoding: str
) -> Iterator[CatalogueRecord | Skipped | BadRecord]:
    start = stream.read(HEAD_BYTES)
    head = decode(start, encoding, "replace")
    if (layout := recognise_catalogue(head)) is None:
        raise InputError("it is not a catalogue of USGS, EMSC, GDACS or EONET.")
    merge = _MERGERS.get(layout.agency)
    events: dict[str, CatalogueRecord | Skipped] = {}
    file = cast(io.BufferedReader, io.BufferedReader(Previewed(stream, encoding, start)))
    for number, (line, entry) in enumerate(_entries(layout, file, head, encoding), 1):
        try:
            record = _record(layout, entry)
        except InputError as error:
            yield BadRecord(name, line, str(error), None if layout.format == "csv" else number)
            continue
        if merge is None:
            yield record
            continue
        earlier = events.setdefault(record.id, record)
        if isinstance(earlier, CatalogueRecord) and isinstance(record, CatalogueRecord):
            events[record.id] = merge(earlier, record)
    yield from events.values()


def read_catalogue(
    source: Path | bytes | io.BufferedReader, name: str | None = None, encoding: str = "utf-8"
) -> Iterator[CatalogueRecord | Skipped | BadRecord]:
    """The records of a catalogue, which may be gzipped. `name` is what a `BadRecord` calls it."""
    name = name or (str(source) if isinstance(source, Path) else "the catalogue")
    try:
        with explained_failures(encoding), _open(source) as stream:
            yield from _read(stream, name, encoding)
    except InputError as error:
        yield BadRecord(name, None, str(error))
