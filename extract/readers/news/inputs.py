"""Finding the files, handing each to its reader, and reporting what cannot be read."""

import io
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from extract.documents import MAX_CHARACTERS, Article
from extract.errors import InputError
from extract.readers.catalogues import CatalogueRecord, Skipped, read_catalogue, recognise_catalogue
from extract.readers.dates import DateOrder, order_shown
from extract.readers.decoding import WRONG_ENCODING, text_stream
from extract.readers.folders import walk
from extract.readers.json_records import json_lines, json_values
from extract.readers.lines import MAX_RECORD_CHARACTERS
from extract.readers.news.archives import is_export, split_export
from extract.readers.news.fields import Fields, columns_for, field_text, published_text
from extract.readers.news.json_articles import read_json
from extract.readers.news.options import (
    MAX_DOCUMENT_BYTES,
    Format,
    ReadOptions,
)
from extract.readers.news.parsers import Parsers
from extract.readers.news.recognition import is_named_as_news, recognise
from extract.readers.news.records import Found, StandardFields, Summary, listed_names, to_article
from extract.readers.news.tables import read_table
from extract.readers.streams import BadRecord, Previewed, explained_failures, open_file

STDIN = "-"
_CATALOGUE_HEAD_LINES = 200
Catalogued = CatalogueRecord | Skipped | BadRecord
# A browser saves a page's frames and images beside NAME.html, in a folder that it names in its own language.
_ASSETS = ("_files", "_fichiers", "_archivos", "_arquivos", "_ficheiros", "_file", "-Dateien")


@dataclass(frozen=True)
class Note:
    """Something that the user should know about how a record was read. It is no fault."""

    file: str
    line: int | None
    kind: str
    remark: str

    def __str__(self) -> str:
        return str(BadRecord(self.file, self.line, self.remark))


@dataclass(frozen=True)
class PassedOver:
    """Files in a folder whose names show no format of news, and links to other folders."""

    files: tuple[Path, ...]

    def __str__(self) -> str:
        what = "file(s) of no known format or linked folder(s)"
        return f"Passed over {len(self.files)} {what}, such as {self.files[0]}."


def _standard(records: Iterable[Found]) -> Iterator[Found]:
    return ((line, one if isinstance(one, InputError) else StandardFields(one)) for line, one in records)


def _read_document(
    kind: Format, file: BinaryIO, name: str | None, options: ReadOptions, parsers: Parsers
) -> Iterable[Found]:
    """The records of a file that is parsed whole, such as a page."""
    data = file.read(MAX_DOCUMENT_BYTES + 1)
    if len(data) > MAX_DOCUMENT_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_DOCUMENT_BYTES:,} bytes for {kind.upper()}.")
    if kind == "xlsx":
        return parsers.workbook(data, options)
    records = parsers.document(kind, data)
    match records:
        # One article goes by its file's name. Those of an export have a source, and must not share an id.
        case [(_, dict(record))] if "source" not in record:
            records = split_export(record["text"]) or [(None, {"id": record.get("url") or name, **record})]
    return _standard(records)


def _read_text(file: TextIO, name: str | None) -> Iterator[Found]:
    """The file as one article, unless it is an archive's export, which may be longer."""
    text = file.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS and is_export(text):
        text += file.read(MAX_DOCUMENT_BYTES - MAX_CHARACTERS)
        if len(text) > MAX_DOCUMENT_BYTES:
            raise InputError(f"it is longer than the limit of {MAX_DOCUMENT_BYTES:,} characters. Split it.")
    records = split_export(text)
    if not records and len(text) > MAX_CHARACTERS:
        raise InputError(f"it is longer than the limit of {MAX_CHARACTERS:,} characters. Split it.")
    return _standard(records or [(None, {"id": name, "text": text})])


def _is_catalogue(previewed: Previewed, path: Path | None) -> bool:
    """A pipe may be slow, so more than a line of it is read only if it may be one long document."""
    head = previewed.top(1)
    is_document = head.startswith(("<", "{", "[")) and not head.partition("\n")[0].rstrip().endswith("}")
    if is_document or (path and path.is_file()):
        head = previewed.top(_CATALOGUE_HEAD_LINES)
    return recognise_catalogue(head) is not None


def _read_stream(
    stream: io.BufferedReader, path: Path | None, options: ReadOptions, parsers: Parsers
) -> Iterator[Found | Catalogued]:
    previewed = Previewed(stream, options.encoding)
    start = previewed.top(1)
    if not start and not stream.peek(1):
        raise InputError("it is empty.")
    if not (options.format or options.columns) and _is_catalogue(previewed, path):
        binary = io.BufferedReader(previewed)
        yield from read_catalogue(
            cast(io.BufferedReader, binary), str(path or "standard input"), options.encoding
        )
        return
    kind = options.format or recognise(path, previewed.top, options)
    binary = io.BufferedReader(previewed)
    name = path.as_posix().encode(errors="replace").decode() if path else None
    if kind not in ("text", "csv", "json", "jsonl"):
        yield from _read_document(kind, binary, name, options, parsers)
        return
    if "\0" in start:
        raise InputError(WRONG_ENCODING)
    file = text_stream(binary, options.encoding)
    if kind == "text":
        yield from _read_text(file, name)
    elif kind == "csv":
        yield from read_table(file, options)
    else:
        records = json_lines if kind == "jsonl" else json_values
        yield from read_json(records(file, MAX_RECORD_CHARACTERS), options)


