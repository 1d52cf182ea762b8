"""Mentions: typed runs of tokens, and what the tagger believes about them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from extract.pipeline.records.segments import SegmentProbabilities
from extract.text.tokens import Text


@dataclass(frozen=True, slots=True)
class Beliefs:
    """What the tagger predicts of a mention besides its type, as probabilities.

    `slots` and `event_types` have an entry for every slot and event type of the domain. `attributes` maps
    each attribute that the tagger learned, such as realis, to the probability of each of its values.
    """

    in_main_event: float
    in_other_event: float
    segment: SegmentProbabilities
    slots: Mapping[str, float]
    event_types: Mapping[str, float]
    attributes: Mapping[str, Mapping[str, float]]

    def in_event(self, main: bool) -> float:
        """The probability that the mention belongs to the main event, or else to another event."""
        return self.in_main_event if main else self.in_other_event


@dataclass(frozen=True, slots=True, eq=False)
class Mention:
    """An entity or a trigger, from token `first` up to but not including token `last`."""

    type: str
    is_trigger: bool
    first: int
    last: int
    probability: float = 1.0
    by_pattern: bool = False
    predicted: Beliefs | None = None  # None for a label, and for a pattern's match before it is tagged
    is_hint: bool = True  # whether the tagger is shown this match of a pattern
    tier: int = 0  # of the tagger's tags; two mentions that overlap can both be right only in different tiers

    @property
    def beliefs(self) -> Beliefs:
        """What the tagger predicts of this mention. Asking it of an untagged mention is an error."""
        if self.predicted is None:
            raise ValueError(f"No tagger has read {self}.")
        return self.predicted

    @property
    def key(self) -> tuple[int, int, str, bool]:
        """Equal for two mentions of one type at one place. It sorts in the order of the text."""
        return self.first, self.last, self.type, self.is_trigger

    def span(self, text: Text) -> tuple[int, int]:
        """The mention's offsets in the cleaned text."""
        return text.starts[self.first], text.ends[self.last - 1]

    def wording(self, text: Text) -> str:
        """The mention's tokens in lower case, joined by spaces."""
        return " ".join(text.lower[self.first : self.last])

    @property
    def room(self) -> list[tuple[int, int]]:
        """Each of the mention's tokens, with its tier. Two mentions that share one are rival readings."""
        return [(self.tier, token) for token in range(self.first, self.last)]

    def overlaps(self, other: "Mention") -> bool:
        """Whether the two share a token."""
        return self.first < other.last and other.first < self.last

    def distance(self, other: "Mention") -> int:
        """The number of tokens between the two."""
        return max(0, other.first - self.last, self.first - other.last)


def without_overlaps(best_first: Iterable[Mention]) -> list[Mention]:
    """Each mention that overlaps no better one of its tier, in the order of the text."""
    taken: set[tuple[int, int]] = set()
    kept = []
    for mention in best_first:
        if taken.isdisjoint(room := mention.room):
            taken.update(room)
            kept.append(mention)
    return sorted(kept, key=lambda mention: mention.first)


def likeliest(mentions: Iterable[Mention], floor: float = 0.4) -> list[Mention]:
    """The one reading of the text that the tagger prefers."""
    likely = (mention for mention in mentions if mention.probability >= floor)
    return without_overlaps(sorted(likely, key=lambda mention: -mention.probability))
