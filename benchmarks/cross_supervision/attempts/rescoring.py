"""Rescoring candidate spans and roles by how well an entity's type goes with a trigger's.

A logistic regression learns from the development part, as the product's later stages do. Its control has
every feature but those from the matrix.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from benchmarks.cross_supervision.splits import Experiment
from benchmarks.cross_supervision.task import Prediction
from extract.gold import Gold
from extract.matrix import TypeMatrix
from extract.scoring.counts import Score
from extract.tagging.mentions import Mention, likeliest

Case = tuple[Hashable, dict[str, float], bool]  # what it is about, its features, and whether it is right
Affinity = dict[tuple[str, str], float]

_ROLE_FLOOR = 0.3


def affinities(matrix: TypeMatrix | None) -> Affinity:
    """The pointwise mutual information of an entity type and a trigger type."""
    if matrix is None:
        return {}
    joint = matrix.values + 1e-3 * matrix.values.mean()
    information = np.log(joint * joint.sum() / np.outer(joint.sum(axis=1), joint.sum(axis=0)))
    return {
        (entity, trigger): information[row, column]
        for row, entity in enumerate(matrix.entity_types)
        for column, trigger in enumerate(matrix.trigger_types)
    }


def _odds(probability: float) -> float:
    return float(np.log((probability + 1e-3) / (1 - probability + 1e-3)))


def _by_sentence(gold: Gold, mentions: Sequence[Mention]) -> dict[tuple[int, bool], list[Mention]]:
    groups = defaultdict(list)
    for mention in mentions:
        groups[gold.text.sentence_of[mention.first], mention.is_trigger].append(mention)
    return groups


def _span_cases(gold: Gold, prediction: Prediction, affinity: Affinity) -> Iterator[Case]:
    right, groups = {m.key for m in gold.mentions}, _by_sentence(gold, prediction.candidates)
    for m in prediction.candidates:
        others = groups[gold.text.sentence_of[m.first], not m.is_trigger]
        mass = sum(other.probability for other in others)
        features = {"odds": _odds(m.probability), "bias": 1, "partners": np.log1p(mass), "any": min(mass, 1)}
        if affinity:
            pairs = [(other.type, m.type) if m.is_trigger else (m.type, other.type) for other in others]
            fits = [o.probability * affinity.get(pair, 0) for o, pair in zip(others, pairs, strict=True)]
            features |= {"mean": sum(fits) / (mass + 0.1), "sum": sum(fits), "best": max(fits, default=0)}
        yield m, {f"{name}/{m.is_trigger}": value for name, value in features.items()}, m.key in right


def _gold_roles(gold: Gold) -> set[Hashable]:
    return {
        (filler.first, filler.last, trigger.type, slot)
        for event in gold.events
        for trigger in event.triggers
        for slot, fillers in event.slots.items()
        for filler in fillers
    }


def _role_cases(gold: Gold, prediction: Prediction, affinity: Affinity) -> Iterator[Case]:
    right, groups = _gold_roles(gold), _by_sentence(gold, likeliest(prediction.candidates, 0.2))
    for (sentence, is_trigger), triggers in groups.items():
        for trigger in triggers if is_trigger else ():
            for entity in groups.get((sentence, False), ()):
                slots = {name[5:]: p for name, p in entity.facets.items() if name.startswith("slot=")}
                for slot in sorted(slots, key=slots.__getitem__)[-2:]:
                    features = {
                        "entity": _odds(entity.probability),
                        "trigger": _odds(trigger.probability),
                        "slot": _odds(slots[slot]),
                        "event": _odds(entity.facets.get(f"event={trigger.type}", 0)),
                        "distance": np.log1p(entity.distance(trigger)),
                        "fit": affinity.get((entity.type, trigger.type), 0),
                    }
                    role = entity.first, entity.last, trigger.type, slot
                    yield role, features, role in right


def _beliefs(
    experiment: Experiment,
    predictions: Sequence[Prediction],
    affinity: Affinity,
    cases_of: Callable[[Gold, Prediction, Affinity], Iterator[Case]],
) -> list[list[tuple[Hashable, float]]]:
    """Each half of the development part is scored by the other, and the test part by both."""
    golds, dev = experiment.dev + experiment.test, range(len(experiment.dev))
    cases = [list(cases_of(*pair, affinity)) for pair in zip(golds, predictions, strict=True)]
    found: dict[int, list[tuple[Hashable, float]]] = {}
    for taught, asked in (dev[::2], dev[1::2]), (dev[1::2], dev[::2]), (dev, range(len(dev), len(golds))):
        _, features, labels = zip(*(case for at in taught for case in cases[at]), strict=True)
        model = make_pipeline(DictVectorizer(sparse=False), LogisticRegression(max_iter=500))
        model.fit(features, labels)
        beliefs = iter(model.predict_proba([case[1] for at in asked for case in cases[at]])[:, 1])
        found |= {at: [(case[0], next(beliefs)) for case in cases[at]] for at in asked}
    return [found[at] for at in range(len(golds))]


def rescored(
    experiment: Experiment, predictions: Sequence[Prediction], affinity: Affinity
) -> list[Prediction]:
    """The decoder's floor of 0.4 then stands for a belief of 0.3, which suits F1 better."""
    return [
        replace(
            prediction, candidates=[replace(m, probability=p + 0.1) for m, p in row if isinstance(m, Mention)]
        )
        for prediction, row in zip(
            predictions, _beliefs(experiment, predictions, affinity, _span_cases), strict=True
        )
    ]


def role_f1(
    experiment: Experiment, predictions: Sequence[Prediction], affinity: Affinity
) -> dict[str, float]:
    """A role is right if its span, its slot and its event's type are."""
    rows = _beliefs(experiment, predictions, affinity, _role_cases)
    scores = [
        Score.of_sets(_gold_roles(gold), {role for role, belief in row if belief >= _ROLE_FLOOR})
        for gold, row in zip(experiment.dev + experiment.test, rows, strict=True)
    ]
    cut = len(experiment.dev)
    return {"dev": 100 * sum(scores[:cut], Score()).f1, "test": 100 * sum(scores[cut:], Score()).f1}
