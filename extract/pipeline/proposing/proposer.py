"""Proposing events: the one that the article reports, and those that its other triggers name."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from pydantic import BaseModel

from extract.domains.schema import Domain
from extract.pipeline.classifiers import Floats, LinearModel, StackedClassifier
from extract.pipeline.features.article import ArticleFeatures
from extract.pipeline.features.event_types import EventTypeInstances
from extract.pipeline.features.main_event import AttributeInstances
from extract.pipeline.features.triggers import TriggerInstances, by_question, coreference_features
from extract.pipeline.records.events import Proposal
from extract.pipeline.records.mentions import Mention, without_overlaps
from extract.pipeline.records.segments import SegmentProbabilities
from extract.pipeline.records.tagged import TaggedArticle

AttributeChances = Mapping[str, Mapping[str, float]]
"""The probability of each value of each attribute."""


class Proposer(Protocol):
    """What the pipeline needs of a proposer."""

    @property
    def distinctive(self) -> Sequence[str]:
        """The slots whose fillers tell apart the events of one type that have no triggers."""

    def propose(self, article: ArticleFeatures, segments: Sequence[SegmentProbabilities]) -> list[Proposal]:
        """The events of an article. A main event comes first."""


def candidate_triggers(tagged: TaggedArticle) -> list[Mention]:
    """The triggers of the domain's events that overlap no likelier one, however doubtful they are."""
    triggers = [m for m in tagged.mentions if m.is_trigger and m.type in tagged.domain.event_of_trigger]
    return without_overlaps(sorted(triggers, key=lambda mention: -mention.probability))


def trigger_chances(
    triggers: Sequence[Mention], probabilities: Floats
) -> tuple[dict[Mention, float], dict[Mention, float]]:
    """From the trigger classifier's output, each trigger's chance of naming the main event, and another."""
    as_main, as_other = (dict(zip(triggers, p.tolist(), strict=True)) for p in by_question(probabilities))
    return as_main, as_other


class LearnedProposer(BaseModel, frozen=True):
    """Proposes events with two classifiers: one for each trigger, and one for the article as a whole.

    `whole_types` are the event types that the second looks for: as the article's one main event where the
    corpus marks one (`has_main`), else because they have no triggers. `coreference` is None where no labelled
    event has two triggers. `main_attributes` has a classifier for each value of a main event's attributes.
    Any other attribute is what the tagger believes of the event's triggers.
    """

    triggers: StackedClassifier
    event_types: StackedClassifier
    whole_types: tuple[str, ...]
    has_main: bool
    coreference: LinearModel | None
    distinctive: tuple[str, ...] = ()
    # Whether the types' chances add up, as doubt between a storm and its flood is no doubt of an event.
    pools_types: bool = False
    main_attributes: dict[str, dict[str, StackedClassifier]] = {}

    def propose(self, article: ArticleFeatures, segments: Sequence[SegmentProbabilities]) -> list[Proposal]:
        if not segments:
            return []
        triggers = candidate_triggers(article.tagged)
        probabilities = self.triggers.probabilities(TriggerInstances(article, segments, triggers))
        as_main, as_other = trigger_chances(triggers, probabilities)
        reported = self.event_types.probabilities(
            EventTypeInstances(article, segments, self.whole_types, as_main)
        )
        events = self.decide(article, as_main, as_other, reported)
        if events and events[0].main:
            return self.settle(article.tagged.domain, events, self._attribute_chances(article, events[0]))
        return events

    @staticmethod
    def settle(domain: Domain, events: Sequence[Proposal], chances: AttributeChances) -> list[Proposal]:
        """Give the main event the likeliest value of each attribute, which its confidence then covers too.

        An article is taken for news of a current event only if that is likelier than not.
        """
        main, *others = events
        attributes, confidence = dict(main.attributes), main.confidence
        for name, values in chances.items():
            attributes[name] = max(values, key=values.__getitem__)
            confidence *= values[attributes[name]] / sum(values.values())
        if domain.current and domain.current.items() <= attributes.items() and confidence < 0.5:
            return []
        return [replace(main, attributes=attributes, confidence=confidence), *others]

    def _attribute_chances(self, article: ArticleFeatures, event: Proposal) -> AttributeChances:
        return {
            name: {
                value: classifier.probabilities(
                    AttributeInstances(article, event.triggers, name, value)
                ).item()
                for value, classifier in classifiers.items()
            }
            for name, classifiers in self.main_attributes.items()
        }

    def decide(
        self,
        article: ArticleFeatures,
        as_main: Mapping[Mention, float],
        as_other: Mapping[Mention, float],
        reported: Floats,
    ) -> list[Proposal]:
        """The events that the classifiers imply. `reported` has a chance for each of `whole_types`."""
        ranked = sorted(zip(reported.tolist(), self.whole_types, strict=True), reverse=True)
        threshold = self.event_types.threshold
        if not self.has_main:
            events = [Proposal(name, False, chance, {}, {}) for chance, name in ranked if chance >= threshold]
            return events + self._other_events(article, as_other)
        chance, name = ranked[0]
        if self.pools_types:
            chance = min(1.0, float(reported.sum()))
        if chance < threshold:
            return []
        type_of = article.tagged.domain.event_of_trigger
        fitting = {trigger: p for trigger, p in as_main.items() if type_of[trigger.type] == name}
        floor = min(0.5, max(fitting.values(), default=0))
        own = {trigger: p for trigger, p in fitting.items() if p >= floor}
        others = self._other_events(article, {t: p for t, p in as_other.items() if t not in own})
        return [Proposal(name, True, chance, own, _attributes(own)), *others]

    def _other_events(self, article: ArticleFeatures, as_other: Mapping[Mention, float]) -> list[Proposal]:
        """Each likely trigger joins the latest event of its type if it names that one, or starts another."""
        groups: list[tuple[str, dict[Mention, float]]] = []
        latest: dict[str, dict[Mention, float]] = {}
        for trigger, chance in as_other.items():
            if chance >= self.triggers.threshold:
                name = article.tagged.domain.event_of_trigger[trigger.type]
                if name not in latest or not self._corefer(article, next(reversed(latest[name])), trigger):
                    latest[name] = {}
                    groups.append((name, latest[name]))
                latest[name][trigger] = chance
        return [
            Proposal(name, False, max(group.values()), group, _attributes(group)) for name, group in groups
        ]

    def _corefer(self, article: ArticleFeatures, earlier: Mention, later: Mention) -> bool:
        model = self.coreference
        return model is not None and model.logit(coreference_features(article, earlier, later)) > 0

    def unknown_measures(self, article: ArticleFeatures) -> list[str]:
        """The measures that the classifiers learned from, and that this version does not compute."""
        return [
            *self.triggers.unknown_measures(TriggerInstances(article, [], [])),
            *self.event_types.unknown_measures(EventTypeInstances(article, [], self.whole_types, {})),
            *(
                measure
                for name, classifiers in self.main_attributes.items()
                for value, classifier in classifiers.items()
                for measure in classifier.unknown_measures(AttributeInstances(article, {}, name, value))
            ),
        ]


def _attributes(triggers: Mapping[Mention, float]) -> dict[str, str]:
    """The value of each attribute that an event's triggers make likeliest, unless having none is likelier."""
    beliefs = [trigger.beliefs.attributes for trigger in triggers]
    found = {}
    for name, values in beliefs[0].items() if beliefs else ():
        chances = {value: sum(belief[name][value] for belief in beliefs) / len(beliefs) for value in values}
        best = max(chances, key=chances.__getitem__)
        if chances[best] >= 1 - sum(chances.values()):
            found[name] = best
    return found
