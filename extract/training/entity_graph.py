"""Training the pair classifier, and choosing Hybrid's rule for each slot."""

from collections.abc import Sequence
from typing import get_args

from extract.domain import Domain
from extract.events.proposer import Proposal
from extract.filling.entity_graph import GraphStrategy, Rule
from extract.filling.pairs import FeatureSet, PairClassifier, pair_features
from extract.scoring.pairs import labelled_pairs
from extract.scoring.slots import SlotTally
from extract.segmenting import Shares
from extract.training.learners import fit_linear
from extract.training.tagged import Tagged


def fit_pairs(documents: Sequence[Tagged], feature_set: FeatureSet) -> PairClassifier:
    features, labels = [], []
    for document in documents:
        for first, second, together in labelled_pairs(document.gold, document.analysis):
            features.append(pair_features(document.analysis, first, second, feature_set))
            labels.append(together)
    return PairClassifier(feature_set=feature_set, learned=fit_linear(features, labels))


def fit_hybrid(
    documents: Sequence[Tagged],
    segments: Sequence[Sequence[Shares]],
    events: Sequence[Sequence[Proposal]],
    domain: Domain,
    pairs: PairClassifier,
) -> tuple[GraphStrategy, SlotTally]:
    """Hybrid, and how it does on the documents that chose its rules."""
    scored = [row for row in zip(documents, segments, events, strict=True) if row[0].part.is_scored]

    def tally(strategy: GraphStrategy) -> SlotTally:
        counts = SlotTally()
        for document, shares, found in scored:
            choices = strategy.select(document.analysis, strategy.score(document.analysis, shares, found))
            counts.add(document.gold, document.analysis, shares, found, choices)
        return counts

    rules: tuple[Rule, ...] = get_args(Rule)
    tallies = {
        rule: tally(GraphStrategy(pairs=pairs, rules=dict.fromkeys(domain.slots, rule))) for rule in rules
    }
    best = {
        slot: max(rules, key=lambda rule: tallies[rule].outcomes[slot, "correct"]) for slot in domain.slots
    }
    hybrid = GraphStrategy(pairs=pairs, rules=best)
    return hybrid, tally(hybrid)
