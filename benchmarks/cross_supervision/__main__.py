"""The study's commands. Each keeps its finished runs in --results, and goes on from them when run again."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

import click
import torch

from benchmarks.cross_supervision.folds import Setting, run_fold
from benchmarks.cross_supervision.plots import plot_sensitivity
from benchmarks.cross_supervision.scores import Scores
from benchmarks.cross_supervision.sentences import trigger_sentences
from benchmarks.cross_supervision.splits import Experiment
from benchmarks.cross_supervision.store import Store
from benchmarks.cross_supervision.systems import SYSTEMS
from benchmarks.cross_supervision.tables import comparison_table, span_table, statistics_table
from extract.errors import InputError, KgError
from extract.scoring.gold import Gold
from extract.training.recipe import TaggerRecipe, tagger_recipe
from kg.cli.corpus import CorpusArgument, corpus_argument

PAPER = tagger_recipe("paper")
ALPHA = click.FloatRange(0, 1, max_open=True)
LENGTH = click.Choice([1, 3, 5])
FOLDS = click.IntRange(2)

results_option = click.option(
    "--results", required=True, type=click.Path(file_okay=False, path_type=Path), help="Keeps finished runs."
)


def fold_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--length", type=LENGTH, default=3, help="Of meta-paths."),
        click.option("--alpha", type=ALPHA, default=0.1),
        click.option("--epochs", type=click.IntRange(1), default=PAPER.epochs),
        click.option("--first", type=click.IntRange(1), help="Run only this many of the folds."),
        click.option("--folds", type=FOLDS, default=10),
        results_option,
        corpus_argument,
    ):
        command = option(command)
    return command


def _runs(results: Path, sentences: list[Gold], setting: Setting, first: int | None) -> list[Scores]:
    if len({gold.text.raw for gold in sentences}) < setting.folds:
        raise InputError(f"{setting.folds} folds need as many different sentences with a trigger.")
    return [run_fold(Store(results), sentences, setting, fold) for fold in range(setting.folds)[:first]]


@click.group(help=__doc__, context_settings={"show_default": True})
def study() -> None:
    pass


@study.command()
@fold_options
@click.option("--system", "systems", type=click.Choice(list(SYSTEMS)), multiple=True, default=list(SYSTEMS))
def tables(
    corpus: CorpusArgument, results: Path, first: int | None, systems: tuple[str, ...], **settings: Any
) -> None:
    """Tables I to III, by k-fold cross-validation. Gains are over the first system."""
    sentences = trigger_sentences(corpus.load().documents)
    runs = {name: _runs(results, sentences, Setting(name, **settings), first) for name in systems}
    click.echo(statistics_table(sentences))
    for part in "all", "entity", "trigger":
        click.echo(comparison_table(runs, part, systems[0]))


@study.command()
@fold_options
@click.option("--at-length", type=LENGTH, multiple=True, default=[1, 3, 5])
@click.option("--at-folds", type=FOLDS, multiple=True, default=list(range(5, 11)))
@click.option("--at-alpha", type=ALPHA, multiple=True, default=[0.1, 0.3, 0.5])
@click.option("--plot", required=True, type=click.Path(dir_okay=False, path_type=Path), help="SVG or PNG.")
def sensitivity(
    corpus: CorpusArgument, results: Path, first: int | None, plot: Path, **settings: Any
) -> None:
    """Fig. 3: CSM_HIN against Seq2Seq, as one setting at a time varies."""
    sentences = trigger_sentences(corpus.load().documents)
    sweeps = {name: sorted(settings.pop(f"at_{name}")) for name in ("length", "folds", "alpha")}
    panels = {}
    for (name, values), label in zip(sweeps.items(), ("meta-path length", "folds", "α"), strict=True):
        panels[label] = curves = {
            system: {
                value: _runs(results, sentences, replace(Setting(system, **settings), **{name: value}), first)
                for value in values
            }
            for system in ("Seq2Seq", "CSM_HIN")
        }
        for value in values:
            click.echo(f"{label} = {value}\n")
            click.echo(comparison_table({s: curve[value] for s, curve in curves.items()}, "all", "Seq2Seq"))
    plot_sensitivity(panels, plot)


@study.command()
@corpus_argument
@results_option
@click.option("--tagger", default="bilstm", help="As in `kg train`, or plain: a bilstm with no list.")
@click.option("--epochs", type=click.IntRange(1), help="[default: the tagger's]")
@click.option(
    "--share", type=click.FloatRange(0, 1, min_open=True), default=1.0, help="Of the training part."
)
@click.option("--seeds", type=click.IntRange(1), default=5)
@click.option("--matrix", type=click.Choice(["direct", "paper", "walk"]), multiple=True, default=["paper"])
@click.option("--alpha", type=ALPHA, multiple=True, default=[TaggerRecipe().alpha])
def splits(
    corpus: CorpusArgument,
    results: Path,
    tagger: str,
    epochs: int | None,
    share: float,
    seeds: int,
    matrix: tuple[str, ...],
    alpha: tuple[float, ...],
) -> None:
    """The tagger of `kg train` on the corpus's own splits, with each matrix and with none."""
    experiment = Experiment(Store(results), corpus.load(), tagger, epochs, share)
    runs = {
        f"{kind}, α = {weight}" if weight else "none": [
            experiment.scores(experiment.predictions(matrix=kind, alpha=weight, seed=seed))
            for seed in range(seeds)
        ]
        for kind, weight in [("none", 0.0), *product(matrix, alpha)]
    }
    for part in "dev", "test":
        click.echo(span_table(part, {name: [run[part] for run in own] for name, own in runs.items()}, "none"))


if __name__ == "__main__":
    torch.set_flush_denormal(True)  # tiny gradients otherwise slow a long run
    try:
        study()
    except KgError as error:
        raise SystemExit(f"Error: {error}") from None
