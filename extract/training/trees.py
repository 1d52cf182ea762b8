"""Fitting boosted trees over named measures."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from onnx.helper import get_attribute_value
from skl2onnx import to_onnx
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from extract.pipeline.classifiers import BoostedTrees, Floats
from extract.training.linear import Labels, prior_logit

_DEPTH = 5
_TREE_SHARE = 0.8  # of the log-odds; the linear term, which needs less data, gives the rest
_FEWEST_FOR_TREES = 300
_DECIMALS = 5


def fit_trees(names: Sequence[str], table: Floats, labels: Labels, weights: Floats) -> BoostedTrees:
    """Fit on a table with a column for each of `names`. Too few labels give only the linear term."""
    if len(set(labels.tolist())) < 2:
        return BoostedTrees(bias=prior_logit(labels))
    centre, scale = table.mean(axis=0), np.maximum(table.std(axis=0), 0.1)
    linear = LogisticRegression(C=0.3, solver="newton-cholesky").fit(
        (table - centre) / scale, labels, weights
    )
    slopes = linear.coef_[0] / scale
    bias = float(linear.intercept_[0] - slopes @ centre)
    if min(labels.sum(), len(labels) - labels.sum()) < _FEWEST_FOR_TREES:
        return BoostedTrees(bias=bias, names=list(names), slopes=slopes.tolist())
    boosted = HistGradientBoostingClassifier(
        max_iter=250, learning_rate=0.055, max_depth=_DEPTH, max_leaf_nodes=20, max_features=0.2, max_bins=63,
        min_samples_leaf=40, l2_regularization=5, early_stopping=False, random_state=0,
    ).fit(table, labels, weights)  # fmt: skip
    trees = _as_onnx(boosted, table)
    columns, thresholds, leaves = zip(*_complete_trees(trees), strict=True)
    return BoostedTrees(
        bias=(1 - _TREE_SHARE) * bias + _TREE_SHARE * trees["base_values"][0],
        names=list(names),
        slopes=((1 - _TREE_SHARE) * slopes).tolist(),
        columns=list(columns),
        thresholds=list(thresholds),
        leaves=list(leaves),
    )


def _as_onnx(boosted: HistGradientBoostingClassifier, table: Floats) -> dict[str, Any]:
    """The attributes of the trees' TreeEnsembleClassifier operator, which is their only public form."""
    model = to_onnx(boosted, table[:1].astype(np.float32), options={"zipmap": False, "raw_scores": True})
    [operator] = (node for node in model.graph.node if node.op_type == "TreeEnsembleClassifier")
    return {attribute.name: get_attribute_value(attribute) for attribute in operator.attribute}


def _complete_trees(trees: Mapping[str, Any]) -> list[tuple[list[int], list[float], list[float]]]:
    """The columns, thresholds and leaves of each tree, level by level. An early leaf is both its children."""
    position = {
        node: at for at, node in enumerate(zip(trees["nodes_treeids"], trees["nodes_nodeids"], strict=True))
    }
    leaf_nodes = zip(trees["class_treeids"], trees["class_nodeids"], strict=True)
    leaves = {position[node]: weight for node, weight in zip(leaf_nodes, trees["class_weights"], strict=True)}
    complete = []
    for tree in sorted(set(trees["nodes_treeids"])):
        level, inner = [position[tree, 0]], []
        for _ in range(_DEPTH):
            inner += level
            level = [
                at if at in leaves else position[tree, trees[side][at]]
                for at in level
                for side in ("nodes_truenodeids", "nodes_falsenodeids")
            ]
        complete.append(
            (
                [trees["nodes_featureids"][at] for at in inner],
                [_rounded_up(trees["nodes_values"][at]) for at in inner],
                [round(_TREE_SHARE * leaves[at], _DECIMALS) for at in level],
            )
        )
    return complete


def _rounded_up(threshold: float) -> float:
    """A short decimal just above a single-precision threshold.

    A threshold is often the very value of a measure that many instances share. They belong on its lower side,
    where rounding it down, to single precision or to a few decimals, would not leave them.
    """
    above = float(np.nextafter(np.float32(threshold), np.float32(np.inf)))
    return math.ceil(above * 10.0**_DECIMALS) / 10.0**_DECIMALS
