"""Type matrices and example walks, kept in memory because they take long and a build never changes."""

import math
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock

from cypher import query
from extract.training.matrix import MatrixKind
from kg.network import Network, type_matrix
from kg.store.connection import Graph, Row

SHADES = 8
# One at a time: a reload waits for the first answer, and does not start the same work again.
_computing = Lock()


@dataclass(frozen=True)
class Matrix:
    """A network's type matrix. `values` has a row for each entity type and a column for each trigger type."""

    network: str
    kind: MatrixKind
    length: int
    entity_types: tuple[str, ...]
    trigger_types: tuple[str, ...]
    values: list[list[float]]


@lru_cache(maxsize=64)
def _compute(graph: Graph, network: Network, kind: MatrixKind, length: int) -> Matrix:
    found = type_matrix(graph, network.name, kind, length)
    return Matrix(network.name, kind, length, found.entity_types, found.trigger_types, found.values.tolist())


def read_matrix(graph: Graph, network: Network, kind: MatrixKind, length: int) -> Matrix:
    with _computing:
        return _compute(graph, network, kind, length)


def _largest(matrix: Matrix) -> float:
    return max((value for row in matrix.values for value in row), default=0) or 1


def shades(matrix: Matrix) -> list[list[int]]:
    """0 for an empty cell, else 1 to SHADES. By the square root, as a few types hold most of the weight."""
    largest = _largest(matrix)
    return [[math.ceil(SHADES * math.sqrt(value / largest)) for value in row] for row in matrix.values]


def colour_key(matrix: Matrix) -> dict[int, float]:
    """The highest value that each shade stands for."""
    return {shade: _largest(matrix) * (shade / SHADES) ** 2 for shade in range(1, SHADES + 1)}


@lru_cache(maxsize=64)
def examples(
    graph: Graph, network: Network, paths: tuple[tuple[str, ...], ...]
) -> dict[tuple[str, ...], Row]:
    """For meta-paths of one length, the `texts` of a walk that follows each, and its edges' `sentences`."""
    if not paths:
        return {}
    text = query(f"dashboard/example_{len(paths[0]) - 1}")
    return {tuple(row["types"]): row for row in graph.read(text, build=network.build, paths=list(paths))}
