"""Fitting logistic regression over word features."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from extract.pipeline.classifiers import Floats, LinearModel

Labels = NDArray[np.int_]

_MOST_WEIGHTS = 10_000  # a large corpus gives many more, which only slow a model's loading


def prior_logit(labels: Labels) -> float:
    """The log-odds of yes among some labels, smoothed so that it is always finite."""
    return float(np.log((labels.sum() + 0.5) / (len(labels) - labels.sum() + 0.5)))


class WordMatrix:
    """Instances by word features, as a sparse matrix that is built once for the fits of all folds."""

    def __init__(self, features: Iterable[Iterable[str]]) -> None:
        vectoriser = CountVectorizer(analyzer=list, dtype=np.float64)
        # The added row keeps the vocabulary from being empty, which scikit-learn refuses.
        self.matrix = vectoriser.fit_transform(chain(features, [[""]]))[:-1]
        self.names = vectoriser.get_feature_names_out()

    def fit(
        self, rows: Any, labels: Labels, weights: Floats | None = None, strength: float = 0.4
    ) -> LinearModel:
        """Logistic regression on the features that two or more of `rows` have."""
        matrix = self.matrix[rows]
        columns = np.flatnonzero(matrix.getnnz(axis=0) > 1)
        if len(set(labels.tolist())) < 2 or not len(columns):
            return LinearModel(bias=prior_logit(labels))
        fitted = LogisticRegression(
            C=strength, solver="liblinear", tol=1e-3, intercept_scaling=5, random_state=0
        )
        fitted.fit(matrix[:, columns], labels, sample_weight=weights)
        effect = np.abs(fitted.coef_[0]) * matrix.getnnz(axis=0)[columns] ** 0.25
        kept = np.sort(np.argsort(-effect, kind="stable")[:_MOST_WEIGHTS])
        learned = zip(
            self.names[columns[kept]].tolist(), fitted.coef_[0][kept].round(3).tolist(), strict=True
        )
        return LinearModel(
            bias=round(fitted.intercept_[0], 3), weights={f: w for f, w in learned if abs(w) >= 0.02}
        )


def fit_linear(
    features: Sequence[Sequence[str]], labels: Sequence[bool], strength: float = 1.0
) -> LinearModel:
    """Logistic regression on some instances. A lower `strength` keeps the weights smaller."""
    return WordMatrix(features).fit(slice(None), np.array(labels, dtype=np.int_), strength=strength)
