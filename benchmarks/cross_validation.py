"""Cross-validate the whole pipeline on a corpus's training and development parts.

Each fold is tagged by a tagger, and filled by stages, that did not learn from it. The taggers are those of
`kg train` with the same arguments, so `--checkpoints` saves training them again.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np

from benchmarks.held_out import held_out_corpus
from extract.pipeline.model import Pipeline
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.tags import Tags
from extract.pipeline.records.trace import Trace
from extract.pipeline.run import run
from extract.pipeline.segmenting.segmenter import NoSegmenter
from extract.scoring import evaluation
from extract.scoring.gold import Gold
from extract.scoring.slots import counterparts, gold_fillers, names_any
from extract.text.tokens import Text
from extract.training.stages import fit_stages
from extract.training.tagged import TaggedDocument
from kg.cli.output import print_rows


@dataclass(frozen=True)
class Replay:
    """A tagger that gives the mentions which a held-out tagger found earlier."""

    tags: Tags

    def tag(self, text: Text, matches: Sequence[Mention]) -> Tags:
        return self.tags


def calibration(golds: Sequence[Gold], traces: Sequence[Trace]) -> list[dict[str, object]]:
    """For every filler of every template, by stated confidence: how many are right."""
    said = np.array(
        [
            (
                best.score,
                names_any(trace.tagged, slot, best.mention, gold_fillers(counterparts(gold, event), slot)),
            )
            for gold, trace in zip(golds, traces, strict=True)
            for event in trace.templates
            for slot, choice in trace.choices.get(event, {}).items()
            for best, *_ in choice.values[: choice.taken]
        ]
    )
    rows = []
    for low, high in (0, 0.5), (0.5, 0.7), (0.7, 0.85), (0.85, 0.95), (0.95, 1):
        if len(inside := said[(said[:, 0] > low) & (said[:, 0] <= high)]):
            stated, right = inside.mean(axis=0).round(2).tolist()
            rows.append(
                {"confidence": f"{low} to {high}", "fillers": len(inside), "stated": stated, "right": right}
            )
    return rows


@click.command(help=__doc__)
@held_out_corpus
@click.option(
    "--predictions", type=click.Path(path_type=Path), help="Write the templates here, as JSON Lines."
)
def main(documents: list[TaggedDocument], predictions: Path | None) -> None:
    golds, traces, traps = [], [], []
    for fold in sorted({d.usage.fold for d in documents if d.usage.fold is not None}):
        fitted = fit_stages([d for d in documents if d.usage.fold != fold], documents[0].tagged.domain)
        segmenter, stages = next(iter(fitted.segmenters), NoSegmenter()), fitted.stages
        for document in documents:
            if document.usage.fold == fold and (document.usage.is_scored or not document.gold.events):
                tagged = document.tagged
                pipeline = Pipeline(
                    tagged.domain, Replay(tagged.tags), segmenter, stages.proposer, stages.ranker
                )
                trace = run(pipeline, tagged.article, tagged.text.lang)
                if document.usage.is_scored:
                    golds.append(document.gold)
                    traces.append(trace)
                else:
                    traps.append(bool(trace.templates))
    rows = evaluation.evaluate(golds, traces, stages.graph.pairs)
    print_rows(evaluation.COLUMNS, [row for row in rows if row["stage"] != "pairs"], "table")
    print_rows(["confidence", "fillers", "stated", "right"], calibration(golds, traces), "table")
    print(f"{sum(traps)} of the {len(traps)} extra documents with no event got a template.")
    if predictions:
        predictions.write_text("".join(json.dumps(trace.extraction.as_json()) + "\n" for trace in traces))


if __name__ == "__main__":
    main()
