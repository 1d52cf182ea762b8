"""All that the stages made of one article."""

from dataclasses import dataclass
from itertools import groupby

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

    @property
    def stretches(self) -> tuple[Stretch, ...]:
        """Each run of sentences that are in one segment."""
        text, found = self.tagged.text, []
        for label, pairs in groupby(zip(text.sentences, self.segments, strict=True), lambda p: p[1].label):
            sentences = [sentence for sentence, _ in pairs]
            found.append((*text.offsets(sentences[0].start, sentences[-1].stop), label))
        return tuple(found)

    @property
    def extraction(self) -> Extraction:
        """The templates, without the steps that led to them."""
        return Extraction(self.tagged.article.id, self.tagged.text.lang, tuple(self.templates.values()))
