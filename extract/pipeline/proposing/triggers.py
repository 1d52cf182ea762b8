"""The cases that decide whether a trigger names an event, and whether that is the main one."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from extract.pipeline.analysis import Analysis, bucket, log_odds
from extract.pipeline.learners import Cases, Floats
from extract.pipeline.segmenting import SEGMENTS, Shares
from extract.pipeline.tagging.mentions import Mention, without_overlaps

QUESTIONS = ("main", "other")


def candidate_triggers(analysis: Analysis) -> list[Mention]:
    known = analysis.domain.event_of_trigger
    triggers = [m for m in analysis.mentions if m.is_trigger and m.type in known]
    return without_overlaps(sorted(triggers, key=lambda mention: -mention.probability))


def trigger_cases(analysis: Analysis, segments: Sequence[Shares], triggers: Sequence[Mention]) -> Cases:
    """Two cases a trigger, one for each of `QUESTIONS`."""
    features, fixed = [], []
    wordings = Counter(map(analysis.wording, triggers))
    overlapping: Counter[int] = Counter()
    for mention in analysis.mentions:
        if mention.is_trigger:
            overlapping.update(dict.fromkeys(range(mention.first, mention.last), mention.probability))
    for order, trigger in enumerate(triggers):
        index, wording = analysis.sentence(trigger), analysis.wording(trigger)
        beside = [m for m in analysis.likely_by_sentence[index] if not m.overlaps(trigger)]
        words = [
            f"type {trigger.type}",
            f"is '{wording}'",
            f"is '{analysis.stems[trigger.first - 1]} {wording}'",
            f"trigger {bucket(order)}",
            f"sentence {bucket(index)}",
            *analysis.surroundings(trigger),
        ]
        features += [words] * len(QUESTIONS)
        close = [m for m in beside if m.distance(trigger) < 10]
        fixed.append(
            [
                log_odds(trigger.probability),
                max(overlapping[token] for token in range(trigger.first, trigger.last)),
                *(log_odds(trigger.facets.get(question, 0)) for question in QUESTIONS),
                *(max((m.probability * m.facets.get(q, 0) for m in close), default=0) for q in QUESTIONS),
                *segments[index],
                *(trigger.facets.get(f"segment={label}", 0) for label in SEGMENTS),
                min(index, 30),
                min(order, 20),
                min(trigger.last - trigger.first, 6),
                min(wordings[wording], 10),
                min(sum(not m.is_trigger for m in beside), 8),
                min(sum(m.is_trigger for m in beside), 4),
            ]
        )

    def measure(opinions: Floats) -> Floats:
        own = opinions[:, :2].reshape(len(triggers), len(QUESTIONS), 2)[:, 0]
        edge = np.zeros((1, 2))
        around = np.hstack([np.vstack([edge, own[:-1]]), np.vstack([own[1:], edge]), own - own.max(axis=0)])
        shared = np.hstack([own, around, np.array(fixed)])
        # Each question has columns of its own, as one measure speaks for the one and against the other.
        return np.kron(shared, np.eye(len(QUESTIONS)))

    return Cases([QUESTIONS] * len(features), features, measure)


def coreference_features(analysis: Analysis, earlier: Mention, later: Mention) -> list[str]:
    """Whether two triggers, with no other of their kind between them, name one event."""
    first, second = analysis.sentence(earlier), analysis.sentence(later)
    types = [{m.type for m in analysis.likely_by_sentence[index]} for index in (first, second)]
    apart = f"{bucket(second - first)} sentences apart"
    return [
        apart,
        f"{apart}, after '{analysis.stems[later.first - 1]}'",
        f"{bucket(earlier.distance(later))} words apart",
        f"same wording {analysis.wording(earlier) == analysis.wording(later)}",
        f"{earlier.type} then {later.type}",
        *(f"both with {name}" for name in sorted(types[0] & types[1])),
        *analysis.surroundings(later)[:12],
    ]
