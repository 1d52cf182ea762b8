"""Finished runs and matrices on disk, so that a command goes on from where it stopped."""

import hashlib
import pickle
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar, cast

from extract.scoring.gold import Gold
from extract.training.matrix import MatrixKind, TypeMatrix
from kg.graph import connect
from kg.network import build_network, delete_network, type_matrix
from kg.store.connection import Graph

T = TypeVar("T")


def digest(golds: Sequence[Gold]) -> str:
    lines = "\n".join(gold.document.model_dump_json() for gold in golds)
    return hashlib.sha256(lines.encode()).hexdigest()[:16]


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
            with study_network(train) as (graph, name):
                return type_matrix(graph, name, kind, length)

        return self.kept("matrix", (digest(train), kind, length), compute)


@contextmanager
def study_network(train: Sequence[Gold]) -> Iterator[tuple[Graph, str]]:
    """The graph, and the name of a network of `train` alone, which is deleted afterwards."""
    name = f"cross-supervision study {uuid.uuid4().hex}"
    with connect() as graph:
        build_network(graph, name, (gold.document for gold in train))
        try:
            yield graph, name
        finally:
            delete_network(graph, name)
