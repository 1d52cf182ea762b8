"""The attempts and their controls, on a corpus's own splits."""

from pathlib import Path

import click
import torch

from benchmarks.cross_supervision.attempts.nodes import informed
from benchmarks.cross_supervision.attempts.pushed import pushed
from benchmarks.cross_supervision.attempts.rescoring import affinities, rescored, role_f1
from benchmarks.cross_supervision.scores import gain
from benchmarks.cross_supervision.splits import Experiment
from benchmarks.cross_supervision.store import Store
from benchmarks.cross_supervision.tables import span_table
from extract.matrix import MatrixKind
from kg.cli.corpus import CorpusArgument, corpus_argument


@click.command(help=__doc__, context_settings={"show_default": True})
@corpus_argument
@click.option("--results", required=True, type=click.Path(file_okay=False, path_type=Path))
@click.option("--tagger", default="plain")
@click.option("--epochs", type=click.IntRange(1), help="[default: the tagger's]")
@click.option("--share", type=click.FloatRange(0, 1, min_open=True), default=1.0)
@click.option("--seeds", type=click.IntRange(1), default=5)
@click.option("--matrix", type=click.Choice(["direct", "paper", "walk"]), default="direct")
@click.option("--alpha", type=click.FloatRange(0, 1, max_open=True), default=0.1)
def main(
    corpus: CorpusArgument,
    results: Path,
    tagger: str,
    epochs: int | None,
    share: float,
    seeds: int,
    matrix: MatrixKind,
    alpha: float,
) -> None:
    torch.set_flush_denormal(True)
    store = Store(results)
    experiment = Experiment(store, corpus.load(), tagger, epochs, share)
    experiment.recipe = experiment.recipe.model_copy(update={"matrix": "none", "alpha": 0.0})
    affinity = affinities(store.matrix(experiment.train, matrix))
    plain = [experiment.predictions(seed=seed) for seed in range(seeds)]
    found = {
        "none": plain,
        "pushed": [experiment.predictions(pushed, matrix=matrix, alpha=alpha, seed=s) for s in range(seeds)],
        "look-up": [experiment.predictions(informed(store, False), seed=seed) for seed in range(seeds)],
        "nodes": [experiment.predictions(informed(store, True), seed=seed) for seed in range(seeds)],
        "recalibrated": [rescored(experiment, one, {}) for one in plain],
        "rescored": [rescored(experiment, one, affinity) for one in plain],
    }
    scores = {name: list(map(experiment.scores, own)) for name, own in found.items()}
    roles = [[role_f1(experiment, one, given) for one in plain] for given in (affinity, {})]
    for part in "dev", "test":
        runs = {name: [run[part] for run in own] for name, own in scores.items()}
        click.echo(span_table(part, runs, "none"))
        for attempt, control in ("nodes", "look-up"), ("rescored", "recalibrated"):
            click.echo(span_table(part, {name: runs[name] for name in (control, attempt)}, control))
        click.echo(f"Role F1, gain from the matrix: {gain(*([run[part] for run in own] for own in roles))}\n")


if __name__ == "__main__":
    main()
