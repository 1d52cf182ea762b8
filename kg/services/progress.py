"""Showing slow work on stderr: live in a terminal, as a few lines in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

Advance = Callable[[int], None]
"""Call it with each amount of work that has been done."""
_SECONDS_BEFORE_A_BAR = 1
_SECONDS_BETWEEN_LINES = 10


def tell(message: str) -> None:
    print(message, file=sys.stderr)


@contextmanager
def waiting(message: str) -> Iterator[None]:
    """Show a message while a slow step runs."""
    from rich.console import Console
    from rich.text import Text

    console = Console(stderr=True)
    if not console.is_terminal:
        tell(f"{message}...")
    with console.status(Text(message)):
        yield


@contextmanager
def _bar(message: str, total: int | None, *, in_bytes: bool) -> Iterator[Advance]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import DownloadColumn, MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), DownloadColumn() if in_bytes else MofNCompleteColumn())
    # An export's standard output must stay where it is.
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(escape(message), total=total)
        yield lambda amount: progress.advance(task, amount)


@contextmanager
def counting(message: str, total: int | None, *, in_bytes: bool = False) -> Iterator[Advance]:
    """Show how much of some work is done: as a bar in a terminal, else as a line every ten seconds.

    Work that is soon over shows nothing.
    """
    done, shown_at = 0, time.monotonic()
    bar: Advance | None = None

    def amount(number: int) -> str:
        return f"{number / 1e6:,.0f} MB" if in_bytes else f"{number:,}"

    def advance(more: int) -> None:
        nonlocal done, shown_at, bar
        done, seconds = done + more, time.monotonic() - shown_at
        if bar:
            bar(more)
        elif seconds >= _SECONDS_BEFORE_A_BAR and sys.stderr.isatty():
            bar = stack.enter_context(_bar(message, total, in_bytes=in_bytes))
            bar(done)
        elif seconds >= _SECONDS_BETWEEN_LINES:
            shown_at += seconds
            tell(f"{message}: {amount(done)}{f' of {amount(total)}' if total else ''}")

    with ExitStack() as stack:
        yield advance


@contextmanager
def downloading(name: str, size: int) -> Iterator[Advance]:
    """Show a download's progress. Yields a function to call with each number of bytes received."""
    if not sys.stderr.isatty():
        tell(f"Downloading {name} ({size / 1e6:.0f} MB)...")
    with counting(f"Downloading {name}", size, in_bytes=True) as advance:
        yield advance
