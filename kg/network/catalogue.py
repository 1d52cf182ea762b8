"""The networks in the graph, and how to read one while it may be rebuilt."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from neo4j.exceptions import Neo4jError

from cypher import query
from extract.errors import KgError
from kg.store.connection import Graph

T = TypeVar("T")


@dataclass(frozen=True)
class Network:
    """A named network, and the build that the name now stands for. A build never changes."""

    name: str
    build: str
    documents: int
    entities: int
    triggers: int
    edges: int


def list_networks(graph: Graph) -> list[Network]:
    return [Network(**row) for row in graph.read(query("network/networks"))]


def find_network(graph: Graph, name: str | None) -> Network:
    """The network of that name. None stands for the only one."""
    networks = list_networks(graph)
    matching = [network for network in networks if name in (None, network.name)]
    if len(matching) == 1:
        return matching[0]
    known = ", ".join(repr(network.name) for network in networks)
    if name is None and networks:
        raise KgError(f"There are several networks: {known}. Choose one with --name.")
    missing = "There is no network" if name is None else f"There is no network named {name!r}"
    remedy = (
        f"The networks are {known}."
        if networks
        else "Build one with `kg build-hin CORPUS` or `--from-graph`."
    )
    raise KgError(f"{missing}. {remedy}")


def read_network(graph: Graph, name: str | None, read: Callable[[Network], T]) -> T:
    """Run `read` on one whole build.

    Neo4j has no snapshots, and a replaced build is deleted under its readers. But that starts only once the
    name has moved on, so a result is sound if the name still stands for the same build afterwards.
    """
    while True:
        network = find_network(graph, name)
        try:
            result = read(network)
        except (Neo4jError, LookupError):
            if find_network(graph, network.name) == network:
                raise
        else:
            if find_network(graph, network.name) == network:
                return result
