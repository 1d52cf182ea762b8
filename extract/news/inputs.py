"""Finding the files, telling their formats, and reporting what cannot be read."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO, cast

from extract.documents import MAX_CHARACTERS, Article
from extract.errors import InputError
from extract.news.dates import AmbiguousDate, order_shown
from extract.news.json_records import read_json, read_json_lines
from extract.news.options import MAX_DOCUMENT_BYTES, DateOrder, Format, ReadOptions
from extract.news.records import WRONG_ENCODING, Found, OurFields, field_text, to_article
from extract.news.tables import header_in, read_table

STDIN = "-"
_HEAD_BYTES = 1 << 16
_SUFFIXES: dict[Format, tuple[str, ...]] = {
    "text": (".txt", ".text"),
    "json": (".json",),
    "jsonl": (".jsonl", ".ndjson"),
    "csv": (".csv", ".tsv", ".tab"),
    "html": (".html", ".htm", ".xhtml"),
    "xml": (".xml", ".rss", ".atom", ".rdf"),
    "pdf": (".pdf",),
}
_FORMATS = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes}


@dataclass(frozen=True)
class BadRecord:
    file: str
    line: int | None
    problem: str

    def __str__(self) -> str:
        return (
            f"{self.file}, line {self.line}: {self.problem}" if self.line else f"{self.file}: {self.problem}"
        )


@dataclass(frozen=True)
class PassedOver:
    """Files in a folder whose names show no format of news."""

    files: tuple[Path, ...]

    def __str__(self) -> str:
        return f"Passed over {len(self.files)} file(s) of no known format, such as {self.files[0]}."


class _Replayed(io.RawIOBase):
    """A stream with its first bytes put back, as a pipe cannot seek."""

    def __init__(self, head: bytes, rest: io.BufferedReader) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._head.readinto(buffer) or self._rest.readinto1(buffer)


def _format(suffix: str, head: str, options: ReadOptions) -> Format:
    named = _FORMATS.get(suffix.lower())
    if named in ("csv", "html", "xml", "pdf"):
        return named
    head = head.lstrip("\ufeff \t\r\n")
    first_line = re.split(r"[\r\n]", head, maxsplit=1)[0].rstrip()
    if named in ("json", "jsonl") or re.match(r'(\[\s*)?\{\s*"', head):
        if first_line.startswith("[") or first_line == "{":
            return "json"
        return "jsonl" if named == "jsonl" or first_line.endswith("}") or first_line == head else "json"
    if head.startswith("%PDF-"):
        return "pdf"
    if markup := re.match(r"<(!doctype html|html|!--)|<(\?xml|rss|feed|rdf:|nitf|news)", head, re.I):
        return "html" if markup[1] else "xml"
    header = header_in(first_line, options)
    return "csv" if header and header.known > 1 else "text"


def _read_document(kind: Format, file: BinaryIO, name: str | None) -> Iterator[Found]:
    """Formats that are parsed whole. Their parsers take long to import, so each waits for its first file."""
    data = file.read(MAX_DOCUMENT_BYTES + 1)
    if len(data) > MAX_DOCUMENT_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_DOCUMENT_BYTES:,} bytes for {kind.upper()}.")
    if kind == "xml":
        from extract.news.xml import read_xml

        yield from read_xml(data)
        return
    if kind == "pdf":
        from extract.news.pdf import read_pdf

        record = read_pdf(data)
    else:
        from extract.news.pages import read_page

        record = read_page(data)
    yield None, {"id": record.get("url") or name, **record}


def _read_stream(stream: io.BufferedReader, path: Path | None, options: ReadOptions) -> Iterator[Found]:
    head = stream.readline(_HEAD_BYTES)
    while len(head.strip()) < 16 and len(head) < _HEAD_BYTES and (line := stream.readline(_HEAD_BYTES)):
        head += line
    if not head.strip():
        raise InputError("it is empty.")
    binary = io.BufferedReader(_Replayed(head, stream))
    start = head.decode(options.encoding, "ignore")
    kind = options.format or _format(path.suffix if path else "", start, options)
    name = path.as_posix().encode(errors="replace").decode() if path else None
    if kind in ("html", "xml", "pdf"):
        for number, found in _read_document(kind, binary, name):
            yield number, found if isinstance(found, InputError) else OurFields(found)
        return
    if start.count("\0") > len(start) / 4:
        raise InputError(WRONG_ENCODING)
    encoding = "utf-8-sig" if codecs.lookup(options.encoding).name == "utf-8" else options.encoding
    file = io.TextIOWrapper(binary, encoding, errors="surrogateescape", newline="")
    if kind == "text":
        text = file.read(MAX_CHARACTERS + 1)
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"it is longer than the limit of {MAX_CHARACTERS:,} characters. Split it.")
        yield None, OurFields(id=name, text=text)
    else:
        yield from {"json": read_json, "jsonl": read_json_lines, "csv": read_table}[kind](file, options)


def _standard_input() -> AbstractContextManager[io.BufferedReader]:
    """Not through sys.stdin if we can help it: Python aborts if it exits while a thread waits on that."""
    try:
        return open(sys.stdin.fileno(), "rb", closefd=False)
    except io.UnsupportedOperation:
        return nullcontext(cast(io.BufferedReader, sys.stdin.buffer))


def _records(path: Path | None, options: ReadOptions) -> Iterator[Found]:
    try:
        with path.open("rb") if path else _standard_input() as stream:
            yield from _read_stream(stream, path, options)
    except InputError as error:
        yield None, error
    except UnicodeError:
        yield None, InputError(f"it is not in the encoding {options.encoding}.")
    except OSError as error:
        yield None, InputError(f"{error.strerror}.")


def _order_of_file(path: Path | None, options: ReadOptions) -> DateOrder | None:
    """The order of day and month, if the file's other dates settle it."""
    if path is None or not path.is_file():
        return None
    orders = set()
    for _, record in _records(path, options):
        if not isinstance(record, InputError):
            with suppress(InputError):
                orders |= {
                    order_shown(field_text(f, record, options) or "") for f in ("published", "updated")
                }
    orders.discard(None)
    return orders.pop() if len(orders) == 1 else None


