"""What every strategy for filling slots does, and the step that they share."""

from collections.abc import Hashable, Sequence
from typing import Protocol

from extract.pipeline.features.article import ArticleFeatures
from extract.pipeline.records.events import Candidate, Choices, Proposal
from extract.pipeline.records.segments import SegmentProbabilities
from extract.pipeline.records.tagged import TaggedArticle


class Strategy(Protocol):
    """What the pipeline needs of a way to fill slots."""

    def score(
        self, article: ArticleFeatures, segments: Sequence[SegmentProbabilities], events: Sequence[Proposal]
    ) -> list[Candidate]:
        """The candidates of every slot; within a slot, best first."""

    def select(self, tagged: TaggedArticle, candidates: Sequence[Candidate]) -> Choices:
        """Each slot's candidates grouped by value, and how many of the values fill it."""

    def reasons(
        self,
        article: ArticleFeatures,
        segments: Sequence[SegmentProbabilities],
        events: Sequence[Proposal],
        winners: Sequence[Candidate],
    ) -> list[list[str]]:
        """What spoke for each winner."""


def distinct_values(
    tagged: TaggedArticle, candidates: Sequence[Candidate]
) -> dict[tuple[Proposal, str], list[list[Candidate]]]:
    """Group each slot's candidates by value, leaving out any that overlaps a better one in its tier.

    A slot for a changing figure, such as a toll, takes no count that is feared, denied, partial or outdated.
    """
    slots: dict[tuple[Proposal, str], dict[Hashable, list[Candidate]]] = {}
    taken: set[tuple[Proposal, str, tuple[int, int]]] = set()
    for candidate in candidates:
        event, slot, mention = candidate.event, candidate.slot, candidate.mention
        definition = tagged.domain.slots[slot]
        if (definition.latest or definition.toll) and not tagged.values.read(
            mention, definition.kind
        ).is_total:
            continue
        if taken.isdisjoint(tokens := [(event, slot, token) for token in mention.room]):
            taken.update(tokens)
            identity = tagged.values.identity(mention, definition.kind)
            slots.setdefault((event, slot), {}).setdefault(identity, []).append(candidate)
    return {key: list(values.values()) for key, values in slots.items()}
