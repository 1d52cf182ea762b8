"""Training the ranker on the tagger's own candidates."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from extract.pipeline.filling.candidates import Candidate
from extract.pipeline.filling.ranker import Ranker, ranked
from extract.pipeline.filling.roles import Role, possible_roles, role_cases
from extract.pipeline.proposing.proposer import Proposal
from extract.pipeline.segmenting import Shares
from extract.scoring.slots import counterparts, gold_fillers, names_any
from extract.training.learners import UNASKED, Lesson, fit_judge
from extract.training.tagged import Tagged

_LONGEST_REACH = 8


def _reach(documents: Sequence[Tagged]) -> int:
    """How many sentences from a trigger 98% of the fillers of local events stand."""
    distances = [
        min(abs(d.analysis.sentence(filler) - d.analysis.sentence(trigger)) for trigger in event.triggers)
        for d in documents
        for event in d.gold.events
        if event.triggers and not event.main
        for fillers in event.slots.values()
        for filler in fillers
    ]
    return min(_LONGEST_REACH, int(np.percentile(distances or [0], 98, method="higher")))


def _is_exclusive(documents: Sequence[Tagged]) -> bool:
    events = (event for document in documents for event in document.gold.events)
    uses = Counter(m for event in events for m in {m for fillers in event.slots.values() for m in fillers})
    return sum(count > 1 for count in uses.values()) <= 0.02 * len(uses)


def _lesson(
    document: Tagged, segments: Sequence[Shares], events: Sequence[Proposal], roles: Sequence[Role]
) -> Lesson:
    gold, analysis = document.gold, document.analysis
    anywhere = {
        (slot, m.first, m.last) for event in gold.events for slot in event.slots for m in event.slots[slot]
    }
    matched = {event: counterparts(gold, event) for event in events}
    opinions, answers = [], []
    for role in roles:
        mention, wanted = role.mention, gold_fillers(matched[role.event], role.slot)
        fills = (role.slot, mention.first, mention.last) in anywhere
        exact = any((other.first, other.last) == (mention.first, mention.last) for other in wanted)
        opinions.append((fills, exact if fills else UNASKED, exact))
        is_repeat = not role.event.is_local and not any(map(mention.overlaps, wanted))
        answers.append(exact or (is_repeat and names_any(analysis, role.slot, mention, wanted)))
    cases = role_cases(analysis, segments, events, roles)
    wanted_count = sum(len(fillers) for event in gold.events for fillers in event.slots.values())
    return Lesson(document.part, cases, np.array(opinions, int), np.array(answers, int), wanted_count)


def fit_ranker(
    documents: Sequence[Tagged], segments: Sequence[Sequence[Shares]], events: Sequence[Sequence[Proposal]]
) -> tuple[Ranker, list[list[Candidate]]]:
    """The ranker, and each document's candidates as scored without its fold."""
    reach = _reach(documents)
    roles = [
        list(possible_roles(d.analysis, found, reach)) for d, found in zip(documents, events, strict=True)
    ]
    judge, chances = fit_judge(list(map(_lesson, documents, segments, events, roles)))
    return Ranker(judge=judge, reach=reach, exclusive=_is_exclusive(documents)), list(
        map(ranked, roles, chances)
    )
