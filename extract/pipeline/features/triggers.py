"""The features that decide whether a trigger names an event, and whether that is the main one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from extract.pipeline.classifiers import Floats, Measures
from extract.pipeline.features.article import ArticleFeatures
from extract.pipeline.features.scales import bucket, column, log_odds
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.segments import SegmentProbabilities

QUESTIONS = ("main", "other")
"""Does the trigger name the main event? Does it name another one?"""

_CLOSE = 10  # tokens


def by_question(values: Floats) -> tuple[Floats, Floats]:
    """Usage a value for each instance into those of the `main` question and those of the `other`."""
    return values[0::2], values[1::2]


@dataclass(frozen=True)
class TriggerInstances:
    """Two instances for each trigger, one for each of `QUESTIONS`."""

    article: ArticleFeatures
    segments: Sequence[SegmentProbabilities]
    triggers: Sequence[Mention]

    @property
    def questions(self) -> list[list[str]]:
        return [[question] * len(QUESTIONS) * len(self.triggers) for question in QUESTIONS]

    def word_features(self) -> Iterator[Sequence[str]]:
        tagged = self.article.tagged
        for order, trigger in enumerate(self.triggers):
            wording = tagged.wording(trigger)
            features = (
                f"type {trigger.type}",
                f"is '{wording}'",
                f"is '{self.article.stems[trigger.first - 1]} {wording}'",
                f"trigger {bucket(order)}",
                f"sentence {bucket(tagged.sentence(trigger))}",
                *self.article.surroundings(trigger),
            )
            for _ in QUESTIONS:
                yield features

    def measures(self, word_scores: Sequence[Floats]) -> Measures:
        # A trigger's two instances have the same words, and so the same scores.
        as_main, as_other = (by_question(scores)[0] for scores in word_scores)
        # Each question has its own copy of a measure, since what speaks for the one speaks against the other.
        measures = self._of_triggers(as_main, as_other)
        table = np.kron(np.array(list(measures.values())), np.eye(len(QUESTIONS)))
        names = (f"{name} ({question})" for name in measures for question in QUESTIONS)
        return dict(zip(names, table, strict=True))

    def _of_triggers(self, as_main: Floats, as_other: Floats) -> Measures:
        tagged, triggers = self.article.tagged, self.triggers
        sentences = list(map(tagged.sentence, triggers))
        segments = [self.segments[index] for index in sentences]
        wordings = Counter(map(tagged.wording, triggers))
        beside = [
            [m for m in tagged.likely_by_sentence[tagged.sentence(t)] if not m.overlaps(t)] for t in triggers
        ]
        close = [[m for m in ms if m.distance(t) < _CLOSE] for t, ms in zip(triggers, beside, strict=True)]
        on_token: Counter[int] = Counter()
        for mention in tagged.mentions:
            if mention.is_trigger:
                on_token.update(dict.fromkeys(range(mention.first, mention.last), mention.probability))

        def surest_in_event(mentions: Sequence[Mention], main: bool) -> float:
            return max((m.probability * m.beliefs.in_event(main) for m in mentions), default=0)

        return {
            "words_main": as_main,
            "words_other": as_other,
            "previous_words_main": np.append(0, as_main)[:-1],
            "previous_words_other": np.append(0, as_other)[:-1],
            "next_words_main": np.append(as_main, 0)[1:],
            "next_words_other": np.append(as_other, 0)[1:],
            "words_main_behind_best": as_main - as_main.max(initial=-np.inf),
            "words_other_behind_best": as_other - as_other.max(initial=-np.inf),
            "tagged": log_odds(column(t.probability for t in triggers)),
            "tagged_as_any_trigger": column(
                max(on_token[at] for at in range(t.first, t.last)) for t in triggers
            ),
            "tagged_in_main_event": log_odds(column(t.beliefs.in_main_event for t in triggers)),
            "tagged_in_other_event": log_odds(column(t.beliefs.in_other_event for t in triggers)),
            "neighbour_in_main_event": column(surest_in_event(mentions, main=True) for mentions in close),
            "neighbour_in_other_event": column(surest_in_event(mentions, main=False) for mentions in close),
            "in_main_segment": column(segment.main for segment in segments),
            "in_secondary_segment": column(segment.secondary for segment in segments),
            "in_background_segment": column(segment.background for segment in segments),
            "tagged_in_main_segment": column(t.beliefs.segment.main for t in triggers),
            "tagged_in_secondary_segment": column(t.beliefs.segment.secondary for t in triggers),
            "tagged_in_background_segment": column(t.beliefs.segment.background for t in triggers),
            "sentence_number": column(min(index, 30) for index in sentences),
            "trigger_number": column(min(order, 20) for order in range(len(triggers))),
            "length": column(min(t.last - t.first, 6) for t in triggers),
            "same_wordings": column(min(wordings[tagged.wording(t)], 10) for t in triggers),
            "entities_in_sentence": column(min(sum(not m.is_trigger for m in ms), 8) for ms in beside),
            "triggers_in_sentence": column(min(sum(m.is_trigger for m in ms), 4) for ms in beside),
        }


def coreference_features(article: ArticleFeatures, earlier: Mention, later: Mention) -> list[str]:
    """Word features of whether two triggers, with no other of their kind between them, name one event."""
    tagged = article.tagged
    first, second = tagged.sentence(earlier), tagged.sentence(later)
    types = [{m.type for m in tagged.likely_by_sentence[index]} for index in (first, second)]
    apart = f"{bucket(second - first)} sentences apart"
    return [
        apart,
        f"{apart}, after '{article.stems[later.first - 1]}'",
        f"{bucket(earlier.distance(later))} words apart",
        f"same wording {tagged.wording(earlier) == tagged.wording(later)}",
        f"{earlier.type} then {later.type}",
        *(f"both with {name}" for name in sorted(types[0] & types[1])),
        *article.surroundings(later)[:12],
    ]
