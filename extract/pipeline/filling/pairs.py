"""The pair classifier of Jean-Louis et al. (2011): do two mentions of a sentence belong to one event?"""

from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import Literal

import numpy as np
from pydantic import BaseModel

from extract.pipeline.analysis import Analysis, bucket
from extract.pipeline.learners import DecisionTree, Linear, sigmoid
from extract.pipeline.tagging.mentions import Mention

FeatureSet = Literal["base", "lex", "nolex"]
PairLearner = Literal["maxent", "tree", "bayes"]


def pairs_in(analysis: Analysis, sentence: int) -> Iterator[tuple[Mention, Mention]]:
    return combinations(analysis.likely_by_sentence[sentence], 2)


def pair_features(analysis: Analysis, first: Mention, second: Mention, feature_set: FeatureSet) -> list[str]:
    """Table 1, without the rows that need parts of speech or a parse."""
    lower = analysis.text.lower
    between = lower[first.last : second.first]
    inside = {1: lower[first.first : first.last], 2: lower[second.first : second.last]}
    features = [f"types={first.type},{second.type}", f"words between={bucket(len(between))}"]
    features += (f"bigram{n}={a} {b}" for n, words in inside.items() for a, b in pairwise(words))
    if feature_set == "base":
        features += (f"word{n}={word}" for n, words in inside.items() for word in words)
    if feature_set != "nolex":
        features += (f"between={word}" for word in between)
        features += (f"between={a} {b}" for a, b in pairwise(between))
    if feature_set != "base":
        others = analysis.likely_by_sentence[analysis.sentence(first)]
        crossed = [mention.is_trigger for mention in others if first.first < mention.first < second.first]
        features += (
            f"entities between={bucket(crossed.count(False))}",
            f"events between={bucket(crossed.count(True))}",
            f"events={first.is_trigger},{second.is_trigger}",
        )
    return list(dict.fromkeys(features))


class PairClassifier(BaseModel, frozen=True):
    feature_set: FeatureSet
    learned: Linear | DecisionTree = Linear()

    def features(self, analysis: Analysis, first: Mention, second: Mention) -> list[str]:
        return pair_features(analysis, first, second, self.feature_set)

    def confidence(self, analysis: Analysis, first: Mention, second: Mention) -> float:
        return float(sigmoid(np.array(self.learned.logit(self.features(analysis, first, second)))))
