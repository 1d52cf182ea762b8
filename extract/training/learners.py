"""Fitting the shared learners with scikit-learn."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from extract.pipeline.learners import Cases, Floats, Forest, Judge, Linear, sigmoid

Labels = NDArray[np.int_]
UNASKED = -1
LOWEST_THRESHOLD = 0.25

_DEPTH = 5
_TREE_SHARE = 0.8  # of the log-odds; the linear term, which needs less data, gives the rest
_FEWEST_FOR_TREES = 300


@dataclass(frozen=True, slots=True)
class Part:
    """How a document takes part in training.

    `fold` is None if the tagger learned from it: its tags are then too good to teach how far to trust them.
    An `extra` document teaches, at a lower weight, but is never scored.
    """

    fold: int | None
    extra: bool = False

    @property
    def weight(self) -> float:
        return 0.3 if self.extra else 1.0

    @property
    def is_scored(self) -> bool:
        return self.fold is not None and not self.extra


@dataclass(frozen=True, slots=True)
class Lesson:
    """One document's cases with their answers: `opinions` for each key, `answers` for the final decision.

    `wanted` counts what a perfect judge would accept, with what no case covers.
    """

    part: Part
    cases: Cases
    opinions: Labels
    answers: Labels
    wanted: int


def _prior(labels: Labels) -> float:
    return float(np.log((labels.sum() + 0.5) / (len(labels) - labels.sum() + 0.5)))


class SparseCases:
    """Named features as a matrix, built once for the fits of all folds."""

    def __init__(self, features: Sequence[Sequence[str]]) -> None:
        vectoriser = CountVectorizer(analyzer=list, dtype=np.float64)
        self.matrix = vectoriser.fit_transform([*features, [""]])[:-1]
        self.names = vectoriser.get_feature_names_out()

    def fit(self, rows: Any, labels: Labels, weights: Floats | None = None, strength: float = 0.4) -> Linear:
        """Logistic regression on the features that two or more of `rows` have."""
        matrix = self.matrix[rows]
        columns = np.flatnonzero(matrix.getnnz(axis=0) > 1)
        if len(set(labels.tolist())) < 2 or not len(columns):
            return Linear(bias=_prior(labels))
        fitted = LogisticRegression(
            C=strength, solver="liblinear", tol=1e-3, intercept_scaling=5, random_state=0
        )
        fitted.fit(matrix[:, columns], labels, sample_weight=weights)
        learned = zip(self.names[columns].tolist(), fitted.coef_[0].round(3).tolist(), strict=True)
        return Linear(
            bias=round(fitted.intercept_[0], 3), weights={f: w for f, w in learned if abs(w) >= 0.02}
        )


def fit_linear(features: Sequence[Sequence[str]], labels: Sequence[bool], strength: float = 1.0) -> Linear:
    return SparseCases(features).fit(slice(None), np.array(labels, dtype=np.int_), strength=strength)


def _complete_tree(nodes: Any) -> tuple[list[int], list[float], list[float]]:
    """One of scikit-learn's trees, level by level. An early leaf stands for both its children."""
    level, inner = [nodes[0]], []
    for _ in range(_DEPTH):
        inner += level
        level = [
            node if node["is_leaf"] else nodes[node[side]] for node in level for side in ("left", "right")
        ]
    return (
        [int(node["feature_idx"]) for node in inner],
        [round(float(node["num_threshold"]), 5) for node in inner],
        [round(_TREE_SHARE * float(node["value"]), 5) for node in level],
    )


