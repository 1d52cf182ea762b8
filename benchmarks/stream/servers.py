"""Servers that belong to one run of a benchmark."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from kg.services.neo4j import LocalNeo4j
from kg.services.valkey import LocalValkey
from kg.settings import load_settings


@contextmanager
def own_servers() -> Iterator[Path]:
    """A home that is thrown away, since benchmarks empty the graph and kill its servers."""
    for name in [name for name in os.environ if name.startswith(("NEO4J_", "CELERY_"))]:
        del os.environ[name]
    with TemporaryDirectory() as folder:
        os.environ["KG_HOME"] = folder
        try:
            yield Path(folder)
        finally:
            LocalValkey(load_settings()).stop()
            LocalNeo4j(load_settings()).stop()
