"""Training the CRF that segments an article."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import pycrfsuite

from extract.pipeline.segmenting import CrfFeatures, CrfSegmenter, Shares, sentence_features
from extract.training.tagged import Tagged


def fit_segmenter(documents: Sequence[Tagged], kind: CrfFeatures) -> tuple[CrfSegmenter, list[list[Shares]]]:
    """The segmenter, and each document's segments by one that did not see its fold."""
    labelled = [(d, sentence_features(d.analysis, kind)) for d in documents if d.gold.segments]

    def fit(without: int | None) -> CrfSegmenter:
        settings = {"c1": 0.05, "c2": 3.0, "max_iterations": 80, "feature.minfreq": 2}
        trainer = pycrfsuite.Trainer(params=settings, verbose=False)
        for document, rows in [
            x for x in labelled if without is None or x[0].part.fold != without
        ] or labelled:
            trainer.append(rows, document.gold.segments)
        with TemporaryDirectory() as folder:
            trainer.train(f"{folder}/crf")
            return CrfSegmenter(kind, Path(folder, "crf").read_bytes())

    segmenters = {fold: fit(fold) for fold in {None, *(document.part.fold for document in documents)}}
    return segmenters[None], [segmenters[d.part.fold].segment(d.analysis) for d in documents]