def _standard_input() -> AbstractContextManager[io.BufferedReader]:
    """Standard input, opened afresh, as Python aborts if it exits while a thread waits on sys.stdin."""
    try:
        return open(sys.stdin.fileno(), "rb", closefd=False)
    except io.UnsupportedOperation:
        return nullcontext(cast(io.BufferedReader, sys.stdin.buffer))


def _records(path: Path | None, options: ReadOptions, parsers: Parsers) -> Iterator[Found | Catalogued]:
    try:
        with explained_failures(options.encoding), open_file(path) if path else _standard_input() as stream:
            yield from _read_stream(stream, path, options, parsers)
    except InputError as error:
        yield None, error


def _order_of_file(path: Path | None, options: ReadOptions, parsers: Parsers) -> DateOrder | None:
    """The order of day and month, if the file's other dates settle it."""
    if path is None or not path.is_file():
        return None
    orders = set()
    for found in _records(path, options, parsers):
        if isinstance(found, tuple) and not isinstance(record := found[1], InputError):
            with suppress(InputError):
                dates = (published_text(record, options), field_text("updated", record, options))
                orders |= {order_shown(date or "") for date in dates}
    orders.discard(None)
    return orders.pop() if len(orders) == 1 else None


def _remarks(record: Fields, article: Article, options: ReadOptions) -> Iterator[tuple[str, str]]:
    """Each field that a row or an object lacks and --column may supply, with the remark about it."""
    if not (article.published or "published" in options.columns or columns_for("published", record, options)):
        yield (
            "published",
            (
                f"no date of publication was found among {listed_names(record)}, so words such as "
                '"Monday" give no date. If there is one, give --column published=NAME.'
            ),
        )
    if isinstance(article, Summary) and not columns_for("text", record, options):
        yield "text", "it has no body, so its title and description are read. --column text=NAME names one."


def _read_file(
    path: Path | None, options: ReadOptions, parsers: Parsers
) -> Iterator[Article | Catalogued | Note]:
    file = str(path or "standard input")
    order_of_file = cache(lambda: _order_of_file(path, options, parsers))
    without_columns = replace(options, columns={})
    unmatched: set[str] | None = None
    last_line: int | None = 0
    last_names: tuple[str, ...] = ()
    for number, found in enumerate(_records(path, options, parsers), 1):
        if not isinstance(found, tuple):
            yield found
            continue
        line, record = found
        try:
            if isinstance(record, InputError):
                raise record
            applying = without_columns if isinstance(record, StandardFields) else options
            article = to_article(record, applying, order_of_file)
        except InputError as error:
            yield BadRecord(file, line, str(error), number if line and line == last_line else None)
        else:
            if not isinstance(record, StandardFields):
                fields = options.columns if unmatched is None else unmatched
                unmatched = {field for field in fields if not columns_for(field, record, options)}
                if (names := tuple(record)) != last_names:
                    yield from (Note(file, line, *remark) for remark in _remarks(record, article, options))
                    last_names = names
            yield article
        last_line = line
    for field in sorted(unmatched or ()):
        yield BadRecord(file, None, f"no record has a field {options.columns[field]!r}. Check --column.")


def _is_folder(path: Path) -> bool:
    """False also where we may not look, so that opening the file reports why."""
    with suppress(OSError):
        return path.is_dir()
    return False


def _asset_folders(files: Sequence[str]) -> set[str]:
    return {Path(name).stem + end for name in files for end in _ASSETS}


def _read_folder(
    folder: Path, options: ReadOptions, parsers: Parsers
) -> Iterator[Article | Catalogued | Note | PassedOver]:
    others: list[Path] = []
    found = False
    for path in walk(folder, follow_links=False, left_out=_asset_folders):
        if isinstance(path, OSError):
            yield BadRecord(path.filename, None, f"{path.strerror}.")
        elif (options.format or is_named_as_news(path)) and not _is_folder(path):
            found = True
            yield from _read_file(path, options, parsers)
        else:
            others.append(path)
    if not found:
        yield BadRecord(str(folder), None, "it holds no file of a known format. Give --input-format.")
    elif others:
        yield PassedOver(tuple(others))


def _read_input(
    name: str | Path, options: ReadOptions, parsers: Parsers
) -> Iterator[Article | Catalogued | Note | PassedOver]:
    if name == STDIN:
        return _read_file(None, options, parsers)
    return (_read_folder if _is_folder(Path(name)) else _read_file)(Path(name), options, parsers)


def read_sources(
    inputs: Iterable[str | Path], options: ReadOptions | None = None
) -> Iterator[Article | Catalogued | Note | PassedOver]:
    """The articles of files, folders and standard input (`-`) in order, with a `BadRecord` for each fault.

    A catalogue gives its records. Each kind of `Note` comes once, with the first record that it is true of.
    """
    options = options or ReadOptions()
    noted: set[str] = set()
    with Parsers(options.parse_seconds, remedy="Split it, or raise --parse-seconds.") as parsers:
        for name in inputs:
            for found in _read_input(name, options, parsers):
                if isinstance(found, Note):
                    if found.kind in noted:
                        continue
                    noted.add(found.kind)
                yield found


def read_articles(
    inputs: Iterable[str | Path], options: ReadOptions | None = None
) -> Iterator[Article | BadRecord | Note | PassedOver]:
    """As `read_sources`, for those who want only news. A catalogue is a fault, reported once."""
    agencies = set()
    for found in read_sources(inputs, options):
        if not isinstance(found, CatalogueRecord | Skipped):
            yield found
        elif found.agency not in agencies:
            agencies.add(found.agency)
            yield BadRecord(
                f"{found.agency}'s catalogue", None, "it holds records and no news. `kg ingest` stores them."
            )
