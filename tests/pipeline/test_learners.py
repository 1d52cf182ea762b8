import numpy as np

from extract.pipeline.learners import Forest
from extract.training import learners


def test_a_stored_forest_predicts_as_scikit_learn_does(monkeypatch):
    chance = np.random.default_rng(0)
    measures = chance.integers(0, 9, (1500, 4)).astype(float)
    labels = ((measures[:, 0] > 4) ^ (measures[:, 1] > 2)).astype(int)
    fitted, fit = [], learners.HistGradientBoostingClassifier.fit
    monkeypatch.setattr(learners, "_TREE_SHARE", 1.0)
    monkeypatch.setattr(
        learners.HistGradientBoostingClassifier,
        "fit",
        lambda self, *data: fitted.append(self) or fit(self, *data),
    )
    stored = Forest.model_validate_json(
        learners.fit_forest(measures, labels, np.ones(1500)).model_dump_json()
    )
    np.testing.assert_allclose(stored.logits(measures), fitted[0].decision_function(measures), atol=1e-3)


def test_a_linear_model_learns_the_feature_that_tells_the_classes_apart():
    linear = learners.fit_linear([["a", "both"], ["b", "both"]] * 10, [True, False] * 10)
    assert linear.logit(["a", "unseen"]) > 1 > -1 > linear.logit(["b"])


def test_cases_of_one_class_give_that_class():
    assert learners.fit_linear([["a"]] * 5, [True] * 5).logit([]) > 2
