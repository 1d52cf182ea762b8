"""`kg train`."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from kg.cli.corpus import CorpusArgument, corpus_argument
from kg.cli.output import note

MATRICES = ("none", "direct", "paper", "walk")
NO_TRAINING = (
    "Training needs PyTorch and more: run `pip install '.[train]'` in kg's folder, or use `./run kg train`. "
    "Intel Macs cannot train."
)
_LIBRARIES = ("onnx", "scipy", "skl2onnx", "sklearn", "torch", "transformers")


def can_train() -> bool:
    """Whether the libraries of the `train` extra are installed."""
    return all(map(find_spec, _LIBRARIES))


def _matrix(_: click.Context, __: click.Parameter, given: str | None) -> str | Path | None:
    if given is None or given in MATRICES:
        return given
    if not Path(given).exists() or Path(given).is_dir():
        raise click.BadParameter(f"{given!r} is neither a file nor one of {', '.join(MATRICES)}.")
    return Path(given)


def _device(_: click.Context, __: click.Parameter, given: str) -> str:
    if not re.fullmatch(r"auto|cpu|cuda(:(0|[1-9][0-9]?))?", given):
        raise click.BadParameter(f"{given!r} is not auto, cpu, cuda, or a card such as cuda:1.")
    return given


@click.command()
@corpus_argument
@click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), help="The model folder to write."
)
@click.option(
    "--domain", help="A domain file, or a packaged domain's name. [default: derived from the corpus]"
)
@click.option(
    "--tagger",
    default="auto",
    show_default=True,
    help="bilstm, paper, english, accurate, multilingual, or any Hugging Face encoder's name or folder.",
)
@click.option(
    "--lead",
    metavar="ENCODER",
    help="Also read each article's opening with this encoder: english, multilingual, a name or a folder.",
)
@click.option(
    "--extra",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="A further corpus to learn from, never used for scoring.",
)
@click.option(
    "--matrix",
    metavar=f"[{'|'.join(MATRICES)}|FILE]",
    callback=_matrix,
    help="A matrix of the network, or your own in the CSV of `kg export-matrix`. [default: paper]",
)
@click.option(
    "--alpha", type=click.FloatRange(0, 1, max_open=True), help="Cross-supervision's share. [default: 0.03]"
)
@click.option(
    "--epochs", type=click.IntRange(1), help="At most; training stops early. [default: the tagger's]"
)
@click.option(
    "--folds", type=click.IntRange(0), help="Held-out taggers for later stages. [default: the tagger's]"
)
@click.option(
    "--pair-features", type=click.Choice(["base", "lex", "nolex"]), default="lex", show_default=True
)
@click.option(
    "--pair-learner", type=click.Choice(["maxent", "tree", "bayes"]), default="maxent", show_default=True
)
@click.option("--seed", type=click.IntRange(0, 2**31), help="[default: 0]")
@click.option(
    "--device",
    default="auto",
    show_default=True,
    metavar="[auto|cpu|cuda|cuda:N]",
    callback=_device,
    help="Where to train the tagger. auto takes an NVIDIA GPU if PyTorch can use it, else the CPU.",
)
@click.option("--threads", type=click.IntRange(1), help="[default: PyTorch's]")
@click.option(
    "--checkpoints",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the taggers' checkpoints here. [default: beside the model, until it is written]",
)
def train(
    corpus: CorpusArgument,
    output: Path,
    domain: str | None,
    tagger: str,
    extra: tuple[Path, ...],
    device: str,
    threads: int | None,
    checkpoints: Path | None,
    **settings: Any,
) -> None:
    """Train every stage on CORPUS and write one model folder.

    The test split is never read. If a run is interrupted, the same command goes on from its last epoch.
    """
    if not can_train():
        raise click.ClickException(NO_TRAINING)
    from extract.domains.schema import Domain
    from extract.readers.corpora import NOT_TEST, read_corpus

    declared = Domain.read(domain) if domain else None
    pairs = settings.pop("pair_features"), settings.pop("pair_learner")
    read = corpus.load(only=NOT_TEST)
    further = [document for path in extra for document in read_corpus(path, only=NOT_TEST).documents]

    import torch
    from rich.console import Console
    from rich.progress import Progress

    from extract.training.devices import choose_device
    from extract.training.material import prepare
    from extract.training.matrix_file import read_matrix
    from extract.training.recipe import choose_tagger, tagger_recipe
    from kg.training import train_model

    if threads:
        torch.set_num_threads(threads)
    chosen = choose_device(device, note)
    material = prepare(read.name, read.documents, further, declared, settings["seed"] or 0)
    for notice in material.notices:
        note(notice)
    if isinstance(settings["matrix"], Path):
        settings["matrix"] = read_matrix(settings["matrix"], material)
    if tagger == "auto":
        tagger = choose_tagger(material.languages)
    recipe = tagger_recipe(tagger).model_copy(update={k: v for k, v in settings.items() if v is not None})
    note(
        f"Training {recipe.encoder or 'a BiLSTM'} on {len(material.train) + len(material.extra):,} documents."
    )
    with Progress(console=Console(stderr=True, highlight=False), transient=True) as progress:
        manifest = train_model(
            material, recipe, f"{read.name}.training", output, checkpoints, pairs, progress, chosen
        )
    scores = ", ".join(f"{name} {f1}" for name, f1 in manifest.training["held-out slot F1"].items())
    note(f"Wrote {output}. Slot F1 on held-out documents: {scores}. It fills by {manifest.strategy}.")


COMMANDS = (train,)
