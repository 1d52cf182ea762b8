"""Finished runs and matrices on disk, so that a command goes on from where it stopped."""

import hashlib
import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar, cast

from extract.gold import Gold
from extract.matrix import MatrixKind, TypeMatrix
from kg.graph.connection import Graph, connect
from kg.network import Network, build_network, delete_network, list_networks, type_matrix

T = TypeVar("T")

NETWORK = "cross-supervision study "


def digest(golds: Sequence[Gold]) -> str:
    return hashlib.sha256("\n".join(gold.document.model_dump_json() for gold in golds).encode()).hexdigest()[
        :16
    ]


@dataclass(frozen=True)
class Store:
    folder: Path

    def kept(self, name: str, key: object, compute: Callable[[], T]) -> T:
        """`key` holds all that the value depends on, but for the code."""
        path = self.folder / f"{name}-{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}.pickle"
        if not path.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            path.with_suffix(".new").write_bytes(pickle.dumps(compute()))
            path.with_suffix(".new").replace(path)
        return cast(T, pickle.loads(path.read_bytes()))

    def matrix(self, train: Sequence[Gold], kind: MatrixKind, length: int = 3) -> TypeMatrix:
        def compute() -> TypeMatrix:
            with connect() as graph:
                return type_matrix(graph, study_network(graph, train).name, kind, length)

        return self.kept("matrix", (NETWORK + digest(train), kind, length), compute)


def study_network(graph: Graph, train: Sequence[Gold]) -> Network:
    """The network of `train` alone. It takes the place of the study's last one."""
    name, networks = NETWORK + digest(train), {network.name: network for network in list_networks(graph)}
    if name in networks:
        return networks[name]
    for old in networks:
        if old.startswith(NETWORK):
            delete_network(graph, old)
    return build_network(graph, name, (gold.document for gold in train))
