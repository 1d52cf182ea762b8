"""The segmenters, which say what each sentence is about."""

from dataclasses import dataclass
from typing import Protocol

import pycrfsuite

from extract.pipeline.features.article import ArticleFeatures
from extract.pipeline.features.sentences import CrfFeatures, sentence_features
from extract.pipeline.records.segments import SEGMENTS, SegmentProbabilities

_MAIN, _SECONDARY = SegmentProbabilities(1, 0, 0), SegmentProbabilities(0, 1, 0)


class Segmenter(Protocol):
    """What the pipeline needs of a segmenter."""

    def segment(self, article: ArticleFeatures) -> list[SegmentProbabilities]:
        """The probabilities of the segments, for each sentence."""


class NoSegmenter:
    """Takes every sentence for main. It serves corpora without segment labels."""

    def segment(self, article: ArticleFeatures) -> list[SegmentProbabilities]:
        return [_MAIN] * len(article.tagged.text.sentences)


class ParagraphSegmenter:
    """The paper's baseline, ParaSeg: the first two paragraphs are main and the others secondary."""

    def segment(self, article: ArticleFeatures) -> list[SegmentProbabilities]:
        return [_MAIN if paragraph < 2 else _SECONDARY for paragraph in article.tagged.text.paragraph_of]


@dataclass(frozen=True)
class CrfSegmenter:
    """A linear-chain CRF over the sentences. `weights` is CRFsuite's model file."""

    kind: CrfFeatures
    weights: bytes

    def segment(self, article: ArticleFeatures) -> list[SegmentProbabilities]:
        rows = sentence_features(article, self.kind)
        if not rows:
            return []
        crf = pycrfsuite.Tagger()  # it holds the sequence, so threads cannot share one
        with crf.open_inmemory(self.weights):
            crf.set(rows)
            known = crf.labels()
            return [
                SegmentProbabilities(
                    *(crf.marginal(label, at) if label in known else 0.0 for label in SEGMENTS)
                )
                for at in range(len(rows))
            ]
