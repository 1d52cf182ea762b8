"""Training the CRF that segments an article."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import pycrfsuite

from extract.pipeline.features.sentences import CrfFeatures, sentence_features
from extract.pipeline.records.segments import SegmentProbabilities
from extract.pipeline.segmenting.segmenter import CrfSegmenter
from extract.training.tagged import TaggedDocument


def fit_segmenter(
    documents: Sequence[TaggedDocument], kind: CrfFeatures
) -> tuple[CrfSegmenter, list[list[SegmentProbabilities]]]:
    """The segmenter, and each document's segments by one that did not see its fold."""
    labelled = [(d, sentence_features(d.features, kind)) for d in documents if d.gold.segments]

    def fit(without: int | None) -> CrfSegmenter:
        settings = {"c1": 0.05, "c2": 3.0, "max_iterations": 80, "feature.minfreq": 2}
        trainer = pycrfsuite.Trainer(params=settings, verbose=False)
        others = [(d, rows) for d, rows in labelled if without is None or d.usage.fold != without]
        for document, rows in others or labelled:
            trainer.append(rows, document.gold.segments)
        with TemporaryDirectory() as folder:
            trainer.train(f"{folder}/crf")
            return CrfSegmenter(kind, Path(folder, "crf").read_bytes())

    segmenters = {fold: fit(fold) for fold in {None, *(document.usage.fold for document in documents)}}
    return segmenters[None], [segmenters[d.usage.fold].segment(d.features) for d in documents]
