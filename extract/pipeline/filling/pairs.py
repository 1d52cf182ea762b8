"""The pair classifier of Jean-Louis et al. (2011): do two mentions of a sentence belong to one event?"""

from collections.abc import Iterator
from itertools import combinations
from typing import Literal

import numpy as np
from pydantic import BaseModel

from extract.pipeline.classifiers import DecisionTree, LinearModel, sigmoid
from extract.pipeline.features.pairs import FeatureSet, pair_features
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.tagged import TaggedArticle

PairLearner = Literal["maxent", "tree", "bayes"]


def pairs_in(tagged: TaggedArticle, sentence: int) -> Iterator[tuple[Mention, Mention]]:
    """Every two likely mentions of a sentence, in the order of the text."""
    return combinations(tagged.likely_by_sentence[sentence], 2)


class PairClassifier(BaseModel, frozen=True):
    """A set of features, and what was learned from them."""

    feature_set: FeatureSet
    learned: LinearModel | DecisionTree = LinearModel()

    def features(self, tagged: TaggedArticle, first: Mention, second: Mention) -> list[str]:
        """The word features of a pair."""
        return pair_features(tagged, first, second, self.feature_set)

    def confidence(self, tagged: TaggedArticle, first: Mention, second: Mention) -> float:
        """The probability that the two belong to one event."""
        return float(sigmoid(np.array(self.learned.logit(self.features(tagged, first, second)))))
