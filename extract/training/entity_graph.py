"""Training the pair classifier, and choosing Hybrid's rule for each slot."""

from collections.abc import Sequence
from typing import get_args

import numpy as np
from sklearn.naive_bayes import MultinomialNB
from sklearn.tree import DecisionTreeClassifier

from extract.domains.schema import Domain
from extract.pipeline.analysis import log_odds
from extract.pipeline.filling.entity_graph import GraphStrategy, Rule
from extract.pipeline.filling.pairs import PairClassifier, PairLearner
from extract.pipeline.learners import DecisionTree, Linear
from extract.pipeline.proposing.proposer import Proposal
from extract.pipeline.segmenting import Shares
from extract.scoring.pairs import labelled_pairs
from extract.scoring.slots import SlotTally
from extract.training.learners import SparseCases, fit_linear
from extract.training.tagged import Tagged


def _fit_bayes(sparse: SparseCases, labels: Sequence[bool]) -> Linear:
    fitted = MultinomialNB().fit(sparse.matrix, labels)
    weights = np.diff(fitted.feature_log_prob_, axis=0)[0].round(3).tolist()
    bias = float(np.diff(fitted.class_log_prior_)[0])
    return Linear(bias=bias, weights=dict(zip(sparse.names.tolist(), weights, strict=True)))


def _fit_tree(sparse: SparseCases, labels: Sequence[bool]) -> DecisionTree:
    learner = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=10, max_depth=25, random_state=0)
    tree = learner.fit(sparse.matrix, labels).tree_
    rows = zip(tree.feature, tree.children_left, tree.children_right, tree.value[:, 0, 1], strict=True)
    return DecisionTree(
        nodes=[
            (sparse.names[f], absent, present) if absent > 0 else log_odds(p)
            for f, absent, present, p in rows
        ]
    )


def fit_pairs(documents: Sequence[Tagged], blank: PairClassifier, learner: PairLearner) -> PairClassifier:
    """`blank` gives the features, and comes back with what was learned from them."""
    features, labels = [], []
    for document in documents:
        for first, second, together in labelled_pairs(document.gold, document.analysis):
            features.append(blank.features(document.analysis, first, second))
            labels.append(together)
    learned: Linear | DecisionTree
    if learner == "maxent" or len(set(labels)) < 2:
        learned = fit_linear(features, labels)
    else:
        learned = (_fit_tree if learner == "tree" else _fit_bayes)(SparseCases(features), labels)
    return blank.model_copy(update={"learned": learned})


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
