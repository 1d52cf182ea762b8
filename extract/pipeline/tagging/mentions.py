"""Mentions: typed runs of tokens."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True, eq=False)
class Mention:
    """Tokens `first` to `last` (exclusive), as an entity or a trigger.

    `facets` holds what else the tagger believes of it, such as its slot or its event's realis.
    """

    type: str
    is_trigger: bool
    first: int
    last: int
    probability: float = 1.0
    facets: Mapping[str, float] = field(default_factory=dict)
    by_pattern: bool = False

    @property
    def key(self) -> tuple[int, int, str, bool]:
        return self.first, self.last, self.type, self.is_trigger

    def overlaps(self, other: "Mention") -> bool:
        return self.first < other.last and other.first < self.last

    def distance(self, other: "Mention") -> int:
        """The number of tokens between the two."""
        return max(0, other.first - self.last, self.first - other.last)


def without_overlaps(best_first: Iterable[Mention]) -> list[Mention]:
    """Each mention that overlaps no better one, in the order of the text."""
    taken: set[int] = set()
    kept = []
    for mention in best_first:
        if taken.isdisjoint(tokens := range(mention.first, mention.last)):
            taken.update(tokens)
            kept.append(mention)
    return sorted(kept, key=lambda mention: mention.first)


def likeliest(mentions: Iterable[Mention], floor: float = 0.4) -> list[Mention]:
    """The one reading of the text that the tagger prefers."""
    likely = (mention for mention in mentions if mention.probability >= floor)
    return without_overlaps(sorted(likely, key=lambda mention: -mention.probability))
