"""Extending paths over the graph, a step at a time, with a bound on what each step reads.

A path's weight is the product, over both ends of each relationship, of that end's number of relationships of
the kind, to the power of minus the damping. The sum over paths is the degree-weighted path count.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cypher import query
from kg.related.records import Node
from kg.store.connection import Graph
from kg.store.statements import run

EVENTS_PER_SIDE = 100
"""Of a hub's events, a step takes so many before a day, and so many after it."""


class Hop(NamedTuple):
    """A relationship, by its element id, and the node that it leads to."""

    relationship: str
    relation: str
    is_forward: bool
    target: Node


@dataclass(frozen=True)
class Walk:
    """A path from the start that visits no node twice."""

    start: Node
    hops: tuple[Hop, ...] = ()
    weight: float = 1

    @property
    def end(self) -> Node:
        return self.hops[-1].target if self.hops else self.start

    def has_visited(self, node: Node) -> bool:
        return node.key == self.start.key or any(node.key == hop.target.key for hop in self.hops)


Walks = Mapping[Node, Sequence[Walk]]
"""Paths by the node at which they end."""


def by_end(walks: Iterable[Walk]) -> dict[Node, list[Walk]]:
    ends = defaultdict(list)
    for walk in walks:
        ends[walk.end].append(walk)
    return dict(ends)


class Walker:
    """Takes steps, and remembers how many events each shared node has."""

    def __init__(self, graph: Graph, damping: float, degrees: Mapping[Node, int]) -> None:
        self._graph, self._damping = graph, damping
        self._degrees = {node.key: degree for node, degree in degrees.items()}

    def _extended(self, walks: Iterable[Walk], hop: Hop, spread: int) -> list[Walk]:
        factor = max(spread, 1) ** -self._damping
        return [
            Walk(walk.start, (*walk.hops, hop), walk.weight * factor)
            for walk in walks
            if not walk.has_visited(hop.target)
        ]

    def to_shared(self, events: Walks, *, locations: bool = False) -> list[Walk]:
        """On to the events' actors, and their locations if asked. An actor in two roles is taken once."""
        by_id = {node.key: walks for node, walks in events.items()}
        found: dict[tuple[str, str], list[Walk]] = {}
        for row in self._graph.read(query("related/links"), ids=list(by_id), locations=locations):
            hop = Hop(row["relationship"], row["relation"], True, Node(**row["node"]))
            self._degrees[hop.target.key] = row["other"]
            walks = self._extended(by_id[row["event"]], hop, row["own"] * row["other"])
            found.setdefault((row["event"], hop.target.key), walks)
        return [walk for walks in found.values() for walk in walks]

    def to_events(self, shared: Walks, day: str, *, counts_own: bool = True) -> list[Walk]:
        """On to the events of actors and locations. An event's degree counts only with `counts_own`."""
        by_key, found = {node.key: walks for node, walks in shared.items()}, []
        # Not `Graph.read`, which would take longer to copy these many rows than Neo4j takes to find them.
        terms = {"keys": list(by_key), "day": day, "limit": EVENTS_PER_SIDE}
        for row in self._graph.snapshot(lambda transaction: run(transaction, "related/through", **terms)):
            event, links = Node(**row["node"]), sorted(row["links"], key=lambda link: link["relation"])
            for key, link in {link["key"]: link for link in reversed(links)}.items():
                hop = Hop(link["relationship"], link["relation"], False, event)
                spread = self._degrees[key] * (link["own"] if counts_own else 1)
                found += self._extended(by_key[key], hop, spread)
        return found

    def to_neighbours(self, start: Walk) -> list[Walk]:
        """From an event to those that it recalls or follows, and to those that recall or follow it."""
        found = []
        for row in self._graph.read(query("related/neighbours"), id=start.end.key, limit=2 * EVENTS_PER_SIDE):
            hop = Hop(row["relationship"], row["relation"], row["is_outgoing"], Node(**row["node"]))
            found += self._extended([start], hop, row["own"] * row["other"])
        return found
