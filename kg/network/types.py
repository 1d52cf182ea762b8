"""The type-level network, which tells how many meta-paths there can be before any is computed."""

from collections import Counter
from dataclasses import dataclass

from cypher import query
from extract.errors import KgError
from kg.store.connection import Graph

LENGTHS = (1, 3, 5)
MAX_META_PATHS = 5_000_000


@dataclass(frozen=True)
class TypeNetwork:
    """A network's types, and the pairs of an entity type and a trigger type that share an edge."""

    entity_types: tuple[str, ...]
    trigger_types: tuple[str, ...]
    pairs: tuple[tuple[str, str], ...]

    def possible_meta_paths(self, length: int) -> int:
        """An upper bound on the number of meta-paths: the number of walks over types."""
        ending_at, steps = Counter(self.entity_types), self.pairs
        for _ in range(length):
            following: Counter[str] = Counter()
            for source, target in steps:
                following[target] += ending_at[source]
            ending_at, steps = following, tuple((target, source) for source, target in steps)
        return ending_at.total()

    def check_can_list(self, length: int) -> None:
        if length not in LENGTHS:
            raise KgError(
                f"Meta-paths have length 1, 3 or 5, not {length}. The `walk` matrix takes longer odd lengths."
            )
        if (possible := self.possible_meta_paths(length)) > MAX_META_PATHS:
            raise KgError(
                f"{len(self.entity_types)} entity types and {len(self.trigger_types)} trigger types allow "
                f"{possible:,} meta-paths of length {length}, and the limit is {MAX_META_PATHS:,}. "
                "Use a shorter length, coarser types (--domain) or the `walk` matrix, which lists none."
            )


def type_network(graph: Graph, build: str) -> TypeNetwork:
    rows = graph.read(query("network/types"), build=build)
    return TypeNetwork(
        entity_types=tuple(row["name"] for row in rows if row["kind"] == "entity"),
        trigger_types=tuple(row["name"] for row in rows if row["kind"] == "trigger"),
        pairs=tuple((row["name"], other) for row in rows for other in row["occurs_with"]),
    )
