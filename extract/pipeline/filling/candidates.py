"""What a filling strategy takes and gives."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Protocol

from extract.pipeline.analysis import Analysis
from extract.pipeline.proposing.proposer import Proposal
from extract.pipeline.segmenting import Shares
from extract.pipeline.tagging.mentions import Mention


@dataclass(frozen=True, slots=True)
class Candidate:
    """A mention, scored for one slot of one event."""

    event: Proposal
    slot: str
    mention: Mention
    score: float


@dataclass(frozen=True, slots=True)
class Choice:
    """A slot's distinct values, best first, each with its mentions, best first. The first `taken` fill it."""

    values: list[list[Candidate]]
    taken: int


Choices = dict[Proposal, dict[str, Choice]]


class Strategy(Protocol):
    def score(
        self, analysis: Analysis, segments: Sequence[Shares], events: Sequence[Proposal]
    ) -> list[Candidate]:
        """The candidates of every slot; within a slot, best first."""

    def select(self, analysis: Analysis, candidates: Sequence[Candidate]) -> Choices: ...

    def reasons(
        self,
        analysis: Analysis,
        segments: Sequence[Shares],
        events: Sequence[Proposal],
        winners: Sequence[Candidate],
    ) -> list[list[str]]:
        """What spoke for each winner."""


def distinct_values(
    analysis: Analysis, candidates: Sequence[Candidate]
) -> dict[tuple[Proposal, str], list[list[Candidate]]]:
    """Group each slot's candidates by value, leaving out any that overlaps a better one of its event."""
    slots: dict[tuple[Proposal, str], dict[Hashable, list[Candidate]]] = {}
    taken: set[tuple[Proposal, str, int]] = set()
    for candidate in candidates:
        event, slot, mention = candidate.event, candidate.slot, candidate.mention
        if taken.isdisjoint(tokens := [(event, slot, token) for token in range(mention.first, mention.last)]):
            taken.update(tokens)
            identity = analysis.identity(mention, analysis.domain.slots[slot].normaliser)
            slots.setdefault((event, slot), {}).setdefault(identity, []).append(candidate)
    return {key: list(values.values()) for key, values in slots.items()}
