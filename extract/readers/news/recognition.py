"""Telling a file's format from its name and its first lines."""

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import PurePath

from extract.errors import InputError
from extract.readers.news.options import Format, ReadOptions
from extract.readers.news.tables import known_fields
from extract.readers.streams import is_gzip
from extract.readers.tables import HEADER_WITHIN, header_in

_SUFFIXES: dict[Format, tuple[str, ...]] = {
    "text": (".txt", ".text"),
    "json": (".json", ".geojson"),
    "jsonl": (".jsonl", ".ndjson"),
    "csv": (".csv", ".tsv", ".tab"),
    "html": (".html", ".htm", ".xhtml", ".mhtml", ".mht"),
    "xml": (".xml", ".rss", ".atom", ".rdf"),
    "pdf": (".pdf",),
    "docx": (".docx",),
    "xlsx": (".xlsx", ".xlsm"),
    "eml": (".eml",),
}
_FORMATS = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes}
# Read as text, these would give markup or a misleading message about the encoding.
_REMEDIES = {
    "Save it as .xlsx or CSV": (".xls", ".ods", ".numbers", ".parquet"),
    "Save it as .docx, text or PDF": (".doc", ".odt", ".rtf", ".pages"),
    "Save each message as .eml": (".msg", ".mbox"),
    "Extract its pages as HTML first": (".warc", ".wacz"),
    "Save the page as HTML": (".webarchive",),
    "Unpack it first": (".zip", ".tar", ".tgz", ".bz2", ".xz", ".zst", ".7z"),
}
# How the same kinds start, for one with another name or on standard input.
_STARTS = {
    ".warc": re.compile(r"WARC/\d"),
    ".rtf": re.compile(r"\{\\rtf"),
    ".mbox": re.compile(r"From \S+ +\w{3} \w{3} +\d\d? \d\d:\d\d"),
}
_MAIL_HEADER = re.compile(
    r"(From|To|Date|Subject|Received|Return-Path|Delivered-To|Message-ID|MIME-Version|Content-Type|Reply-To"
    r"|Authentication-Results|(X|ARC|DKIM)-[\w-]+): ",
    re.IGNORECASE,
)
_MAIL_HEADER_LINES = 500


def _suffix(path: PurePath) -> str:
    return (PurePath(path.stem) if is_gzip(path) else path).suffix.lower()


def is_named_as_news(path: PurePath) -> bool:
    return _suffix(path) in _FORMATS


def _holds_table(top: str, options: ReadOptions) -> bool:
    """A header that names two fields, on the first line or with a row below it."""
    lines = [*filter(str.strip, re.split(r"[\r\n]", top)), ""][: HEADER_WITHIN + 1]
    return any(
        header.known > 1 and (number == 0 or header.delimiter in below)
        for number, (line, below) in enumerate(pairwise(lines))
        if (header := header_in(line, partial(known_fields, options)))
    )


def _is_mail(top: Callable[[int], str]) -> bool:
    """Headers that name a sender and include one that only a mail program writes."""
    if not _MAIL_HEADER.match(top(1)):
        return False
    headers = re.split(r"\n\r?\n", top(_MAIL_HEADER_LINES), maxsplit=1)[0]
    names = {name.lower() for name in re.findall(r"(?m)^([\w-]+):", headers)}
    return "from" in names and not names.isdisjoint(
        {"mime-version", "content-type", "message-id", "received"}
    )


def _refuse_unread(suffix: str) -> None:
    for remedy, suffixes in _REMEDIES.items():
        if suffix in suffixes:
            raise InputError(f"kg does not read {suffix} files. {remedy}.")


def recognise(path: PurePath | None, top: Callable[[int], str], options: ReadOptions) -> Format:
    """A file's format. `top(n)` gives its first n lines. We ask for few, as a pipe may be slow."""
    suffix = _suffix(path) if path else ""
    _refuse_unread(suffix)
    named = _FORMATS.get(suffix)
    if named in ("csv", "html", "xml", "pdf", "docx", "xlsx", "eml"):
        return named
    head = top(1)
    _refuse_unread(next((kind for kind, start in _STARTS.items() if start.match(head)), ""))
    if head.startswith("PK\x03\x04"):
        raise InputError(
            "it is an Office file or a ZIP archive. Give --input-format docx or xlsx, or unpack it."
        )
    if _is_mail(top):
        return "html" if head.startswith("From: <Saved by ") else "eml"
    first_line = re.split(r"[\r\n]", head, maxsplit=1)[0].rstrip()
    if named in ("json", "jsonl") or re.match(r'(\[\s*)?\{\s*"|\[\s*\]\s*$', head):
        if first_line.startswith("[") or first_line == "{":
            return "json"
        return "jsonl" if named == "jsonl" or first_line.endswith("}") or first_line == head else "json"
    if head.startswith("%PDF-"):
        return "pdf"
    if markup := re.match(r"<(!doctype html|html|head|!--)|<(\?xml|rss|feed|rdf:|nitf|news)", head, re.I):
        return "html" if markup[1] else "xml"
    return "csv" if _holds_table(head, options) or _holds_table(top(HEADER_WITHIN), options) else "text"
