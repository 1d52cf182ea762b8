"""Excel workbooks, with an article in each row."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime, time
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from extract.errors import InputError
from extract.readers.news.office import checked_package
from extract.readers.news.options import ReadOptions
from extract.readers.news.records import Found
from extract.readers.news.tables import NO_HEADER, check_columns, known_fields
from extract.readers.tables import Header, find_header, is_data

# Excel keeps 15 digits of a number.
_ROUNDED_FROM = 10**15


def _cell(value: object) -> str:
    """A cell as a CSV file would have it. Excel stores a day as its midnight."""
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, int | float) and abs(value) >= _ROUNDED_FROM:
        return f"{value:.14e}"
    return "" if value is None else str(unescape(str(value)))


def _table(sheet: Any, options: ReadOptions) -> tuple[Header | None, Iterator[tuple[int, list[str]]]]:
    def as_header(row: tuple[int, list[str]]) -> Header | None:
        names = [cell.strip() for cell in row[1]]
        return Header(names, known) if (known := known_fields(options, names)) else None

    sheet.reset_dimensions()  # some programs state too few rows
    rows = ((number, list(map(_cell, row))) for number, row in enumerate(sheet.values, 1))
    return find_header(rows, as_header)


def read_workbook(data: bytes, options: ReadOptions) -> list[Found]:
    """The rows of each visible sheet that has a header. A formula gives the value that was saved with it."""
    found: list[Found] = []
    has_header = False
    file = checked_package(data, ".xlsx")
    with (
        warnings.catch_warnings(action="ignore"),  # about styles and extensions that it does not keep
        closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as workbook,
    ):
        for sheet in (sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"):
            header, rows = _table(sheet, options)
            if header is None:
                continue
            has_header = True
            try:
                check_columns(header, options)
            except InputError as error:
                found.append((None, InputError(f"sheet {sheet.title!r}: {error}")))
                continue
            for number, cells in rows:
                cells = (cells + [""] * len(header.names))[: len(header.names)]
                if is_data(cells, header):
                    found.append((number, dict(zip(header.names, cells, strict=True))))
    if not has_header:
        raise InputError(NO_HEADER)
    return found
