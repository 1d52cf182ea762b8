"""Which sentences are about the main event, another event, or neither."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol, get_args

import pycrfsuite

from extract.documents import Segment
from extract.pipeline.analysis import Analysis, bucket

CrfFeatures = Literal["words", "cues"]
SEGMENTS: tuple[Segment, ...] = get_args(Segment)


class Shares(NamedTuple):
    """A sentence's probability of each segment."""

    main: float
    secondary: float
    background: float

    @property
    def label(self) -> Segment:
        return SEGMENTS[self.index(max(self))]


MAIN, SECONDARY = Shares(1, 0, 0), Shares(0, 1, 0)


class Segmenter(Protocol):
    def segment(self, analysis: Analysis) -> list[Shares]: ...


class NoSegmenter:
    """Every sentence is main. It serves corpora without segment labels."""

    def segment(self, analysis: Analysis) -> list[Shares]:
        return [MAIN] * len(analysis.text.sentences)


class ParagraphSegmenter:
    """The paper's baseline, ParaSeg: the first two paragraphs are main and the others secondary."""

    def segment(self, analysis: Analysis) -> list[Shares]:
        return [MAIN if paragraph < 2 else SECONDARY for paragraph in analysis.text.paragraph_of]


def sentence_features(analysis: Analysis, kind: CrfFeatures) -> list[list[str]]:
    """`cues` are the paper's: tenses, temporal expressions and dates. `words` adds what the sentence says."""
    dates = analysis.domain.types_read_as("date")
    rows = []
    dated = False
    for index, mentions in enumerate(analysis.likely_by_sentence):
        row = ["bias", *analysis.tenses[index]]
        if any(mention.type in dates for mention in mentions):
            row.append("later date" if dated else "first date")
            dated = True
        if kind == "words":
            sentence = analysis.text.sentences[index]
            row += {f"word={stem}": None for stem in analysis.stems[sentence.start : sentence.stop]}
            row += f"position={bucket(index)}", f"length={bucket(len(sentence))}"
            row += *analysis.facts[index], *{f"cue={group}": None for _, group in analysis.cue_words[index]}
            for mention in mentions:
                row.append(f"{analysis.stems[mention.first - 1]} {mention.type}")
                row.append(f"{mention.type} other={round(4 * mention.facets.get('other', 0))}")
        rows.append(row)
    return rows


@dataclass(frozen=True)
class CrfSegmenter:
    """A linear-chain CRF over the sentences; `weights` is CRFsuite's model file."""

    kind: CrfFeatures
    weights: bytes

    def segment(self, analysis: Analysis) -> list[Shares]:
        rows = sentence_features(analysis, self.kind)
        if not rows:
            return []
        crf = pycrfsuite.Tagger()  # it holds the sequence, so threads cannot share one
        with crf.open_inmemory(self.weights):
            crf.set(rows)
            known = crf.labels()
            return [
                Shares(*(crf.marginal(label, index) if label in known else 0.0 for label in SEGMENTS))
                for index in range(len(rows))
            ]
