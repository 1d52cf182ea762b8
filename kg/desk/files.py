"""Watching a file that another program rewrites."""

import time
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from kg.feeds.state import load_state, save_state
from kg.services import Unavailable
from kg.store.connection import Graph


def poll_file(
    graph: Graph, path: Path, submit: Callable[[], str | None], tell: Callable[[str], None]
) -> None:
    """Submit a file unless it is as it was, and record how that went. `submit` returns why it failed."""
    state = load_state(graph, path.as_uri())
    try:
        found = path.stat()
    except OSError as error:
        problem: str | None = f"{error.strerror}."
    else:
        version = {"size": str(found.st_size), "changed": str(found.st_mtime_ns)}
        problem = None if version == state.validators else submit()
        state.validators = {} if problem else version
    if problem:
        tell(f"Could not read {path}: {problem}")
        state.failures += 1
        state.record_error(problem)
    else:
        state.failures, state.last_success = 0, datetime.now(UTC)
    save_state(graph, path.as_uri(), state)


def watch_file(
    graph: Graph, path: Path, interval: float, submit: Callable[[], str | None], tell: Callable[[str], None]
) -> None:
    while True:
        try:
            poll_file(graph, path, submit, tell)
        except Unavailable as error:
            tell(f"{error} Still watching.")
        time.sleep(interval)
