"""CSV and TSV as spreadsheets save them."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, zip_longest
from typing import TextIO

from extract.errors import InputError
from extract.news.lines import bounded_lines
from extract.news.options import MAX_RECORD_CHARACTERS, ReadOptions
from extract.news.records import Found, columns_for

HEADER_WITHIN = 30


def header_in(line: str, options: ReadOptions) -> tuple[str, list[str]] | None:
    """The delimiter and the column names, if this line names a column of text."""
    readings = []
    for delimiter in ",;\t|":
        with suppress(csv.Error):
            names = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            if columns_for("text", names, options):
                readings.append((delimiter, [name.strip() for name in names]))
    return max(readings, key=lambda reading: len(reading[1]), default=None)


def _rows(lines: Iterable[tuple[int, str]], delimiter: str) -> Iterator[tuple[int, list[str] | InputError]]:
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
            cells = next(csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=True), None)
        except csv.Error:
            number, line = taken[0]
            again.extendleft(reversed(taken[1:]))
            if delimiter == "\t":  # many programs write TSV with no quoting at all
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
        for number, line in enumerate(bounded_lines(file), 1):
            if isinstance(line, InputError):
                refused.append((number, line))
            else:
                yield number, line

    lines = short_lines()
    top = list(islice(lines, HEADER_WITHIN))
    headers = [(index, found) for index, (_, line) in enumerate(top) if (found := header_in(line, options))]
    if not headers:
        yield from refused
        raise InputError(
            f"none of the first {HEADER_WITHIN} lines names a column of text, such as text, body or content. "
            "Add a header, or give --column text=NAME."
        )
    index, (delimiter, names) = headers[0]
    for field, name in options.columns.items():
        if not columns_for(field, names, options):
            raise InputError(f"it has no column {name!r}. Its columns are {', '.join(map(repr, names))}.")
    for name in columns_for("text", names, options)[:1]:
        if names.count(name) > 1:
            raise InputError(f"two columns are named {name!r}. Rename one.")
    for number, cells in _rows(chain(top[index + 1 :], lines), delimiter):
        if isinstance(cells, InputError):
            yield number, cells
        elif any(cell.strip() for cell in cells[len(names) :]):
            problem = f"it has {len(cells)} cells, but the header has {len(names)}."
            yield number, InputError(f"{problem} Put quotes around text that holds {delimiter!r}.")
        elif any(map(str.strip, cells)) and [cell.strip("\ufeff ") for cell in cells] != names:
            yield number, dict(zip_longest(names, cells[: len(names)]))
    yield from refused
