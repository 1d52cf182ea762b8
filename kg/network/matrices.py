"""The three entity-type by trigger-type matrices. Neo4j computes the cells; this lays them out."""

import numpy as np

from cypher import query
from extract.errors import KgError
from extract.training.matrix import MatrixKind, TypeMatrix
from kg.network.catalogue import Network, read_network
from kg.network.types import type_network
from kg.store.connection import Graph

MAX_WALK_LENGTH = 99


def type_matrix(graph: Graph, name: str | None, kind: MatrixKind, length: int = 3) -> TypeMatrix:
    """One matrix of a network. Types are sorted by name, and one with no edge gets zeros."""
    if length not in range(1, MAX_WALK_LENGTH + 1, 2):
        raise KgError(
            f"The length must be odd and from 1 to {MAX_WALK_LENGTH}, not {length}: "
            "it counts the edges from an entity to a trigger."
        )

    def read(network: Network) -> TypeMatrix:
        types = type_network(graph, network.build)
        if kind == "paper":
            types.check_can_list(length)
        file = f"metapaths/paper_{length}" if kind == "paper" else f"metapaths/{kind}"
        rows = {name: row for row, name in enumerate(types.entity_types)}
        columns = {name: column for column, name in enumerate(types.trigger_types)}
        values = np.zeros((len(rows), len(columns)))
        for cell in graph.read(query(file), build=network.build, length=length):
            values[rows[cell["entity_type"]], columns[cell["trigger_type"]]] = cell["value"]
        return TypeMatrix(types.entity_types, types.trigger_types, values)

    return read_network(graph, name, read)
