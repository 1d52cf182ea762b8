"""Training the pair classifier, and choosing Hybrid's rule for each slot."""

from collections.abc import Sequence
from typing import get_args

import numpy as np
from sklearn.naive_bayes import MultinomialNB
from sklearn.tree import DecisionTreeClassifier

from extract.domains.schema import Domain
from extract.pipeline.classifiers import DecisionTree, LinearModel
from extract.pipeline.features.scales import log_odds
from extract.pipeline.filling.entity_graph import GraphStrategy, Rule
from extract.pipeline.filling.pairs import PairClassifier, PairLearner
from extract.pipeline.records.events import Proposal
from extract.pipeline.records.segments import SegmentProbabilities
from extract.scoring.pairs import labelled_pairs
from extract.scoring.slots import SlotCounts
from extract.training.linear import WordMatrix, fit_linear
from extract.training.tagged import TaggedDocument


def _fit_bayes(words: WordMatrix, labels: Sequence[bool]) -> LinearModel:
    fitted = MultinomialNB().fit(words.matrix, labels)
    weights = np.diff(fitted.feature_log_prob_, axis=0)[0].round(3).tolist()
    bias = float(np.diff(fitted.class_log_prior_)[0])
    return LinearModel(bias=bias, weights=dict(zip(words.names.tolist(), weights, strict=True)))


def _fit_tree(words: WordMatrix, labels: Sequence[bool]) -> DecisionTree:
    learner = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=10, max_depth=25, random_state=0)
    tree = learner.fit(words.matrix, labels).tree_
    rows = zip(
        tree.feature,
        tree.children_left,
        tree.children_right,
        log_odds(tree.value[:, 0, 1]).tolist(),
        strict=True,
    )
    return DecisionTree(
        nodes=[
            (words.names[f], absent, present) if absent > 0 else logit for f, absent, present, logit in rows
        ]
    )


def fit_pairs(
    documents: Sequence[TaggedDocument], blank: PairClassifier, learner: PairLearner
) -> PairClassifier:
    """The pair classifier `blank`, with what `learner` learned from its features."""
    features, labels = [], []
    for document in documents:
        for first, second, together in labelled_pairs(document.gold, document.tagged):
            features.append(blank.features(document.tagged, first, second))
            labels.append(together)
    learned: LinearModel | DecisionTree
    if learner == "maxent" or len(set(labels)) < 2:
        learned = fit_linear(features, labels)
    else:
        learned = (_fit_tree if learner == "tree" else _fit_bayes)(WordMatrix(features), labels)
    return blank.model_copy(update={"learned": learned})


def fit_hybrid(
    documents: Sequence[TaggedDocument],
    segments: Sequence[Sequence[SegmentProbabilities]],
    events: Sequence[Sequence[Proposal]],
    domain: Domain,
    pairs: PairClassifier,
) -> tuple[GraphStrategy, SlotCounts]:
    """Hybrid, and how it does on the documents that chose its rules."""
    scored = [row for row in zip(documents, segments, events, strict=True) if row[0].usage.is_scored]

    def count(strategy: GraphStrategy) -> SlotCounts:
        counts = SlotCounts()
        for document, own, found in scored:
            choices = strategy.select(document.tagged, strategy.score(document.features, own, found))
            counts.add(document.gold, document.tagged, own, found, choices)
        return counts

    rules: tuple[Rule, ...] = get_args(Rule)
    counts = {
        rule: count(GraphStrategy(pairs=pairs, rules=dict.fromkeys(domain.slots, rule))) for rule in rules
    }
    best = {
        slot: max(rules, key=lambda rule: counts[rule].outcomes[slot, "correct"]) for slot in domain.slots
    }
    hybrid = GraphStrategy(pairs=pairs, rules=best)
    return hybrid, count(hybrid)
