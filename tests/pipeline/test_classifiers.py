"""Fitting the classifiers, and reading their measures by name."""

import numpy as np
import pytest

from extract.pipeline.classifiers import BoostedTrees
from extract.training import trees
from extract.training.linear import fit_linear

NAMES = ["a", "b", "c", "d"]


@pytest.fixture(scope="module")
def fitted():
    """Measures that no short decimal can hold, with scikit-learn's trees for them and ours."""
    table = np.log1p(np.random.default_rng(0).integers(0, 120, (1500, 4)))
    labels = ((table[:, 0] > 4) ^ (table[:, 1] > 3.5)).astype(int)
    originals, fit = [], trees.HistGradientBoostingClassifier.fit
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(trees, "_TREE_SHARE", 1.0)
        patch.setattr(
            trees.HistGradientBoostingClassifier,
            "fit",
            lambda self, *data: originals.append(self) or fit(self, *data),
        )
        stored = trees.fit_trees(NAMES, table, labels, np.ones(1500)).model_dump_json()
    return table, originals[0], BoostedTrees.model_validate_json(stored)


def test_stored_trees_predict_as_scikit_learn_does(fitted):
    table, original, stored = fitted
    logits = stored.logits(dict(zip(NAMES, table.T, strict=True)))
    np.testing.assert_allclose(logits, original.decision_function(table), atol=1e-3)


def test_new_measures_and_their_order_change_nothing_for_stored_trees(fitted):
    table, _, stored = fitted
    measures = dict(zip(NAMES, table.T, strict=True))
    later = {"new": np.arange(1500.0)} | dict(reversed(measures.items()))
    assert stored.logits(later).tolist() == stored.logits(measures).tolist()


def test_a_linear_model_learns_the_feature_that_tells_the_classes_apart():
    linear = fit_linear([["a", "both"], ["b", "both"]] * 10, [True, False] * 10)
    assert linear.logit(["a", "unseen"]) > 1 > -1 > linear.logit(["b"])


def test_instances_of_one_class_give_that_class():
    assert fit_linear([["a"]] * 5, [True] * 5).logit([]) > 2
