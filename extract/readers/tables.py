"""Tables as spreadsheets save them: finding the header, and pairing each row's cells with its names."""

import csv
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import TextIO, TypeVar

from extract.errors import InputError
from extract.readers.decoding import BYTE_ORDER_MARK
from extract.readers.lines import MAX_RECORD_CHARACTERS, bounded_lines

T = TypeVar("T")
HEADER_WITHIN = 30

# How many of the wanted fields a row's cells name. It is 0 if they cannot be the header.
CountKnown = Callable[[Sequence[str]], int]
# A line's number, and its cells by name or what is wrong with it.
Row = tuple[int, dict[str, str | None] | InputError]


@dataclass(frozen=True)
class Header:
    """A table's header. `known` counts the wanted fields that it names."""

    names: list[str]
    known: int
    delimiter: str = ","
    has_space_after_delimiter: bool = False


def header_in(line: str, count_known: CountKnown) -> Header | None:
    """The best reading of this line as a header, if it is one."""
    readings = []
    for delimiter in ",;\t|":
        with suppress(csv.Error):
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            if known := count_known(names := [cell.strip() for cell in cells]):
                readings.append(Header(names, known, delimiter, f"{delimiter} " in line))
    return max(readings, key=lambda header: (header.known, len(header.names)), default=None)


def find_header(
    rows: Iterator[T], as_header: Callable[[T], Header | None]
) -> tuple[Header | None, Iterator[T]]:
    """The header among the first rows, and the rows below it."""
    top, headers = [], []
    for index, row in enumerate(islice(rows, HEADER_WITHIN)):
        top.append(row)
        if found := as_header(row):
            headers.append((index, found))
            if found.known > 1:
                break
    if not headers:
        return None, iter(())
    index, header = max(headers, key=lambda found: found[1].known)  # a title above may hold a word like Story
    return header, chain(top[index + 1 :], rows)


def is_data(cells: Sequence[str], header: Header) -> bool:
    """False for an empty row, and for the header when it comes again."""
    return (
        any(map(str.strip, cells)) and [cell.strip(BYTE_ORDER_MARK + " ") for cell in cells] != header.names
    )


def _cells(lines: Iterable[tuple[int, str]], header: Header) -> Iterator[tuple[int, list[str] | InputError]]:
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


def _rows(lines: Iterable[tuple[int, str]], header: Header) -> Iterator[Row]:
    names = header.names
    for number, cells in _cells(lines, header):
        if isinstance(cells, InputError):
            yield number, cells
        elif any(cell.strip() for cell in cells[len(names) :]):
            problem = f"it has {len(cells)} cells, but the header has {len(names)}."
            yield number, InputError(f"{problem} Put quotes around text that holds {header.delimiter!r}.")
        elif is_data(cells, header):
            yield number, dict(zip_longest(names, cells[: len(names)]))


def read_csv(file: TextIO, count_known: CountKnown) -> tuple[Header | None, Iterator[Row]]:
    """A CSV or TSV file's header, if it has one, and its rows. Lines past the limit are refused last."""
    csv.field_size_limit(MAX_RECORD_CHARACTERS)
    refused: list[Row] = []

    def short_lines() -> Iterator[tuple[int, str]]:
        for number, line in enumerate(bounded_lines(file, MAX_RECORD_CHARACTERS), 1):
            if isinstance(line, InputError):
                refused.append((number, line))
            else:
                yield number, line

    header, below = find_header(short_lines(), lambda numbered: header_in(numbered[1], count_known))
    return header, chain(_rows(below, header) if header else (), refused)
