"""Writing and deleting networks, whole or not at all.

A build goes in under a new id, beside the old one. One transaction then moves the name to it. Writers take
turns, so to the one whose turn it is, every build without a name is rubbish.
"""

import hashlib
import json
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict
from types import MappingProxyType
from typing import Any, TypeVar

from neo4j.exceptions import Neo4jError

from cypher import query
from extract.documents import Document
from extract.errors import KgError
from kg.network.catalogue import Network, find_network
from kg.network.cooccurrence import Cooccurrences, Example, Kind, Node, count_cooccurrences
from kg.network.labels import NodeType, type_labels
from kg.network.metapaths import store_top_meta_paths
from kg.store.connection import Graph

T = TypeVar("T")
Report = Callable[[str], None]

BATCH_ROWS = 5_000
MAX_NAME_CHARACTERS = 200


def _batches(rows: Sequence[T]) -> Iterator[Sequence[T]]:
    return (rows[start : start + BATCH_ROWS] for start in range(0, len(rows), BATCH_ROWS))


def _key(build: str, *identity: str) -> str:
    return hashlib.blake2b(json.dumps([build, *identity]).encode(), digest_size=12).hexdigest()


def _write_nodes(graph: Graph, network: Network, counts: Cooccurrences, keys: Mapping[Node, str]) -> None:
    degrees, sizes = Counter[NodeType](), Counter[NodeType]()
    for node in keys:
        degrees[node.kind, node.type] += counts.degrees[node]
        sizes[node.kind, node.type] += 1
    labels = type_labels(degrees)
    types = [
        {
            "key": _key(network.build, kind, name),
            "kind": kind,
            "name": name,
            "label": labels[kind, name].type,
            "colour": labels[kind, name].colour,
            "nodes": sizes[kind, name],
            "degree": degree,
        }
        for (kind, name), degree in degrees.items()
    ]

    def layer(kind: Kind) -> list[dict[str, Any]]:
        return [
            {
                "key": keys[node],
                "labels": list(labels[kind, node.type]),
                "type": node.type,
                "text": node.text,
                "position": position,
                "mentions": counts.mentions[node],
                "degree": counts.degrees[node],
            }
            for position, node in enumerate(node for node in keys if node.kind == kind)
        ]

    for file, rows in ("types", types), ("entities", layer("entity")), ("triggers", layer("trigger")):
        for batch in _batches(rows):
            graph.write(query(f"network/write_{file}"), network=network.name, build=network.build, rows=batch)


def _write_edges(graph: Graph, counts: Cooccurrences, keys: Mapping[Node, str], report: Report) -> None:
    # The degree-weighted path count discounts an edge by each end's neighbours of the other end's type.
    neighbours = Counter(end for e, t in counts.edges for end in ((e, t.type), (t, e.type)))
    for number, batch in enumerate(_batches(list(counts.edges.items()))):
        report(f"Writing edges: {number * BATCH_ROWS:,} of {len(counts.edges):,}")
        examples: dict[Example, int] = {}
        rows = [
            [
                keys[e],
                keys[t],
                edge.weight,
                [examples.setdefault(x, len(examples)) for x in edge.examples],
                neighbours[e, t.type] * neighbours[t, e.type],
            ]
            for (e, t), edge in batch
        ]
        graph.write(query("network/write_edges"), rows=rows, examples=[list(x) for x in examples])


@contextmanager
def _writers_turn(graph: Graph, report: Report) -> Iterator[Callable[[], None]]:
    """Hold a lock that Neo4j frees when this process dies. Yields a check that raises if it was lost."""
    report("Waiting for other builds to finish")
    with (
        graph.session() as session,
        closing(session.begin_transaction(metadata={"kg": "network lock"}, timeout=0)) as lock,
    ):

        def confirm() -> None:
            try:
                lock.run(query("network/lock")).consume()
            except Neo4jError as error:
                raise KgError(f"Neo4j ended this command's lock ({error.code}). Run it again.") from error

        confirm()
        yield confirm


def _sweep(graph: Graph, confirm_turn: Callable[[], None], report: Report) -> None:
    abandoned = graph.read(query("network/abandoned"))
    confirm_turn()
    for row in abandoned:
        report("Deleting an old build")
        graph.run(query("network/delete_build"), build=row["build"])


def _quiet(_: str) -> None:
    pass


def build_network(
    graph: Graph,
    name: str,
    documents: Iterable[Document],
    coarse: Mapping[str, str] = MappingProxyType({}),
    report: Report = _quiet,
) -> Network:
    """Write the documents' network, in place of any of that name. `coarse` renames types."""
    if not (name.strip() and name.isprintable() and len(name) <= MAX_NAME_CHARACTERS):
        raise KgError(
            f"A network's name must be 1 to {MAX_NAME_CHARACTERS} printable characters, "
            f"not {name[:MAX_NAME_CHARACTERS]!r}. Give another with --name."
        )
    report("Counting co-occurrences")
    counts = count_cooccurrences(documents, coarse)
    kinds = Counter(node.kind for node in counts.mentions)
    build = uuid.uuid4().hex
    network = Network(name, build, counts.documents, kinds["entity"], kinds["trigger"], len(counts.edges))
    keys = {node: _key(build, *node) for node in counts.mentions}
    with _writers_turn(graph, report) as confirm_turn:
        _sweep(graph, confirm_turn, report)
        report("Writing nodes")
        _write_nodes(graph, network, counts, keys)
        _write_edges(graph, counts, keys, report)
        report("Ranking meta-paths")
        graph.write(query("network/link_types"), build=build)
        store_top_meta_paths(graph, build)
        confirm_turn()
        graph.write(query("network/switch"), network=asdict(network))
        _sweep(graph, confirm_turn, report)
    return network


def delete_network(graph: Graph, name: str, report: Report = _quiet) -> None:
    with _writers_turn(graph, report) as confirm_turn:
        _sweep(graph, confirm_turn, report)
        graph.write(query("network/forget"), name=find_network(graph, name).name)
        _sweep(graph, confirm_turn, report)
