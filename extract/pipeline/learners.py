"""The learned functions that the stages share, stored as JSON and run with numpy alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

Floats = NDArray[np.float64]


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


class Linear(BaseModel, frozen=True, extra="forbid"):
    """Log-odds from named binary features."""

    bias: float = 0.0
    weights: dict[str, float] = {}

    def logit(self, features: Sequence[str]) -> float:
        return sum(map(self.weights.get, features, repeat(0.0)), self.bias)


class DecisionTree(BaseModel, frozen=True):
    """Log-odds from named binary features. An inner node is (feature, node if absent, node if present)."""

    nodes: list[tuple[str, int, int] | float]

    def logit(self, features: Sequence[str]) -> float:
        node = self.nodes[0]
        while isinstance(node, tuple):
            node = self.nodes[node[2] if node[0] in features else node[1]]
        return node


class Forest(BaseModel, frozen=True):
    """Log-odds from measures: a linear term plus a sum of trees.

    Each tree is complete and stored level by level, so node n has the children 2n + 1 and 2n + 2.
    """

    bias: float
    slopes: list[float]
    columns: list[list[int]] = []
    thresholds: list[list[float]] = []
    leaves: list[list[float]] = []

    @cached_property
    def _arrays(self) -> tuple[NDArray[np.intp], Floats, Floats]:
        return np.ravel(self.columns), np.ravel(self.thresholds), np.ravel(self.leaves)

    def logits(self, measures: Floats) -> Floats:
        total: Floats = self.bias + (measures * self.slopes).sum(axis=1)
        if not self.leaves:
            return total
        columns, thresholds, leaves = self._arrays
        inner, trees = len(self.columns[0]), np.arange(len(self.columns))
        values = measures.ravel()
        rows = np.arange(0, values.size, measures.shape[1])[:, None]
        nodes = np.zeros((1, 1), dtype=np.intp)
        for _ in range(inner.bit_length()):
            at = trees * inner + nodes
            nodes = 2 * nodes + 1 + (values[rows + columns[at]] > thresholds[at])
        total += leaves[trees * (inner + 1) + nodes - inner].sum(axis=1)
        return total


@dataclass(frozen=True, slots=True)
class Cases:
    """The yes-or-no decisions of one kind in one article.

    Each case has `features`, which the `Linear` of each of its `keys` reads. `measure` takes those first
    opinions, a row a case and a column a key, and returns the numbers on which the final one rests. So it can
    compare a case with its rivals, and it alone sees the tagger's probabilities.
    """

    keys: list[tuple[str, ...]]
    features: list[list[str]]
    measure: Callable[[Floats], Floats]


class Judge(BaseModel, frozen=True):
    """Decides cases in two passes: by their words, then by their measures."""

    readers: dict[str, Linear]
    forest: Forest
    threshold: float

    def first_opinions(self, cases: Cases) -> Floats:
        unknown = Linear()
        pairs = zip(cases.keys, cases.features, strict=True)
        return np.array(
            [[self.readers.get(key, unknown).logit(words) for key in keys] for keys, words in pairs]
        )

    def probabilities(self, cases: Cases) -> Floats:
        if not cases.keys:
            return np.zeros(0)
        return sigmoid(self.forest.logits(cases.measure(self.first_opinions(cases))))
