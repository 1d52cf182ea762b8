"""Precision, recall and F1, kept as counts so that they add up over documents."""

from collections.abc import Hashable, Set
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Score:
    """Counts of a comparison: `correct` of the `predicted` were right, and `found` of the `gold`.

    The two can differ, since matches may be many to one.
    """

    correct: int = 0
    predicted: int = 0
    found: int = 0
    gold: int = 0

    @classmethod
    def of_sets(cls, gold: Set[Hashable], predicted: Set[Hashable]) -> "Score":
        """The score of exact matches between two sets."""
        matched = len(gold & predicted)
        return cls(matched, len(predicted), matched, len(gold))

    def __add__(self, other: "Score") -> "Score":
        return Score(
            self.correct + other.correct,
            self.predicted + other.predicted,
            self.found + other.found,
            self.gold + other.gold,
        )

    @property
    def precision(self) -> float:
        """The share of the predictions that are right."""
        return self.correct / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        """The share of the labels that were found."""
        return self.found / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0
