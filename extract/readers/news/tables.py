"""Tables of articles, one in each row."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TextIO

from extract.errors import InputError
from extract.readers.news.fields import FIELDS, columns_for
from extract.readers.news.options import ReadOptions
from extract.readers.news.records import Found
from extract.readers.tables import HEADER_WITHIN, Header, read_csv

NO_HEADER = (
    f"none of the first {HEADER_WITHIN} lines names a column of text, such as text, body or content. "
    "Add a header, or give --column text=NAME."
)


def known_fields(options: ReadOptions, names: Sequence[str]) -> int:
    """How many of an article's fields these names give, or 0 if nothing among them can be its text."""
    known = {field for field in (*FIELDS, "description") if columns_for(field, names, options)}
    # A lone "Summary" or "Title" is more likely a heading above the table.
    has_stand_in = len(known) > 1 and known & {"title", "description"} and "text" not in options.columns
    return len(known) if "text" in known or has_stand_in else 0


def check_columns(header: Header, options: ReadOptions) -> None:
    names = header.names
    for field, name in options.columns.items():
        if not columns_for(field, names, options):
            raise InputError(f"it has no column {name!r}. Its columns are {', '.join(map(repr, names))}.")
    for name in columns_for("text", names, options)[:1]:
        if names.count(name) > 1:
            raise InputError(f"two columns are named {name!r}. Rename one.")


def read_table(file: TextIO, options: ReadOptions) -> Iterator[Found]:
    header, rows = read_csv(file, partial(known_fields, options))
    if header is not None:
        check_columns(header, options)
    yield from rows
    if header is None:
        raise InputError(NO_HEADER)
