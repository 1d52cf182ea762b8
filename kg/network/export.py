"""A network as tables of nodes and edges."""

from collections.abc import Callable, Iterable, Sequence

from neo4j import ManagedTransaction

from cypher import query
from kg.network.catalogue import Network, read_network
from kg.store.connection import Graph, Row

TABLES = ("nodes", "edges")


def export_network(
    graph: Graph, name: str | None, write: Callable[[str, Sequence[str], Iterable[Row]], None]
) -> Network:
    """Stream each table's name, columns and rows to `write`. After a rebuild meanwhile, it gets them anew."""

    def read(network: Network) -> Network:
        def stream(tx: ManagedTransaction) -> None:
            for table in TABLES:
                result = tx.run(query(f"network/{table}"), build=network.build)
                write(table, result.keys(), map(dict, result))

        graph.snapshot(stream)
        return network

    return read_network(graph, name, read)
