"""Printing rows of data as a table, JSON Lines or CSV."""

import csv
import json
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TextIO

import click

format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "jsonl", "csv"]),
    default="table",
    show_default=True,
    help="How to print the data.",
)

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def print_jsonl(records: Iterable[Mapping[str, Any]]) -> None:
    for record in records:
        sys.stdout.write(json.dumps(record, ensure_ascii=False, default=str) + "\n")


def _cell(value: Any) -> str:
    if isinstance(value, Mapping | list | tuple | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else str(value)


def _spreadsheet_cell(value: Any) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return "'" + value if is_formula else _cell(value)


def write_csv(
    columns: Sequence[str], rows: Iterable[Mapping[str, Any]], file: TextIO, *, header: bool = True
) -> None:
    writer = csv.writer(file, lineterminator="\n")
    if header:
        writer.writerow(map(_spreadsheet_cell, columns))
    writer.writerows([_spreadsheet_cell(row.get(column)) for column in columns] for row in rows)


def _print_table(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def plain(value: Any) -> Text:
        return Text(_CONTROL.sub(" ", f"{value:.6g}" if isinstance(value, float) else _cell(value)))

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for column in columns:
        table.add_column(plain(column), overflow="fold")
    for row in rows:
        table.add_row(*(plain(row.get(column)) for column in columns))
    Console(width=None if sys.stdout.isatty() else 200).print(table)


def print_line(parts: Iterable[Any]) -> None:
    """One line for a terminal, which an article's text cannot steer."""
    line = "  ".join(_cell(part) for part in parts if part is not None)
    sys.stdout.write(_CONTROL.sub(" ", line).replace("\n", " ") + "\n")


def print_rows(columns: Sequence[str], rows: Iterable[Mapping[str, Any]], output_format: str) -> None:
    if output_format == "jsonl":
        print_jsonl(rows)
    elif output_format == "csv":
        write_csv(columns, rows, sys.stdout)
    else:
        _print_table(columns, rows)


def note(message: str) -> None:
    """Tell the user something that is not data."""
    click.echo(message, err=True)
