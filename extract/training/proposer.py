"""Training the stage that proposes events."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, pairwise

import numpy as np

from extract.domains.schema import Domain
from extract.pipeline.learners import Cases, Linear
from extract.pipeline.proposing.articles import article_cases
from extract.pipeline.proposing.proposer import Proposal, Proposer
from extract.pipeline.proposing.triggers import (
    QUESTIONS,
    candidate_triggers,
    coreference_features,
    trigger_cases,
)
from extract.pipeline.segmenting import Shares
from extract.pipeline.tagging.mentions import Mention
from extract.training.learners import LOWEST_THRESHOLD, UNASKED, Lesson, fit_judge, fit_linear
from extract.training.tagged import Tagged


def _trigger_lesson(document: Tagged, segments: Sequence[Shares], triggers: Sequence[Mention]) -> Lesson:
    wanted = {
        (trigger.first, trigger.last, event.type, "main" if event.main else "other")
        for event in document.gold.events
        for trigger in event.triggers
    }
    type_of = document.analysis.domain.event_of_trigger
    answers = np.array(
        [(t.first, t.last, type_of[t.type], q) in wanted for t in triggers for q in QUESTIONS], int
    )
    # A trigger's two cases have the same words, so each teaches only the reader of its own question.
    own = np.tile(np.eye(len(QUESTIONS), dtype=bool), (len(triggers), 1))
    cases = trigger_cases(document.analysis, segments, triggers)
    return Lesson(document.part, cases, np.where(own, answers[:, None], UNASKED), answers, len(wanted))


def _article_lesson(document: Tagged, cases: Cases) -> Lesson:
    wanted = {event.type for event in document.gold.events if event.main or not event.triggers}
    answers = np.array([name in wanted for (name,) in cases.keys], int)
    return Lesson(document.part, cases, answers[:, None], answers, len(wanted))


def _fit_coreference(documents: Sequence[Tagged]) -> Linear | None:
    features, labels = [], []
    for document in documents:
        others = [
            (trigger, event) for event in document.gold.events if not event.main for trigger in event.triggers
        ]
        others.sort(key=lambda pair: (pair[1].type, pair[0].first))
        for (earlier, first), (later, second) in pairwise(others):
            if first.type == second.type:
                features.append(coreference_features(document.analysis, earlier, later))
                labels.append(first is second)
    return fit_linear(features, labels, strength=0.5) if any(labels) else None


def _attributes(documents: Sequence[Tagged]) -> dict[str, list[str]]:
    values = defaultdict(set)
    for event in (event for document in documents for event in document.gold.events):
        for name, value in event.attributes.items():
            values[name].add(value)
    return {name: sorted(found) for name, found in sorted(values.items())}


def _distinctive(documents: Sequence[Tagged]) -> tuple[str, ...]:
    """The slots in which an article's trigger-less events of one type nearly always differ."""
    compared, shared = Counter[str](), Counter[str]()
    repeating = set()
    for at, document in enumerate(documents):
        whole = [event for event in document.gold.events if not event.triggers and not event.main]
        for one, other in combinations(whole, 2):
            if one.type == other.type:
                repeating.add(at)
                for slot in one.slots.keys() & other.slots.keys():
                    ours, theirs = (set(map(document.analysis.wording, e.slots[slot])) for e in (one, other))
                    compared[slot] += bool(ours and theirs)
                    shared[slot] += bool(ours & theirs)
    if len(repeating) < 0.05 * sum(bool(document.gold.events) for document in documents):
        return ()
    return tuple(sorted(slot for slot in compared if shared[slot] < 0.3 * compared[slot]))


def fit_proposer(
    documents: Sequence[Tagged], segments: Sequence[Sequence[Shares]], domain: Domain
) -> tuple[Proposer, list[list[Proposal]]]:
    """The proposer, and each document's events as judged without its fold."""
    main_types = {event.type for document in documents for event in document.gold.events if event.main}
    whole_types = tuple(
        name
        for name, event in domain.events.items()
        if (name in main_types if main_types else not event.triggers)
    )
    triggers = [candidate_triggers(document.analysis) for document in documents]
    trigger_judge, chances = fit_judge(list(map(_trigger_lesson, documents, segments, triggers)))
    lessons = []
    for document, shares, found, chance in zip(documents, segments, triggers, chances, strict=True):
        as_main = dict(zip(found, chance[::2].tolist(), strict=True))
        lessons.append(
            _article_lesson(document, article_cases(document.analysis, shares, whole_types, as_main))
        )
    article_judge, reported = fit_judge(lessons)
    if not main_types:
        # A missed event takes its fillers with it, so the F1 that counts is the templates', which is lower.
        article_judge = article_judge.model_copy(update={"threshold": LOWEST_THRESHOLD})
    proposer = Proposer(
        triggers=trigger_judge,
        articles=article_judge,
        whole_types=whole_types,
        has_main=bool(main_types),
        coreference=_fit_coreference(documents),
        attributes=_attributes(documents),
        distinctive=_distinctive(documents),
    )
    return proposer, list(map(proposer.decide, (d.analysis for d in documents), triggers, chances, reported))
