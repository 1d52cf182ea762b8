"""Fitting a stacked classifier, so that its second pass learns from held-out scores of the first."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from extract.pipeline.classifiers import (
    BoostedTrees,
    Floats,
    Instances,
    LinearModel,
    StackedClassifier,
    sigmoid,
    word_scores,
)
from extract.training.linear import Labels, WordMatrix
from extract.training.tagged import Usage
from extract.training.trees import fit_trees

UNASKED = -1
LOWEST_THRESHOLD = 0.25


@dataclass(frozen=True, slots=True, eq=False)
class LabelledInstances:
    """One document's instances with their answers, which are 1 for yes and 0 for no.

    `word_answers` has a row for each instance and a column for each question, where `UNASKED` teaches
    nothing. `answers` are those of the final decision, and may be `UNASKED` too. `wanted` counts all that a
    perfect classifier would accept, even what no instance covers.
    """

    usage: Usage
    instances: Instances
    word_answers: Labels
    answers: Labels
    wanted: int


def _fit_word_models(
    documents: Sequence[LabelledInstances], folds: Sequence[int | None]
) -> dict[int | None, dict[str, LinearModel]]:
    """The first pass, without each fold in turn; under None, from everything."""
    matrix = WordMatrix(features for d in documents for features in d.instances.word_features())
    asked: dict[str, list[tuple[int, int, Usage]]] = defaultdict(list)
    instances = (
        (names, answers, d.usage)
        for d in documents
        for *names, answers in zip(*d.instances.questions, d.word_answers.tolist(), strict=True)
    )
    for row, (names, answers, usage) in enumerate(instances):
        for name, answer in zip(names, answers, strict=True):
            if answer != UNASKED:
                asked[name].append((row, answer, usage))
    models: dict[int | None, dict[str, LinearModel]] = {fold: {} for fold in folds}
    for fold in folds:
        for name, entries in asked.items():
            if kept := [
                (row, answer, u.weight) for row, answer, u in entries if fold is None or u.fold != fold
            ]:
                rows, labels, weights = map(np.array, zip(*kept, strict=True))
                models[fold][name] = matrix.fit(rows, labels, weights)
    return models


def _threshold(documents: Sequence[LabelledInstances], probabilities: Sequence[Floats]) -> float:
    """For calibrated probabilities, F1 is highest at a threshold of half its value (Lipton et al., 2014)."""
    pairs = zip(documents, probabilities, strict=True)
    scored = [(d, (p >= 0.4) & (d.answers != UNASKED)) for d, p in pairs if d.usage.is_scored]
    right = sum(int(d.answers[said].sum()) for d, said in scored)
    f1 = 2 * right / max(1, sum(int(said.sum()) + d.wanted for d, said in scored))
    return round(min(0.5, max(LOWEST_THRESHOLD, f1 / 2)), 3)


def fit_classifier(documents: Sequence[LabelledInstances]) -> tuple[StackedClassifier, list[Floats]]:
    """The classifier, and each document's probabilities from one that did not see its fold.

    It learns from every measure that all the instances have.
    """
    present = [document for document in documents if len(document.answers)]
    folds = [None, *sorted({d.usage.fold for d in present if d.usage.fold is not None})]
    word_models = _fit_word_models(present, folds)
    measures = {d: d.instances.measures(word_scores(word_models[d.usage.fold], d.instances)) for d in present}

    shared = set.intersection(*map(set, measures.values())) if present else set()
    names = [name for name in next(iter(measures.values()), ()) if name in shared]

    def fit_without(fold: int | None) -> BoostedTrees:
        chosen = [d for d in present if d.usage.fold not in (None, fold)] or present
        if not chosen:
            return BoostedTrees(bias=0)
        table = np.column_stack([np.concatenate([measures[d][name] for d in chosen]) for name in names])
        answers = np.concatenate([d.answers for d in chosen])
        weights = np.concatenate([np.full(len(d.answers), d.usage.weight) for d in chosen])
        asked = answers != UNASKED
        return fit_trees(names, table[asked].astype(np.float64, copy=False), answers[asked], weights[asked])

    trees = {fold: fit_without(fold) for fold in folds}
    probabilities = [
        sigmoid(trees[d.usage.fold].logits(measures[d])) if d in measures else np.zeros(0) for d in documents
    ]
    threshold = _threshold(documents, probabilities)
    return StackedClassifier(
        word_models=word_models[None], trees=trees[None], threshold=threshold
    ), probabilities
