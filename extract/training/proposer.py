"""Training the stage that proposes events."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np

from extract.domains.schema import Domain
from extract.pipeline.classifiers import LinearModel, StackedClassifier
from extract.pipeline.features.event_types import EventTypeInstances
from extract.pipeline.features.main_event import AttributeInstances
from extract.pipeline.features.triggers import QUESTIONS, TriggerInstances, coreference_features
from extract.pipeline.proposing.proposer import (
    LearnedProposer,
    candidate_triggers,
    trigger_chances,
)
from extract.pipeline.records.events import Proposal
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.segments import SegmentProbabilities
from extract.scoring.slots import counterparts
from extract.training.classifiers import LOWEST_THRESHOLD, UNASKED, LabelledInstances, fit_classifier
from extract.training.examples import main_attribute_values
from extract.training.linear import fit_linear
from extract.training.tagged import TaggedDocument


def _labelled_triggers(
    document: TaggedDocument, segments: Sequence[SegmentProbabilities], triggers: Sequence[Mention]
) -> LabelledInstances:
    wanted = {
        (trigger.first, trigger.last, event.type, "main" if event.main else "other")
        for event in document.gold.events
        for trigger in event.triggers
    }
    type_of = document.tagged.domain.event_of_trigger
    answers = np.array(
        [(t.first, t.last, type_of[t.type], q) in wanted for t in triggers for q in QUESTIONS], int
    )
    answers[[not document.gold.looked_for(t.type) for t in triggers for _ in QUESTIONS]] = UNASKED
    # A trigger's two instances have the same words, so each teaches only the model of its own question.
    own = np.tile(np.eye(len(QUESTIONS), dtype=bool), (len(triggers), 1))
    instances = TriggerInstances(document.features, segments, triggers)
    return LabelledInstances(
        document.usage, instances, np.where(own, answers[:, None], UNASKED), answers, len(wanted)
    )


def _labelled_types(document: TaggedDocument, instances: EventTypeInstances) -> LabelledInstances:
    wanted = {event.type for event in document.gold.events if event.main or not event.triggers}
    answers = np.array([name in wanted for name in instances.types], int)
    if not wanted:
        answers[[not document.gold.looked_for(name) for name in instances.types]] = UNASKED
    return LabelledInstances(
        document.usage, instances, np.column_stack([answers, answers]), answers, len(wanted)
    )


def _fit_main_attributes(
    documents: Sequence[TaggedDocument], events: Sequence[list[Proposal]]
) -> dict[str, dict[str, StackedClassifier]]:
    """A classifier for each value of each attribute of main events. `events` get their held-out verdicts."""
    values = main_attribute_values([document.gold for document in documents])
    proposed = [(d, own) for d, own in zip(documents, events, strict=True) if own and own[0].main]
    classifiers: dict[str, dict[str, StackedClassifier]] = {name: {} for name in values}
    chances: list[dict[str, dict[str, float]]] = [{name: {} for name in values} for _ in proposed]
    for name, value in [(each, value) for each in values for value in values[each]]:
        labelled = [_labelled_attribute(document, own[0], name, value) for document, own in proposed]
        classifiers[name][value], probabilities = fit_classifier(labelled)
        for found, probability in zip(chances, probabilities, strict=True):
            found[name][value] = probability.item()
    for (document, own), found in zip(proposed, chances, strict=True):
        own[:] = LearnedProposer.settle(document.tagged.domain, own, found)
    return classifiers


def _labelled_attribute(
    document: TaggedDocument, event: Proposal, name: str, value: str
) -> LabelledInstances:
    # Where an article only recalls the event that was proposed as its main one, that event has the answer.
    wanted = document.gold.main_event or next(
        iter(counterparts(document.gold, replace(event, main=False))), None
    )
    answer = int(wanted.attributes[name] == value) if wanted and name in wanted.attributes else UNASKED
    instances = AttributeInstances(document.features, event.triggers, name, value)
    return LabelledInstances(document.usage, instances, np.array([[answer]]), np.array([answer]), answer == 1)


def _fit_coreference(documents: Sequence[TaggedDocument]) -> LinearModel | None:
    features, labels = [], []
    for document in documents:
        others = [
            (trigger, event) for event in document.gold.events if not event.main for trigger in event.triggers
        ]
        others.sort(key=lambda pair: (pair[1].type, pair[0].first))
        for (earlier, first), (later, second) in pairwise(others):
            if first.type == second.type:
                features.append(coreference_features(document.features, earlier, later))
                labels.append(first is second)
    return fit_linear(features, labels, strength=0.5) if any(labels) else None


def _distinctive(documents: Sequence[TaggedDocument]) -> tuple[str, ...]:
    """The slots in which an article's trigger-less events of one type nearly always differ."""
    compared, shared = Counter[str](), Counter[str]()
    repeating = set()
    for at, document in enumerate(documents):
        whole = [event for event in document.gold.events if not event.triggers and not event.main]
        for one, other in combinations(whole, 2):
            if one.type == other.type:
                repeating.add(at)
                for slot in one.slots.keys() & other.slots.keys():
                    ours, theirs = (set(map(document.tagged.wording, e.slots[slot])) for e in (one, other))
                    compared[slot] += bool(ours and theirs)
                    shared[slot] += bool(ours & theirs)
    if len(repeating) < 0.05 * sum(bool(document.gold.events) for document in documents):
        return ()
    return tuple(sorted(slot for slot in compared if shared[slot] < 0.3 * compared[slot]))


def fit_proposer(
    documents: Sequence[TaggedDocument], segments: Sequence[Sequence[SegmentProbabilities]], domain: Domain
) -> tuple[LearnedProposer, list[list[Proposal]]]:
    """The proposer, and each document's events as proposed without its fold."""
    main_types = {event.type for document in documents for event in document.gold.events if event.main}
    whole_types = tuple(
        name
        for name, event in domain.events.items()
        if (name in main_types if main_types else not event.triggers)
    )
    triggers = [candidate_triggers(document.tagged) for document in documents]
    for_triggers, probabilities = fit_classifier(list(map(_labelled_triggers, documents, segments, triggers)))
    chances = list(map(trigger_chances, triggers, probabilities))
    for_types, reported = fit_classifier(
        [
            _labelled_types(document, EventTypeInstances(document.features, own, whole_types, as_main))
            for document, own, (as_main, _) in zip(documents, segments, chances, strict=True)
        ]
    )
    if not main_types:
        # A missed event takes its fillers with it, so the F1 that counts is the templates', which is lower.
        for_types = for_types.model_copy(update={"threshold": LOWEST_THRESHOLD})
    proposer = LearnedProposer(
        triggers=for_triggers,
        event_types=for_types,
        whole_types=whole_types,
        has_main=bool(main_types),
        coreference=_fit_coreference(documents),
        distinctive=_distinctive(documents),
        pools_types=True,
    )
    rows = zip(documents, chances, reported, strict=True)
    events = [proposer.decide(d.features, as_main, as_other, p) for d, (as_main, as_other), p in rows]
    return proposer.model_copy(update={"main_attributes": _fit_main_attributes(documents, events)}), events
