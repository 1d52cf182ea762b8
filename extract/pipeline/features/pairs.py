"""The features of Jean-Louis et al. (2011) for whether two mentions of a sentence belong to one event."""

from itertools import pairwise
from typing import Literal

from extract.pipeline.features.scales import bucket
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.tagged import TaggedArticle

FeatureSet = Literal["base", "lex", "nolex"]


def pair_features(
    tagged: TaggedArticle, first: Mention, second: Mention, feature_set: FeatureSet
) -> list[str]:
    """Table 1, without the rows that need parts of speech or a parse."""
    lower = tagged.text.lower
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
        others = tagged.likely_by_sentence[tagged.sentence(first)]
        crossed = [mention.is_trigger for mention in others if first.first < mention.first < second.first]
        features += (
            f"entities between={bucket(crossed.count(False))}",
            f"events between={bucket(crossed.count(True))}",
            f"events={first.is_trigger},{second.is_trigger}",
        )
    return list(dict.fromkeys(features))
