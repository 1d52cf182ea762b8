"""The graph in Neo4j: the connection, and the templates that articles and events meet in."""

import sys
from importlib import import_module

# The driver imports pandas wherever it is installed, only to accept frames as query parameters. That would
# double the start of every command, so it is told that there is none unless the program has loaded it.
if "pandas" not in sys.modules:
    sys.modules["pandas"] = None  # type: ignore[assignment]
    try:
        import_module("neo4j")
    finally:
        del sys.modules["pandas"]
