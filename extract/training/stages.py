"""Training every stage after the tagger. Each learns from the held-out output of those before it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from extract.domains.schema import Domain
from extract.pipeline.features.pairs import FeatureSet
from extract.pipeline.features.sentences import CrfFeatures
from extract.pipeline.filling.pairs import PairClassifier, PairLearner
from extract.pipeline.folder import Stages
from extract.pipeline.normalising.fillers import fill_templates
from extract.pipeline.segmenting.segmenter import CrfSegmenter, NoSegmenter
from extract.scoring.slots import SlotCounts
from extract.templates import Extraction
from extract.training.entity_graph import fit_hybrid, fit_pairs
from extract.training.keywords import fit_keywords
from extract.training.proposer import fit_proposer
from extract.training.ranker import fit_ranker
from extract.training.segmenter import fit_segmenter
from extract.training.tagged import TaggedDocument


@dataclass(frozen=True)
class FittedStages:
    """The stages after the tagger.

    `counts`, by strategy, and `extractions`, by document, come from documents that were held out in turn.
    """

    segmenters: list[CrfSegmenter]
    stages: Stages
    counts: dict[str, SlotCounts]
    extractions: dict[str, Extraction]


def fit_stages(
    documents: Sequence[TaggedDocument],
    domain: Domain,
    pair_features: FeatureSet = "lex",
    pair_learner: PairLearner = "maxent",
) -> FittedStages:
    """Fit the segmenters, the proposer and both strategies, in that order."""
    crfs = []
    if any(document.gold.segments for document in documents):
        crfs = [fit_segmenter(documents, kind) for kind in get_args(CrfFeatures)]
    segments = crfs[0][1] if crfs else [NoSegmenter().segment(document.features) for document in documents]
    proposer, events = fit_proposer(documents, segments, domain)
    ranker, candidates = fit_ranker(documents, segments, events)
    pairs = fit_pairs(documents, PairClassifier(feature_set=pair_features), pair_learner)
    hybrid, hybrid_counts = fit_hybrid(documents, segments, events, domain, pairs)

    counts, extractions = SlotCounts(), {}
    for document, own, found, scored in zip(documents, segments, events, candidates, strict=True):
        if document.usage.is_scored:
            choices = ranker.select(document.tagged, scored)
            counts.add(document.gold, document.tagged, own, found, choices)
            templates = tuple(fill_templates(document.tagged, found, choices).values())
            id_ = document.gold.document.id
            extractions[id_] = Extraction(id_, document.tagged.text.lang, templates)
    keywords = fit_keywords([document.gold for document in documents])
    stages = Stages(proposer=proposer, ranker=ranker, graph=hybrid, keywords=keywords)
    return FittedStages(
        [crf for crf, _ in crfs], stages, {"ranker": counts, "hybrid": hybrid_counts}, extractions
    )
