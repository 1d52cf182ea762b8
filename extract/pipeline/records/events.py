"""An event on its way to a template: proposed, then given candidates, then given its choice of them."""

from collections.abc import Mapping
from dataclasses import dataclass

from extract.pipeline.records.mentions import Mention


@dataclass(frozen=True, slots=True, eq=False)
class Proposal:
    """An event before its slots are filled. `triggers` are in the text's order, with their confidence."""

    type: str
    main: bool
    confidence: float
    triggers: dict[Mention, float]
    attributes: Mapping[str, str]

    @property
    def is_local(self) -> bool:
        """Whether its fillers stand near its triggers, and not anywhere in the article."""
        return bool(self.triggers) and not self.main


@dataclass(frozen=True, slots=True)
class Role:
    """A mention that may fill one slot of one event."""

    event: Proposal
    slot: str
    mention: Mention


@dataclass(frozen=True, slots=True)
class Candidate(Role):
    """A role with its score."""

    score: float


@dataclass(frozen=True, slots=True)
class Choice:
    """A slot's distinct values, best first, each with its mentions, best first. The first `taken` fill it."""

    values: list[list[Candidate]]
    taken: int


Choices = dict[Proposal, dict[str, Choice]]
"""The choice for each slot of each event."""
