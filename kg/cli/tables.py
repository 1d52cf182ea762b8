"""Laying out a table so that it fits the terminal, with ids, dates and numbers in one piece."""

import os
import sys
from collections.abc import Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

_PIPE_WIDTH = 200
_GAP = 3
# An article's key is the longest word that must stay whole. An address or a path may be folded.
_LONGEST_WORD = 32
_NARROWEST_PROSE = 14


def _widths(columns: Sequence[Sequence[str]], room: int) -> list[int] | None:
    """Narrow the widest columns until all fit. None if that would break words."""
    widths, least = [], []
    for cells in columns:
        text = "\n".join(cells)
        widths.append(min(room, max(map(cell_len, text.split("\n")))))
        words = (size for size in map(cell_len, text.split()) if size <= _LONGEST_WORD)
        least.append(max([min(widths[-1], _NARROWEST_PROSE), *words]))
    if sum(least) > room:
        return None
    for _ in range(sum(widths) - room):
        widest = max((i for i, width in enumerate(widths) if width > least[i]), key=widths.__getitem__)
        widths[widest] -= 1
    return widths


def _one_below_another(names: Sequence[str], rows: Sequence[Sequence[str]]) -> Table:
    """Each row as a block, with a line for each cell that is not empty."""
    table = Table(box=None, pad_edge=False, show_header=False)
    table.add_column(overflow="fold")
    table.add_column(overflow="fold")
    for number, row in enumerate(rows):
        if number:
            table.add_row()
        for name, cell in zip(names, row, strict=True):
            if cell:
                table.add_row(Text(name), Text(cell))
    return table


def print_table(names: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    has_width = sys.stdout.isatty() or "COLUMNS" in os.environ
    # With no styles, since standard output lets no escape through to a terminal.
    console = Console(width=None if has_width else _PIPE_WIDTH, color_system=None)
    widths = _widths(list(zip(names, *rows, strict=True)), console.width - _GAP * (len(names) - 1))
    if widths is None:
        console.print(_one_below_another(names, rows))
        return
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for name, width in zip(names, widths, strict=True):
        table.add_column(Text(name), overflow="fold", width=width)
    for row in rows:
        table.add_row(*map(Text, row))
    console.print(table)