def _read_file(path: Path | None, options: ReadOptions) -> Iterator[Article | BadRecord]:
    order_of_file = cache(lambda: _order_of_file(path, options))
    for line, record in _records(path, options):
        try:
            if isinstance(record, InputError):
                raise record
            named = replace(options, columns={}) if isinstance(record, OurFields) else options
            try:
                article = to_article(record, named)
            except AmbiguousDate:
                article = to_article(record, replace(named, date_order=order_of_file()))
        except InputError as error:
            yield BadRecord(str(path or "standard input"), line, str(error))
        else:
            yield article


def _read_folder(folder: Path, options: ReadOptions) -> Iterator[Article | BadRecord | PassedOver]:
    unreadable: list[OSError] = []
    others, found = [], False
    for parent, folders, names in os.walk(folder, onerror=unreadable.append):
        # A browser saves a page's frames and images in NAME_files, beside NAME.html.
        assets = {f"{Path(name).stem}_files" for name in names}
        folders[:] = sorted(
            name for name in folders if not name.startswith((".", "__MACOSX")) and name not in assets
        )
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith(".")):
            if options.format or path.suffix.lower() in _FORMATS:
                found = True
                yield from _read_file(path, options)
            else:
                others.append(path)
    yield from (BadRecord(error.filename, None, f"{error.strerror}.") for error in unreadable)
    if not found:
        yield BadRecord(str(folder), None, "it holds no file of a known format. Give --input-format.")
    elif others:
        yield PassedOver(tuple(others))


def read_articles(
    inputs: Iterable[str | Path], options: ReadOptions | None = None
) -> Iterator[Article | BadRecord | PassedOver]:
    """The articles of files, folders and standard input (`-`), in order, and a `BadRecord` a fault."""
    options = options or ReadOptions()
    for name in inputs:
        if name == STDIN:
            yield from _read_file(None, options)
        elif Path(name).is_dir():
            yield from _read_folder(Path(name), options)
        else:
            yield from _read_file(Path(name), options)
