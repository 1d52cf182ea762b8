"""Writing and deleting networks, whole or not at all.

A build goes in under a new id, beside the old one. One transaction then moves the name to it. Only one
process writes at a time, so it may delete every build that has no name.
"""

import hashlib
import json
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import asdict
from types import MappingProxyType
from typing import Any

from cypher import query
from extract.documents import Document
from extract.errors import KgError
from kg.network.catalogue import Network, find_network
from kg.network.cooccurrence import Cooccurrences, Example, Kind, Node, count_cooccurrences
from kg.network.labels import NodeType, type_labels
from kg.network.metapaths import store_top_meta_paths
from kg.store.chunks import chunks
from kg.store.connection import Graph
from kg.store.locks import exclusive_lock

Progress = Callable[[str], None]

BATCH_ROWS = 5_000
MAX_NAME_CHARACTERS = 200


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
        for batch in chunks(rows, BATCH_ROWS):
            graph.write(query(f"network/write_{file}"), network=network.name, build=network.build, rows=batch)


def _write_edges(graph: Graph, counts: Cooccurrences, keys: Mapping[Node, str], progress: Progress) -> None:
    # The degree-weighted path count discounts an edge by each end's neighbours of the other end's type.
    neighbours = Counter(end for e, t in counts.edges for end in ((e, t.type), (t, e.type)))
    for number, batch in enumerate(chunks(list(counts.edges.items()), BATCH_ROWS)):
        progress(f"Writing edges: {number * BATCH_ROWS:,} of {len(counts.edges):,}")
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


def _network_lock(graph: Graph, progress: Progress) -> AbstractContextManager[Callable[[], None]]:
    progress("Waiting for other builds to finish")
    return exclusive_lock(graph, "network")


def _delete_old_builds(graph: Graph, check_lock: Callable[[], None], progress: Progress) -> None:
    abandoned = graph.read(query("network/abandoned"))
    check_lock()
    for row in abandoned:
        progress("Deleting an old build")
        graph.run(query("network/delete_build"), build=row["build"])


def _quiet(_: str) -> None:
    pass


def build_network(
    graph: Graph,
    name: str,
    documents: Iterable[Document],
    coarse: Mapping[str, str] = MappingProxyType({}),
    progress: Progress = _quiet,
) -> Network:
    """Write the documents' network, in place of any of that name. `coarse` renames types."""
    if not (name.strip() and name.isprintable() and len(name) <= MAX_NAME_CHARACTERS):
        raise KgError(
            f"A network's name must be 1 to {MAX_NAME_CHARACTERS} printable characters, "
            f"not {name[:MAX_NAME_CHARACTERS]!r}. Give another with --name."
        )
    progress("Counting co-occurrences")
    counts = count_cooccurrences(documents, coarse)
    kinds = Counter(node.kind for node in counts.mentions)
    build = uuid.uuid4().hex
    network = Network(name, build, counts.documents, kinds["entity"], kinds["trigger"], len(counts.edges))
    keys = {node: _key(build, *node) for node in counts.mentions}
    with _network_lock(graph, progress) as check_lock:
        _delete_old_builds(graph, check_lock, progress)
        progress("Writing nodes")
        _write_nodes(graph, network, counts, keys)
        _write_edges(graph, counts, keys, progress)
        progress("Ranking meta-paths")
        graph.write(query("network/link_types"), build=build)
        store_top_meta_paths(graph, build)
        check_lock()
        graph.write(query("network/switch"), network=asdict(network))
        _delete_old_builds(graph, check_lock, progress)
    return network


def delete_network(graph: Graph, name: str, progress: Progress = _quiet) -> None:
    """Remove a network with its meta-paths. Readers see it whole or not at all."""
    with _network_lock(graph, progress) as check_lock:
        _delete_old_builds(graph, check_lock, progress)
        graph.write(query("network/forget"), name=find_network(graph, name).name)
        _delete_old_builds(graph, check_lock, progress)
