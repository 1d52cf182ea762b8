"""The classifiers that the stages share. They are stored as JSON, and run with numpy alone."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import repeat
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, model_validator

Floats = NDArray[np.float64]
Measures = Mapping[str, Floats]
"""Numeric features by name, each with a value for every instance."""

_ROWS_AT_ONCE = 128  # a row takes several kilobytes on its way through the trees


def sigmoid(logits: Floats) -> Floats:
    """The probabilities that log-odds stand for."""
    return 0.5 + 0.5 * np.tanh(logits / 2)


class LinearModel(BaseModel, frozen=True, extra="forbid"):
    """Logistic regression over word features. A feature that it never learned weighs nothing."""

    bias: float = 0.0
    weights: dict[str, float] = {}

    def logit(self, features: Iterable[str]) -> float:
        """The log-odds of an instance with these features."""
        return sum(map(self.weights.get, features, repeat(0.0)), self.bias)


class DecisionTree(BaseModel, frozen=True):
    """A decision tree over word features. An inner node is (feature, node if absent, node if present)."""

    nodes: list[tuple[str, int, int] | float]

    def logit(self, features: Sequence[str]) -> float:
        """The log-odds of an instance with these features."""
        node = self.nodes[0]
        while isinstance(node, tuple):
            node = self.nodes[node[2] if node[0] in features else node[1]]
        return node


class BoostedTrees(BaseModel, frozen=True):
    """A linear term plus a sum of trees, over the measures that `names` lists.

    `slopes` has a slope for each name, and `columns` holds positions in `names`. Each tree is complete and
    stored level by level, so node n has the children 2n + 1 and 2n + 2.
    """

    bias: float
    names: list[str] = []
    slopes: list[float] = []
    columns: list[list[int]] = []
    thresholds: list[list[float]] = []
    leaves: list[list[float]] = []

    @model_validator(mode="after")
    def _names_every_column(self) -> Self:
        if len(self.slopes) != len(self.names):
            raise ValueError(f"it has {len(self.slopes)} columns and {len(self.names)} names for them")
        return self

    @cached_property
    def _arrays(self) -> tuple[NDArray[np.intp], Floats, Floats]:
        return np.ravel(self.columns), np.ravel(self.thresholds), np.ravel(self.leaves)

    def logits(self, measures: Measures) -> Floats:
        """The log-odds of each instance."""
        logits = np.full(len(next(iter(measures.values()))), self.bias)
        for start in range(0, len(logits) if self.names else 0, _ROWS_AT_ONCE):
            block = slice(start, start + _ROWS_AT_ONCE)
            table = np.array([measures[name][block] for name in self.names], dtype=np.float64).T.copy()
            logits[block] += (table * self.slopes).sum(axis=1)
            if self.leaves:
                logits[block] += self._sum_of_trees(table)
        return logits

    def _sum_of_trees(self, table: Floats) -> Floats:
        """Walks every row down every tree at once, a level a step."""
        columns, thresholds, leaves = self._arrays
        inner, trees = len(self.columns[0]), np.arange(len(self.columns))
        row_starts = np.arange(0, table.size, table.shape[1])[:, None]
        nodes = np.zeros((1, 1), dtype=np.intp)
        for _ in range(inner.bit_length()):
            at = trees * inner + nodes
            nodes = 2 * nodes + 1 + (table.take(row_starts + columns.take(at)) > thresholds.take(at))
        total: Floats = leaves.take(trees * (inner + 1) + nodes - inner).sum(axis=1)
        return total


class Instances(Protocol):
    """The yes-or-no decisions of one kind in one article, as a `StackedClassifier` reads them."""

    @property
    def questions(self) -> Sequence[Sequence[str]]:
        """The word models to ask. Each entry names one for every instance, and gives one `word_scores`."""

    def word_features(self) -> Iterable[Sequence[str]]:
        """The word features of each instance."""

    def measures(self, word_scores: Sequence[Floats]) -> Measures:
        """The numbers on which the decisions rest, given the log-odds from the word models."""


def word_scores(models: Mapping[str, LinearModel], instances: Instances) -> list[Floats]:
    """The log-odds that the word models give, for each of `instances.questions`."""
    asked = {name for names in instances.questions for name in set(names)}
    # A question that never came up in training has no model, and gets even odds.
    chosen = {name: models[name] if name in models else LinearModel() for name in asked}
    rows = zip(instances.word_features(), *instances.questions, strict=True)
    scores = (chosen[name].logit(features) for features, *names in rows for name in names)
    return list(np.fromiter(scores, np.float64).reshape(-1, len(instances.questions)).T)


class StackedClassifier(BaseModel, frozen=True):
    """Decides in two passes. LinearModel models score each instance's words. Trees then weigh those scores
    against its measures, which can compare it with its rivals and alone hold the tagger's probabilities.

    `threshold` is the probability from which saying yes gives the best F1.
    """

    word_models: dict[str, LinearModel]
    trees: BoostedTrees
    threshold: float

    def probabilities(self, instances: Instances) -> Floats:
        """The probability of yes for each instance."""
        if not instances.questions[0]:
            return np.zeros(0)
        return sigmoid(self.trees.logits(instances.measures(word_scores(self.word_models, instances))))

    def unknown_measures(self, instances: Instances) -> list[str]:
        """The measures that this classifier learned from, and that such instances do not have."""
        known = instances.measures(word_scores(self.word_models, instances))
        return [name for name in self.trees.names if name not in known]
