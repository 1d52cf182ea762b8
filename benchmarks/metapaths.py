"""Time the Cypher matrices beside a sparse-matrix version, on seeded random corpora.

    python benchmarks/metapaths.py [SHAPE...]

It writes a network of its own to the graph, and deletes it afterwards. Times are processor seconds, of this
process and the local Neo4j together, so that other work on the machine disturbs them less.
"""

import argparse
import time
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from extract.documents import Document, Label, Sentence
from extract.errors import KgError
from extract.training.matrix import MatrixKind
from kg.graph import connect
from kg.network import build_network, delete_network, type_matrix
from kg.network.cooccurrence import count_cooccurrences
from kg.services.neo4j import LocalNeo4j
from kg.settings import load_settings
from kg.store.connection import Graph

T = TypeVar("T")


@dataclass(frozen=True)
class Shape:
    sentences: int
    entity_types: int
    trigger_types: int


SHAPES = {"casie": Shape(4_400, 21, 5), "ace": Shape(4_400, 45, 33), "tenfold": Shape(42_000, 21, 5)}
CASES: tuple[tuple[MatrixKind, int], ...] = (
    ("direct", 1),
    ("paper", 1),
    ("paper", 3),
    ("walk", 3),
    ("walk", 5),
    ("paper", 5),
)


