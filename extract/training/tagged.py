"""A training document as the stages after the tagger meet it."""

from dataclasses import dataclass

from extract.pipeline.features.article import ArticleFeatures
from extract.pipeline.records.tagged import TaggedArticle
from extract.scoring.gold import Gold


@dataclass(frozen=True, slots=True)
class Usage:
    """How training uses a document.

    `fold` is None if the tagger learned from it: its tags are then too good to teach how far to trust them.
    An `extra` document teaches, at a lower weight, but is never scored. An `unseen` one is there for
    the later stages alone, so it has the full weight.
    """

    fold: int | None
    extra: bool = False
    unseen: bool = False

    @property
    def weight(self) -> float:
        """How much the document counts in a fit."""
        return 0.3 if self.extra and not self.unseen else 1.0

    @property
    def is_scored(self) -> bool:
        """Whether the document is among those that thresholds and held-out scores come from."""
        return self.fold is not None and not self.extra


@dataclass(frozen=True, slots=True)
class TaggedDocument:
    """A document's labels, beside what a tagger made of it."""

    gold: Gold
    features: ArticleFeatures
    usage: Usage

    @property
    def tagged(self) -> TaggedArticle:
        """The tagger's output."""
        return self.features.tagged
