"""Training every stage after the tagger. Each learns from the held-out output of those before it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from extract.domains.schema import Domain
from extract.pipeline.filling.pairs import FeatureSet, PairClassifier, PairLearner
from extract.pipeline.model import Stages
from extract.pipeline.segmenting import CrfFeatures, CrfSegmenter, NoSegmenter
from extract.scoring.slots import SlotTally
from extract.training.entity_graph import fit_hybrid, fit_pairs
from extract.training.proposer import fit_proposer
from extract.training.ranker import fit_ranker
from extract.training.segmenter import fit_segmenter
from extract.training.tagged import Tagged


@dataclass(frozen=True)
class Fitted:
    """`tallies`, by strategy, come from the scored documents, each held out in turn."""

    segmenters: list[CrfSegmenter]
    stages: Stages
    tallies: dict[str, SlotTally]


def fit_stages(
    documents: Sequence[Tagged],
    domain: Domain,
    pair_features: FeatureSet = "lex",
    pair_learner: PairLearner = "maxent",
) -> Fitted:
    crfs = []
    if any(document.gold.segments for document in documents):
        crfs = [fit_segmenter(documents, kind) for kind in get_args(CrfFeatures)]
    segments = crfs[0][1] if crfs else [NoSegmenter().segment(document.analysis) for document in documents]
    proposer, events = fit_proposer(documents, segments, domain)
    ranker, candidates = fit_ranker(documents, segments, events)
    pairs = fit_pairs(documents, PairClassifier(feature_set=pair_features), pair_learner)
    hybrid, hybrid_tally = fit_hybrid(documents, segments, events, domain, pairs)

    tally = SlotTally()
    for document, shares, found, scored in zip(documents, segments, events, candidates, strict=True):
        if document.part.is_scored:
            choices = ranker.select(document.analysis, scored)
            tally.add(document.gold, document.analysis, shares, found, choices)
    stages = Stages(proposer=proposer, ranker=ranker, graph=hybrid)
    return Fitted([crf for crf, _ in crfs], stages, {"ranker": tally, "hybrid": hybrid_tally})