def corpus(shape: Shape) -> Iterator[Document]:
    """Words and types follow Zipf's law. As in news, most entities keep to one kind of event."""
    random = np.random.default_rng(0)

    def zipf(values: int, size: int, exponent: float) -> list[int]:
        weights = np.arange(1, values + 1) ** -exponent
        return list(random.choice(values, size, p=weights / weights.sum()).tolist())

    size = shape.sentences
    topics = zipf(shape.trigger_types, 2 * size, 0.3)
    entity_types = iter(zipf(shape.entity_types, 6 * size, 1.0))
    entities, triggers = iter(zipf(size // 2, 6 * size, 1.05)), iter(zipf(size // 8, 2 * size, 0.8))
    for number, topic in enumerate(topics[:size]):
        other = topics[size + number] if random.random() < 0.2 else topic
        mentions = [(f"T{y}", f"t{next(triggers)}") for y in (topic, other)[: random.integers(1, 3)]]
        for _ in range(random.integers(2, 7)):
            rank = next(entities)
            mentions.append((f"E{next(entity_types)}", f"e{rank}" if rank < 20 else f"e{rank}.{topic}"))
        text = "".join(word.ljust(20) for _, word in mentions)
        labels = [
            Label(id=str(i), type=y, start=20 * i, end=20 * i + len(word))
            for i, (y, word) in enumerate(mentions)
        ]
        yield Document(
            id=str(number),
            text=text,
            sentences=(Sentence(start=0, end=len(text)),),
            entities=tuple(label for label in labels if label.type[0] == "E"),
            triggers=tuple(label for label in labels if label.type[0] == "T"),
        )


class SparseNetwork:
    """The same matrices from SciPy, with the network already in memory."""

    def __init__(self, documents: list[Document]) -> None:
        counts = count_cooccurrences(documents, {})
        layers = [[node for node in counts.mentions if node.kind == kind] for kind in ("entity", "trigger")]
        index = {node: position for layer in layers for position, node in enumerate(layer)}
        ends = np.array([(index[entity], index[trigger]) for entity, trigger in counts.edges]).T
        weights = [float(edge.weight) for edge in counts.edges.values()]
        forward = sparse.csr_array((weights, tuple(ends)), shape=tuple(map(len, layers)))
        self.weights = (forward, forward.T.tocsr())
        self.types = [np.unique([node.type for node in layer], return_inverse=True)[1] for layer in layers]
        self.members = [self._by_type(np.ones((1, len(layers[side]))), side) for side in (0, 1)]

    def _by_type(self, rows: Any, side: int) -> Any:
        """Split each row into one row per type of its columns."""
        cells, types = sparse.coo_array(rows), self.types[side]
        width = types.max() + 1
        where = (cells.row * width + types[cells.col], cells.col)
        return sparse.csr_array((cells.data, where), shape=(cells.shape[0] * width, cells.shape[1]))

    def walks(self, length: int) -> float:
        ending_at = np.ones(len(self.types[0]))
        for step in range(length):
            ending_at = ending_at @ self.weights[step % 2].sign()
        return float(ending_at.sum())

    def _paper_step(self, side: int) -> Any:
        edges = self.weights[side].tocoo()
        neighbours = (self.weights[side].sign() @ self.members[1 - side].T).toarray()
        scores = edges.data / neighbours[edges.row, self.types[1 - side][edges.col]]
        return sparse.csr_array((scores, (edges.row, edges.col)), shape=edges.shape)

    def _paper(self, length: int) -> NDArray[np.float64]:
        """Rows for the first and for the second halves of meta-paths, which meet at a middle node."""
        steps, (heads, tails), middle = [self._paper_step(0), self._paper_step(1)], self.members, length // 2
        for step in range(middle):
            heads = self._by_type(heads @ steps[step % 2], 1 - step % 2)
        for step in range(length - 1, middle, -1):
            tails = self._by_type(tails @ steps[step % 2].T, step % 2)
        reach = (heads @ (steps[middle % 2] @ tails.T)).log1p().toarray()
        rows, columns = (members.shape[0] for members in self.members)
        return np.asarray(reach.reshape(rows, len(reach) // rows, columns, -1).sum(axis=(1, 3)))

    def matrix(self, kind: MatrixKind, length: int) -> NDArray[np.float64]:
        if kind == "paper":
            return self._paper(length)
        flow = (self.members[0] @ self.weights[0]).toarray()
        for step in range(1, length if kind == "walk" else 1):
            weights = self.weights[step % 2]
            flow = flow / weights.sum(axis=1).clip(1) @ weights
        return np.asarray(flow @ self.members[1].T)


def with_server() -> float:
    server = LocalNeo4j(load_settings()).process()
    if server is None:
        raise SystemExit("The benchmark times the local Neo4j. Unset NEO4J_URI.")
    used = server.cpu_times()
    return float(used.user + used.system) + time.process_time()


def timed(work: Callable[[], T], clock: Callable[[], float] = with_server) -> tuple[T, float]:
    start = clock()
    return work(), clock() - start


def measure(
    graph: Graph, name: str, shape: Shape, cases: tuple[tuple[MatrixKind, int], ...]
) -> Iterator[str]:
    documents = list(corpus(shape))
    network, seconds = timed(partial(build_network, graph, name, documents))
    reference = SparseNetwork(documents)
    yield (
        f"{network.edges:,} edges, {shape.entity_types} × {shape.trigger_types} types, "
        f"built in {seconds:.1f} s; {reference.walks(3):.2g} walks of length 3, {reference.walks(5):.2g} of 5"
    )
    for kind, length in cases:
        try:
            matrix, seconds = timed(partial(type_matrix, graph, name, kind, length))
        except KgError as refusal:
            yield f"  {kind:6} {length}  {refusal}"
            continue
        expected, baseline = timed(partial(reference.matrix, kind, length), time.process_time)
        np.testing.assert_allclose(matrix.values, expected, rtol=1e-9)
        yield (
            f"  {kind:6} {length}  Cypher {seconds:6.2f} s  sparse {baseline:6.3f} s  "
            f"ratio {seconds / baseline:5.0f}  {seconds / network.edges * 1e6:5.0f} µs an edge"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "shapes", nargs="*", metavar="SHAPE", help=f"any of {', '.join(SHAPES)} (default: all)"
    )
    shapes = {label: SHAPES[label] for label in parser.parse_args().shapes or SHAPES}
    name = f"benchmark-{uuid.uuid4().hex[:8]}"
    with connect() as graph:
        # Neo4j plans each query, and Java compiles it, on first use.
        list(measure(graph, name, Shape(1_500, 5, 3), CASES))
        try:
            for label, shape in shapes.items():
                print(label, end=": ")
                for line in measure(graph, name, shape, CASES):
                    print(line, flush=True)
                build_network(graph, name, [])  # or the next build's time would include deleting this one
        finally:
            delete_network(graph, name)


if __name__ == "__main__":
    main()
