"""All that the stages made of one article."""

from dataclasses import dataclass
from itertools import groupby
from typing import Self

from extract.pipeline.records.events import Choices, Proposal
from extract.pipeline.records.segments import SegmentProbabilities
from extract.pipeline.records.tagged import TaggedArticle
from extract.templates import Extraction, Stretch, Template


@dataclass(frozen=True)
class Trace:
    """The result of each stage, for explaining and scoring them."""

    tagged: TaggedArticle
    segments: list[SegmentProbabilities]
    events: list[Proposal]
    choices: Choices
    templates: dict[Proposal, Template]

    @classmethod
    def without_events(cls, tagged: TaggedArticle) -> Self:
        """The trace of an article on another subject, in which every sentence is background."""
        return cls(tagged, [SegmentProbabilities(0, 0, 1)] * len(tagged.text.sentences), [], {}, {})

    @property
    def stretches(self) -> tuple[Stretch, ...]:
        """Each run of sentences that are in one segment."""
        spans, found = self.tagged.sentence_spans(), []
        for label, group in groupby(spans, lambda sentence: self.segments[sentence].label):
            sentences = list(group)
            found.append((spans[sentences[0]][0], spans[sentences[-1]][1], label))
        return tuple(found)

    @property
    def extraction(self) -> Extraction:
        """The templates, without the steps that led to them."""
        return Extraction(self.tagged.article.id, self.tagged.text.lang, tuple(self.templates.values()))
