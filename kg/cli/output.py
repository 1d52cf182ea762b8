"""Printing rows of data as a table, JSON Lines or CSV."""

import csv
import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TextIO

import click

from kg.cli.terminal import printable

format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "jsonl", "csv"]),
    default="table",
    show_default=True,
    help="How to print the data.",
)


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


def _for_reading(text: str) -> str:
    """Tables and lines are for people, so they are made printable even on their way through a pipe."""
    return printable(text.replace("\t", " ").replace("\r", " "))


def _print_table(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    from kg.cli.tables import print_table

    def readable(value: Any) -> str:
        return _for_reading(f"{value:.6g}" if isinstance(value, float) else _cell(value))

    print_table(list(map(readable, columns)), [[readable(row.get(name)) for name in columns] for row in rows])


def print_line(parts: Iterable[Any]) -> None:
    """One line for a terminal, which an article's text cannot steer."""
    line = "  ".join(_cell(part) for part in parts if part is not None)
    sys.stdout.write(_for_reading(line).replace("\n", " ") + "\n")


def print_rows(columns: Sequence[str], rows: Iterable[Mapping[str, Any]], output_format: str) -> None:
    if output_format == "jsonl":
        print_jsonl(rows)
    elif output_format == "csv":
        write_csv(columns, rows, sys.stdout)
    else:
        _print_table(columns, rows)


def note(message: str) -> None:
    """Tell the user something that is not data."""
    click.echo(printable(message), err=True)
