"""A training document as the stages after the tagger meet it."""

from dataclasses import dataclass

from extract.pipeline.analysis import Analysis
from extract.scoring.gold import Gold
from extract.training.learners import Part


@dataclass(frozen=True, slots=True)
class Tagged:
    gold: Gold
    analysis: Analysis
    part: Part
