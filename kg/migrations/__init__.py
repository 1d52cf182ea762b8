"""Numbered migrations of the graph.

The module `format_N` in this package turns format N - 1 into format N, and the highest N is the format that
this kg reads. Each defines `STEPS`, a tuple of functions that take the `Graph`. Today's schema is in place
before the first step. A finished step is recorded and never runs again. An interrupted one runs again from
its start, so it must do only what is left to do.
"""

import pkgutil
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module

from cypher import query
from extract.errors import KgError
from kg.services.progress import tell
from kg.store.connection import Graph
from kg.store.format import Format, read_format, record_progress
from kg.store.locks import exclusive_lock

Step = Callable[[Graph], None]

FIRST_FORMAT = 1
_PREFIX = "format_"


@cache
def current_format() -> int:
    """The format that this kg reads. It comes from the modules' names, so none needs importing."""
    names = (module.name for module in pkgutil.iter_modules(__path__))
    numbers = (int(name.removeprefix(_PREFIX)) for name in names if name.startswith(_PREFIX))
    return max(numbers, default=FIRST_FORMAT)


def _steps(version: int) -> Sequence[Step]:
    steps: Sequence[Step] = import_module(f"{__name__}.{_PREFIX}{version}").STEPS
    return steps


def check_not_newer(stored: Format | None) -> None:
    """Refuse a graph that a later kg has written."""
    if stored and stored.version > current_format():
        raise KgError(
            f"The graph has format {stored.version}, from a newer kg, and this kg reads up to format "
            f"{current_format()}. Upgrade kg, or use another KG_HOME or NEO4J_DATABASE."
        )


def needs_migration(stored: Format) -> bool:
    return stored.version < current_format() or stored.steps_done is not None


def check_no_workers(graph: Graph, stored: Format) -> None:
    """Workers that run on an old graph are of an older kg, and would go on writing its format."""
    [row] = graph.read(query("graph/count_workers"))
    if row["workers"]:
        raise KgError(
            f"The graph must be migrated from format {stored.version} to {current_format()}, but "
            f"{row['workers']} worker(s) of an older kg are using it. Stop them, with any `kg watch` and "
            "`kg events --follow`, and try again."
        )


def migrate(graph: Graph) -> None:
    """Run the steps that are left. Of several processes one runs them, and the others wait for it."""
    with exclusive_lock(graph, "migration") as check_lock:
        # A write, even of nothing, makes a cluster's next read wait for what the last holder did.
        graph.write("RETURN 1")
        while (stored := read_format(graph)) and needs_migration(stored):
            check_not_newer(stored)
            version = stored.version + 1 if stored.steps_done is None else stored.version
            steps, done = _steps(version), stored.steps_done or 0
            # The new number is recorded first, so that an older kg refuses a half-migrated graph.
            record_progress(graph, version, done)
            for number, step in enumerate(steps[done:], start=done + 1):
                tell(f"Migrating the graph to format {version}, step {number} of {len(steps)}...")
                step(graph)
                check_lock()
                record_progress(graph, version, number)
            record_progress(graph, version, None)
        check_not_newer(stored)