def fit_forest(measures: Floats, labels: Labels, weights: Floats) -> Forest:
    if len(set(labels.tolist())) < 2:
        return Forest(bias=_prior(labels), slopes=[0.0])
    centre, scale = measures.mean(axis=0), np.maximum(measures.std(axis=0), 0.1)
    linear = LogisticRegression(C=0.3, solver="newton-cholesky").fit(
        (measures - centre) / scale, labels, weights
    )
    slopes = linear.coef_[0] / scale
    bias = float(linear.intercept_[0] - slopes @ centre)
    if min(labels.sum(), len(labels) - labels.sum()) < _FEWEST_FOR_TREES:
        return Forest(bias=bias, slopes=slopes.tolist())
    boosted = HistGradientBoostingClassifier(
        max_iter=250, learning_rate=0.055, max_depth=_DEPTH, max_leaf_nodes=20, max_features=0.2, max_bins=63,
        min_samples_leaf=40, l2_regularization=5, early_stopping=False, random_state=0,
    ).fit(measures, labels, weights)  # fmt: skip
    # scikit-learn has no public view of these trees; a test checks the copy against its predictions.
    columns, thresholds, leaves = zip(*(_complete_tree(t.nodes) for (t,) in boosted._predictors), strict=True)
    return Forest(
        bias=(1 - _TREE_SHARE) * bias + _TREE_SHARE * boosted._baseline_prediction.item(),
        slopes=((1 - _TREE_SHARE) * slopes).tolist(),
        columns=list(columns),
        thresholds=list(thresholds),
        leaves=list(leaves),
    )


def _fit_readers(
    lessons: Sequence[Lesson], folds: Sequence[int | None]
) -> dict[int | None, dict[str, Linear]]:
    """The first pass, without each fold in turn; under None, from everything."""
    sparse = SparseCases([features for lesson in lessons for features in lesson.cases.features])
    asked: dict[str, list[tuple[int, int, Part]]] = defaultdict(list)
    cases = (
        (keys, said, x.part)
        for x in lessons
        for keys, said in zip(x.cases.keys, x.opinions.tolist(), strict=True)
    )
    for row, (keys, labels, part) in enumerate(cases):
        for key, label in zip(keys, labels, strict=True):
            if label != UNASKED:
                asked[key].append((row, label, part))
    readers: dict[int | None, dict[str, Linear]] = {fold: {} for fold in folds}
    for fold in folds:
        for key, all_cases in asked.items():
            if kept := [case for case in all_cases if fold is None or case[2].fold != fold]:
                rows, labels, parts = zip(*kept, strict=True)
                readers[fold][key] = sparse.fit(
                    list(rows), np.array(labels), np.array([p.weight for p in parts])
                )
    return readers


def fit_judge(lessons: Sequence[Lesson]) -> tuple[Judge, list[Floats]]:
    """The judge, and for each lesson the probabilities from a judge that did not see its fold."""
    present = [lesson for lesson in lessons if lesson.cases.keys]
    folds = sorted({lesson.part.fold for lesson in present if lesson.part.fold is not None})
    readers = _fit_readers(present, [None, *folds])
    blank = Forest(bias=0, slopes=[0.0])
    first_pass = {fold: Judge(readers=found, forest=blank, threshold=0.5) for fold, found in readers.items()}
    measures = {id(x): x.cases.measure(first_pass[x.part.fold].first_opinions(x.cases)) for x in present}

    def forest(without: int | None) -> Forest:
        chosen = [x for x in present if x.part.fold not in (None, without)] or present
        if not chosen:
            return blank
        return fit_forest(
            np.vstack([measures[id(x)] for x in chosen]),
            np.concatenate([x.answers for x in chosen]),
            np.concatenate([np.full(len(x.answers), x.part.weight) for x in chosen]),
        )

    forests = {fold: forest(fold) for fold in [None, *folds]}
    chances = [
        sigmoid(forests[x.part.fold].logits(measures[id(x)])) if x.cases.keys else np.zeros(0)
        for x in lessons
    ]
    scored = [(x, p >= 0.4) for x, p in zip(lessons, chances, strict=True) if x.part.is_scored]
    right = sum(int(x.answers[said].sum()) for x, said in scored)
    f1 = 2 * right / max(1, sum(int(said.sum()) + x.wanted for x, said in scored))
    # For calibrated probabilities, F1 is highest at a threshold of half its value (Lipton et al., 2014).
    threshold = round(min(0.5, max(LOWEST_THRESHOLD, f1 / 2)), 3)
    return Judge(readers=readers[None], forest=forests[None], threshold=threshold), chances
