"""Showing slow set-up on stderr: live in a terminal, as one line in a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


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
def downloading(name: str, size: int) -> Iterator[Callable[[int], None]]:
    """Show a download's progress. Yields a function to call with each number of bytes received."""
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    console = Console(stderr=True)
    if not console.is_terminal:
        tell(f"Downloading {name} ({size / 1e6:.0f} MB)...")
    columns = (*Progress.get_default_columns(), DownloadColumn())
    with Progress(*columns, console=console, disable=not console.is_terminal) as progress:
        task = progress.add_task(f"Downloading {name}", total=size)
        yield lambda received: progress.advance(task, received)
