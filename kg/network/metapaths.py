"""Meta-paths with their counts and probabilities. The most frequent ones are kept as nodes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any, Literal

from neo4j import ManagedTransaction

from cypher import query
from kg.network.catalogue import Network, read_network
from kg.network.types import MAX_META_PATHS, type_network
from kg.services.errors import DiskFull
from kg.store.connection import Graph

Order = Literal["count", "probability"]

STORED_META_PATHS = 100


@dataclass(frozen=True, slots=True)
class MetaPath:
    """A sequence of types. `count` walks follow it, and a random walk does so with `probability`."""

    types: tuple[str, ...]
    count: int
    probability: float

    @property
    def pattern(self) -> str:
        return " → ".join(self.types)


def _read(graph: Graph, file: str, **parameters: Any) -> list[MetaPath]:
    rows = graph.read(query(file), **parameters)
    return [MetaPath(tuple(row["types"]), row["count"], row["probability"]) for row in rows]


def _store(tx: ManagedTransaction, build: str, paths: Sequence[MetaPath]) -> None:
    rows = [asdict(path) | {"pattern": path.pattern} for path in paths[:STORED_META_PATHS]]
    tx.run(query("metapaths/store"), build=build, paths=rows).consume()


def store_top_meta_paths(graph: Graph, build: str) -> None:
    """Keep the commonest meta-paths of a new build. Length 5 is slow, so it waits until it is asked for."""
    types = type_network(graph, build)
    for length in (1, 3):
        if types.possible_meta_paths(length) <= MAX_META_PATHS:
            top = _read(graph, f"metapaths/paths_{length}", build=build, order="count", top=STORED_META_PATHS)
            graph.transact(partial(_store, build=build, paths=top))


def meta_paths(
    graph: Graph, name: str | None, length: int = 3, top: int | None = None, order: Order = "count"
) -> list[MetaPath]:
    """The `top` meta-paths of a length, or all of them, best first."""
    wanted = min(top or MAX_META_PATHS, MAX_META_PATHS)

    def read(network: Network) -> list[MetaPath]:
        type_network(graph, network.build).check_can_list(length)
        stored = _read(graph, "metapaths/stored", build=network.build, length=length)
        if stored and order == "count" and wanted <= STORED_META_PATHS:
            return stored
        enough = max(wanted, STORED_META_PATHS)
        paths = _read(graph, f"metapaths/paths_{length}", build=network.build, order=order, top=enough)

        def store_unless_replaced(tx: ManagedTransaction) -> None:
            if tx.run(query("network/hold"), name=network.name).value() == [network.build]:
                _store(tx, network.build, paths)

        if not stored and order == "count":
            with suppress(DiskFull):  # They can be computed again.
                graph.transact(store_unless_replaced)
        return paths

    return read_network(graph, name, read)[:wanted]
