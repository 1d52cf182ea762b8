"""Slot by slot: what was filled, and at which stage each miss arose."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from extract.pipeline.records.events import Choice, Choices, Proposal
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.segments import SegmentProbabilities
from extract.pipeline.records.tagged import TaggedArticle
from extract.scoring.gold import Gold, GoldEvent

Outcome = Literal["correct", "entity", "segmentation", "event", "filling", "spurious"]


def counterparts(gold: Gold, event: Proposal) -> list[GoldEvent]:
    """The labelled events that a proposal stands for."""
    alike = [other for other in gold.events if other.type == event.type and other.main == event.main]
    if not event.is_local:
        return [other for other in alike if other.main or not other.triggers]
    shared = {other: sum(a.overlaps(b) for a in other.triggers for b in event.triggers) for other in alike}
    return [other for other, count in shared.items() if count and count == max(shared.values())]


def gold_fillers(events: Sequence[GoldEvent], slot: str) -> list[Mention]:
    """The labelled fillers of one slot of some events."""
    return [mention for event in events for mention in event.slots.get(slot, ())]


def names_any(tagged: TaggedArticle, slot: str, mention: Mention, wanted: Sequence[Mention]) -> bool:
    """Whether a mention has the value of any of the `wanted` ones."""
    kind, identity = tagged.domain.slots[slot].kind, tagged.values.identity
    return identity(mention, kind) in (identity(other, kind) for other in wanted)


def _undivided(events: Sequence[Proposal], choices: Choices) -> tuple[list[Proposal], Choices]:
    """Nothing aligns events without triggers, so those of one type count as one, with its best fillers."""
    first: dict[object, Proposal] = {}
    merged: Choices = {}
    for event in events:
        slots = merged.setdefault(first.setdefault(event if event.triggers else event.type, event), {})
        for slot, choice in choices.get(event, {}).items():
            if slot not in slots or choice.values[0][0].score > slots[slot].values[0][0].score:
                slots[slot] = choice
    return list(merged), merged


@dataclass
class SlotCounts:
    """The outcomes of slots and templates, summed over documents.

    Only a slot's first filler counts; it is right if it has the value of any labelled one. Where the corpus
    marks main events, only those are scored.
    """

    outcomes: Counter[tuple[str, Outcome]] = field(default_factory=Counter)
    filled: Counter[str] = field(default_factory=Counter)
    templates: int = 0
    whole: int = 0
    quiet: int = 0
    false_alarms: int = 0

    @property
    def f1(self) -> float:
        """F1 over all slots, from 0 to 1."""
        right = sum(count for (_, outcome), count in self.outcomes.items() if outcome == "correct")
        wanted = sum(count for (_, outcome), count in self.outcomes.items() if outcome != "spurious")
        return 2 * right / max(1, wanted + self.filled.total())

    def add(
        self,
        gold: Gold,
        tagged: TaggedArticle,
        segments: Sequence[SegmentProbabilities],
        events: Sequence[Proposal],
        choices: Choices,
    ) -> None:
        """Count one document."""
        if not gold.events:
            self.quiet += 1
            self.false_alarms += bool(events)
            return
        events, choices = _undivided(events, choices)
        main_only = any(event.main for event in gold.events)
        unmatched = [event for event in gold.events if event.main or not main_only]
        pairs: list[tuple[list[GoldEvent], Proposal | None]] = []
        for event in events:
            if event.main or not main_only:
                found = [other for other in counterparts(gold, event) if other in unmatched]
                unmatched = [other for other in unmatched if other not in found]
                pairs.append((found, event))
        for wanted, said in pairs + [([event], None) for event in unmatched]:
            chosen = {
                slot: choice
                for slot, choice in (choices.get(said, {}) if said else {}).items()
                if choice.taken and gold.looked_for(choice.values[0][0].mention.type)
            }
            self.filled.update(chosen.keys())
            labelled = {slot for event in wanted for slot in event.slots if event.slots[slot]}
            outcomes = {
                slot: _outcome(tagged, segments, said, slot, chosen.get(slot), gold_fillers(wanted, slot))
                for slot in chosen.keys() | (labelled & tagged.domain.slots.keys())
            }
            self.outcomes.update(outcomes.items())
            self.templates += bool(wanted)
            self.whole += bool(wanted and said) and set(outcomes.values()) <= {"correct"}


def _outcome(
    tagged: TaggedArticle,
    segments: Sequence[SegmentProbabilities],
    event: Proposal | None,
    slot: str,
    choice: Choice | None,
    wanted: Sequence[Mention],
) -> Outcome:
    """The paper's breakdown (section 6.6), plus missed events and slots that should be empty."""
    if not wanted:
        return "spurious"
    if choice and names_any(tagged, slot, choice.values[0][0].mention, wanted):
        return "correct"
    accepts = tagged.domain.slots[slot].accepts
    found = [m for m in tagged.likely if m.type in accepts and names_any(tagged, slot, m, wanted)]
    if not found:
        return "entity"
    if event is None:
        return "event"
    if event.main and all(segments[tagged.sentence(mention)].label != "main" for mention in found):
        return "segmentation"
    return "filling"
