"""Type matrices, kept in memory because they take seconds and a build never changes."""

import math
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock

from extract.training.matrix import MatrixKind
from kg.network import Network, type_matrix
from kg.store.connection import Graph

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


def shades(matrix: Matrix) -> list[list[int]]:
    """0 for an empty cell, else 1 to SHADES. By the square root, as a few types hold most of the weight."""
    largest = max((value for row in matrix.values for value in row), default=0) or 1
    return [[math.ceil(SHADES * math.sqrt(value / largest)) for value in row] for row in matrix.values]
