"""The arguments that give a benchmark a corpus, each document tagged by a BiLSTM that never saw it."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import Progress

from extract.domains.schema import Domain
from extract.readers.corpora import NOT_TEST, read_corpus
from extract.training.material import prepare
from extract.training.recipe import TaggerRecipe
from extract.training.run import checkpoint_folder
from kg.training import tag_held_out


def held_out_corpus(command: Callable[..., None]) -> Callable[..., None]:
    @click.argument("corpus", type=click.Path(exists=True, path_type=Path))
    @click.option("--domain", default="earthquake", show_default=True)
    @click.option("--extra", multiple=True, type=click.Path(exists=True, path_type=Path))
    @click.option("--checkpoints", required=True, type=click.Path(path_type=Path), help="As for `kg train`.")
    @click.option("--alpha", default=TaggerRecipe().alpha, show_default=True)
    @wraps(command)
    def run(corpus: Path, domain: str, extra: tuple[Path, ...], checkpoints: Path, **others: Any) -> None:
        read, recipe = read_corpus(corpus, only=NOT_TEST), TaggerRecipe(alpha=others.pop("alpha"))
        further = [document for path in extra for document in read_corpus(path, only=NOT_TEST).documents]
        material = prepare(read.name, read.documents, further, Domain.read(domain), recipe.seed)
        folder = checkpoint_folder(checkpoints, material, recipe)
        with Progress(console=Console(stderr=True), transient=True) as progress:
            documents = tag_held_out(material, recipe, f"{read.name}.training", folder, progress)
        command(documents, **others)

    return run
