"""Scoring a model on a corpus, stage by stage."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, get_args

from extract.pipeline.filling.pairs import PairClassifier
from extract.pipeline.records.segments import SEGMENTS
from extract.pipeline.records.trace import Trace
from extract.scoring.ceaf import ceaf_ree
from extract.scoring.counts import Score
from extract.scoring.gold import Gold
from extract.scoring.pairs import labelled_pairs
from extract.scoring.slots import Outcome, SlotCounts
from extract.scoring.textee import textee_scores

ERRORS = tuple(f"{outcome} errors" for outcome in get_args(Outcome)[1:])
COLUMNS = ("stage", "measure", "gold", "precision", "recall", "f1", "share", *ERRORS)


def _stage_scores(gold: Gold, trace: Trace, pairs: PairClassifier) -> Iterator[tuple[str, str, Score]]:
    tagged = trace.tagged
    for layer, is_trigger in ("entities", False), ("triggers", True):
        if getattr(gold.document, layer) is not None:
            wanted, likely, candidates = (
                {mention.key for mention in mentions if mention.is_trigger == is_trigger}
                for mentions in (gold.mentions, tagged.likely, tagged.mentions)
            )
            yield "tagger", layer, Score.of_sets(wanted, likely)
            yield "tagger", f"candidate {layer}", Score.of_sets(wanted, candidates)
    for segment in SEGMENTS if gold.segments else ():
        labelled = {at for at, label in enumerate(gold.segments or ()) if label == segment}
        said = {at for at, found in enumerate(trace.segments) if found.label == segment}
        yield "segmenter", segment, Score.of_sets(labelled, said)
    for first, second, together in labelled_pairs(gold, tagged) if gold.events else ():
        linked = pairs.confidence(tagged, first, second) >= 0.5
        yield "pairs", "same event", Score(together and linked, linked, together and linked, together)


def _row(stage: str, measure: str, score: Score) -> dict[str, Any]:
    figures = {name: round(100 * getattr(score, name), 1) for name in ("precision", "recall", "f1")}
    return {"stage": stage, "measure": measure, "gold": score.gold, **figures}


def _slot_rows(counts: SlotCounts, slots: Sequence[str]) -> Iterator[dict[str, Any]]:
    for measure, names in [*((slot, [slot]) for slot in slots), ("all", slots)]:
        right, *errors = (
            sum(counts.outcomes[slot, outcome] for slot in names) for outcome in get_args(Outcome)
        )
        score = Score(right, sum(counts.filled[slot] for slot in names), right, right + sum(errors[:-1]))
        if score.gold or score.predicted:
            yield _row("slots", measure, score) | dict(zip(ERRORS, errors, strict=True))
    for measure, part, whole in (
        ("wholly right", counts.whole, counts.templates),
        ("false alarms", counts.false_alarms, counts.quiet),
    ):
        if whole:
            yield {
                "stage": "templates",
                "measure": measure,
                "gold": whole,
                "share": round(100 * part / whole, 1),
            }


def evaluate(golds: Sequence[Gold], traces: Sequence[Trace], pairs: PairClassifier) -> list[dict[str, Any]]:
    """Rows with `COLUMNS`, in per cent. Published benchmarks' measures are added where they apply."""
    scores: dict[tuple[str, str], Score] = defaultdict(Score)
    counts = SlotCounts()
    documents, extractions = [], []
    for gold, trace in zip(golds, traces, strict=True):
        for stage, measure, score in _stage_scores(gold, trace, pairs):
            scores[stage, measure] += score
        if gold.document.events is not None:
            counts.add(gold, trace.tagged, trace.segments, list(trace.templates), trace.choices)
            documents.append(gold.document)
            extractions.append(trace.extraction)
    rows = [_row(*key, score) for key, score in scores.items() if score.gold]
    rows += _slot_rows(counts, list(traces[0].tagged.domain.slots))
    events = [event for gold in golds for event in gold.events]
    if events and not any(event.main for event in events):
        stage, scorer = (
            ("TextEE", textee_scores) if any(e.triggers for e in events) else ("CEAF-REE", ceaf_ree)
        )
        rows += (_row(stage, measure, score) for measure, score in scorer(documents, extractions).items())
    return rows
