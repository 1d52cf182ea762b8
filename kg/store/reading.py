"""A user's own read-only Cypher, with its results as plain data."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, LiteralString, cast

import neo4j
from neo4j.graph import Node, Path, Relationship
from neo4j.spatial import Point
from neo4j.time import Date, DateTime, Duration, Time

from extract.errors import KgError
from kg.store.connection import Graph, Row


def _plain(value: Any) -> Any:
    match value:
        case Node():
            return {"labels": sorted(value.labels), "properties": _plain(dict(value))}
        case Relationship():
            return {"type": value.type, "properties": _plain(dict(value))}
        case Path():
            return {"nodes": _plain(value.nodes), "relationships": _plain(value.relationships)}
        case Date() | DateTime() | Time() | Duration():
            return value.iso_format()
        case Point():
            axes = ("longitude", "latitude", "height") if value.srid in (4326, 4979) else "xyz"
            return dict(zip(axes, value, strict=False))
        case Mapping():
            return {key: _plain(item) for key, item in value.items()}
        case list() | tuple():
            return list(map(_plain, value))
        case float() if not math.isfinite(value):
            return str(value)  # JSON has no such numbers
        case bytes() | bytearray():
            return value.hex()
    return value


@contextmanager
def read_only_query(
    graph: Graph, text: str, parameters: Row, seconds: float
) -> Iterator[tuple[list[str], Iterator[Row]]]:
    """The columns and the rows, which stream."""
    try:
        with graph.session(read_only=True) as session:
            result = session.run(neo4j.Query(cast(LiteralString, text), timeout=seconds), parameters)  # type: ignore[redundant-cast]
            yield (
                list(result.keys()),
                (_plain(dict(zip(record.keys(), record, strict=True))) for record in result),
            )
    except neo4j.exceptions.Neo4jError as error:
        code = str(error.code)
        if code.endswith(("AccessMode", "Forbidden")):
            raise KgError(
                "This query writes, and `kg query` only reads. Use Neo4j Browser: `kg browse`."
            ) from error
        if "TimedOut" in code:
            raise KgError(
                f"The query ran longer than {seconds:g} s. Narrow it, or raise --timeout."
            ) from error
        # The lines after the first repeat the query with a pointer.
        raise KgError(f"Neo4j refused the query: {str(error.message).strip().splitlines()[0]}") from error
