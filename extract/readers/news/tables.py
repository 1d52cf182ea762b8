"""CSV and TSV as spreadsheets save them."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import TextIO

from extract.errors import InputError
from extract.readers.decoding import BYTE_ORDER_MARK
from extract.readers.lines import bounded_lines
from extract.readers.news.options import MAX_RECORD_CHARACTERS, ReadOptions
from extract.readers.news.records import FIELDS, Found, columns_for

HEADER_WITHIN = 30


@dataclass(frozen=True)
class Header:
    """A table's header. `known` counts the article's fields that it names."""

    delimiter: str
    names: list[str]
    known: int
    has_space_after_delimiter: bool


def header_in(line: str, options: ReadOptions) -> Header | None:
    """The best reading of this line as a header, if it names a column of text."""
    readings = []
    for delimiter in ",;\t|":
        with suppress(csv.Error):
            names = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            if columns_for("text", names, options):
                known = sum(bool(columns_for(field, names, options)) for field in FIELDS)
                readings.append(
                    Header(delimiter, list(map(str.strip, names)), known, f"{delimiter} " in line)
                )
    return max(readings, key=lambda header: (header.known, len(header.names)), default=None)


def _rows(lines: Iterable[tuple[int, str]], header: Header) -> Iterator[tuple[int, list[str] | InputError]]:
    """Rows with their first line. The lines that a stray quote swallowed are read again."""
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []
    ahead = iter(lines)

    def feed() -> Iterator[str]:
        while numbered := again.popleft() if again else next(ahead, None):
            taken.append(numbered)
            yield numbered[1]

    while True:
        taken.clear()
        try:
            reader = csv.reader(
                feed(),
                delimiter=header.delimiter,
                strict=True,
                skipinitialspace=header.has_space_after_delimiter,
            )
            cells = next(reader, None)
        except csv.Error:
            number, line = taken[0]
            again.extendleft(reversed(taken[1:]))
            if header.delimiter == "\t":  # many programs write TSV with no quoting at all
                yield number, line.rstrip("\r\n").split("\t")
            else:
                yield number, InputError('a quote is left open. Inside a quoted cell, write " as "".')
            continue
        if cells is None:
            return
        yield taken[0][0], cells


def read_table(file: TextIO, options: ReadOptions) -> Iterator[Found]:
    csv.field_size_limit(MAX_RECORD_CHARACTERS)
    refused: list[Found] = []

    def short_lines() -> Iterator[tuple[int, str]]:
        for number, line in enumerate(bounded_lines(file, MAX_RECORD_CHARACTERS), 1):
            if isinstance(line, InputError):
                refused.append((number, line))
            else:
                yield number, line

    lines = short_lines()
    top, headers = [], []
    for index, numbered in enumerate(islice(lines, HEADER_WITHIN)):
        top.append(numbered)
        if found := header_in(numbered[1], options):
            headers.append((index, found))
            if found.known > 1:
                break
    if not headers:
        yield from refused
        raise InputError(
            f"none of the first {HEADER_WITHIN} lines names a column of text, such as text, body or content. "
            "Add a header, or give --column text=NAME."
        )
    index, header = max(headers, key=lambda found: found[1].known)  # a title above may hold a word like Story
    names = header.names
    for field, name in options.columns.items():
        if not columns_for(field, names, options):
            raise InputError(f"it has no column {name!r}. Its columns are {', '.join(map(repr, names))}.")
    for name in columns_for("text", names, options)[:1]:
        if names.count(name) > 1:
            raise InputError(f"two columns are named {name!r}. Rename one.")
    for number, cells in _rows(chain(top[index + 1 :], lines), header):
        if isinstance(cells, InputError):
            yield number, cells
        elif any(cell.strip() for cell in cells[len(names) :]):
            problem = f"it has {len(cells)} cells, but the header has {len(names)}."
            yield number, InputError(f"{problem} Put quotes around text that holds {header.delimiter!r}.")
        elif any(map(str.strip, cells)) and [cell.strip(BYTE_ORDER_MARK + " ") for cell in cells] != names:
            yield number, dict(zip_longest(names, cells[: len(names)]))
    yield from refused
