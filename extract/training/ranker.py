"""Training the ranker on the tagger's own candidates."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

from extract.pipeline.features.roles import RoleInstances
from extract.pipeline.filling.ranker import Ranker, ranked
from extract.pipeline.filling.roles import possible_roles
from extract.pipeline.records.events import Candidate, Proposal, Role
from extract.pipeline.records.segments import SegmentProbabilities
from extract.scoring.slots import counterparts, gold_fillers, names_any
from extract.training.classifiers import UNASKED, LabelledInstances, fit_classifier
from extract.training.nesting import is_common, overlapping
from extract.training.tagged import TaggedDocument

_LONGEST_REACH = 8


def _reach(documents: Sequence[TaggedDocument]) -> int:
    """How many sentences from a trigger 98% of the fillers of local events stand."""
    distances = [
        min(abs(d.tagged.sentence(filler) - d.tagged.sentence(trigger)) for trigger in event.triggers)
        for d in documents
        for event in d.gold.events
        if event.triggers and not event.main
        for fillers in event.slots.values()
        for filler in fillers
    ]
    return min(_LONGEST_REACH, int(np.percentile(distances or [0], 98, method="higher")))


def _is_exclusive(documents: Sequence[TaggedDocument]) -> bool:
    """Whether the corpus hardly ever gives one mention to two events."""
    events = (event for document in documents for event in document.gold.events)
    uses = Counter(m for event in events for m in {m for fillers in event.slots.values() for m in fillers})
    return sum(count > 1 for count in uses.values()) <= 0.02 * len(uses)


def _nested_slots(documents: Sequence[TaggedDocument]) -> dict[str, tuple[str, ...]]:
    """For each slot, those whose fillers often overlap its own in one event, or are the very same."""
    uses, overlaps = Counter[str](), Counter[tuple[str, str]]()
    for gold, event in ((d.gold, event) for d in documents for event in d.gold.events):
        slots_of = defaultdict(list)
        for slot, fillers in event.slots.items():
            uses[slot] += len(fillers)
            for filler in dict.fromkeys(fillers):
                slots_of[filler].append(slot)
        pairs = [pair for slots in slots_of.values() for pair in combinations(slots, 2)]
        for one, other in overlapping(sorted(slots_of, key=lambda filler: filler.key)):
            pairs += () if gold.corefer(one, other) else product(slots_of[one], slots_of[other])
        overlaps.update(ordered for one, other in pairs for ordered in {(one, other), (other, one)})
    nested: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for (slot, partner), count in sorted(overlaps.items()):
        if is_common(count, min(uses[slot], uses[partner])):
            nested[slot] += (partner,)
    return dict(nested)


def _labelled(
    document: TaggedDocument,
    segments: Sequence[SegmentProbabilities],
    events: Sequence[Proposal],
    roles: Sequence[Role],
) -> LabelledInstances:
    gold, tagged = document.gold, document.tagged
    anywhere = {
        (slot, m.first, m.last) for event in gold.events for slot in event.slots for m in event.slots[slot]
    }
    matched = {event: counterparts(gold, event) for event in events}
    # A main event's fillers are right even if its type is not. A false one has no fillers to learn from.
    matched |= {event: [gold.main_event] if gold.main_event else [] for event in events if event.main}
    word_answers: list[tuple[int, int, int]] = []
    answers: list[int] = []
    for role in roles:
        mention, wanted = role.mention, gold_fillers(matched[role.event], role.slot)
        if not gold.looked_for(mention.type) or (role.event.main and not gold.main_event):
            word_answers.append((UNASKED,) * 3)
            answers.append(UNASKED)
            continue
        fills = (role.slot, mention.first, mention.last) in anywhere
        exact = any((other.first, other.last) == (mention.first, mention.last) for other in wanted)
        word_answers.append((fills, exact if fills else UNASKED, exact))
        is_scalar = tagged.domain.slots[role.slot].kind.is_scalar
        is_repeat = not role.event.is_local and (is_scalar or not any(map(mention.overlaps, wanted)))
        answers.append(exact or (is_repeat and names_any(tagged, role.slot, mention, wanted)))
    instances = RoleInstances(document.features, segments, events, roles)
    wanted_count = sum(len(fillers) for event in gold.events for fillers in event.slots.values())
    return LabelledInstances(
        document.usage, instances, np.array(word_answers, int), np.array(answers, int), wanted_count
    )


def fit_ranker(
    documents: Sequence[TaggedDocument],
    segments: Sequence[Sequence[SegmentProbabilities]],
    events: Sequence[Sequence[Proposal]],
) -> tuple[Ranker, list[list[Candidate]]]:
    """The ranker, and each document's candidates as scored without its fold."""
    reach = _reach(documents)
    roles = [list(possible_roles(d.tagged, found, reach)) for d, found in zip(documents, events, strict=True)]
    classifier, chances = fit_classifier(list(map(_labelled, documents, segments, events, roles)))
    ranker = Ranker(
        classifier=classifier,
        reach=reach,
        exclusive=_is_exclusive(documents),
        nested_slots=_nested_slots(documents),
    )
    return ranker, list(map(ranked, roles, chances))
