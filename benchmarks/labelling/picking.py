"""Does a second round of labels teach more if `kg label --model` picks its articles?

A first model learns from articles drawn at random. As many again are then added from a pool: at random, the
longest, or those that the first model is least sure of. The corpus's own labels stand in for a language
model's answers. To be quick, it takes only English items of a usual length, and the small tagger with no
folds. Models stay in FOLDER, so an interrupted run goes on.
"""

import random
from collections.abc import Sequence
from pathlib import Path

import click
import torch
from rich.progress import Progress

from extract.documents import Document
from extract.domains.schema import Domain
from extract.labelling.doubt import least_sure_first
from extract.pipeline.folder import MANIFEST
from extract.pipeline.model import Model
from extract.pipeline.run import run
from extract.readers.corpora import read_corpus
from extract.readers.corpora.notices import Notices
from extract.scoring.evaluation import evaluate
from extract.scoring.gold import align
from extract.training.devices import CPU
from extract.training.material import prepare
from extract.training.recipe import TaggerRecipe
from kg.training import train_model

LONGEST = 2500  # characters
WAYS = ("random", "least-sure", "longest")
_MEASURES = (("tagger", "triggers"), ("tagger", "entities"), ("slots", "all"))


def _trained(documents: Sequence[Document], domain: Domain, seed: int, folder: Path) -> Model:
    if not (folder / MANIFEST).exists():
        material = prepare(domain.name, documents, [], domain, seed)
        recipe = TaggerRecipe(folds=0, matrix="none", seed=seed)
        train_model(material, recipe, "", folder, None, ("lex", "maxent"), Progress(disable=True), CPU)
    return Model.load(folder)


def _picked(way: str, pool: Sequence[Document], first: Model) -> list[Document]:
    if way == "least-sure":
        by_id = {document.id: document for document in pool}
        return [by_id[article.id or ""] for article in least_sure_first(pool, first, Notices())]
    return sorted(pool, key=lambda document: -len(document.text)) if way == "longest" else list(pool)


def _scores(model: Model, documents: Sequence[Document]) -> str:
    golds = [align(document, "en") for document in documents]
    rows = evaluate(golds, [run(model, gold.document, "en") for gold in golds], model.pairs)
    f1 = {(row["stage"], row["measure"]): row.get("f1") for row in rows}
    return " / ".join(str(f1[measure]) for measure in _MEASURES)


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--domain", default="hazards", show_default=True)
@click.option("--round", "size", default=150, show_default=True, help="Articles a round.")
@click.option("--pool", "pool_size", default=900, show_default=True, help="Articles to pick from.")
@click.option("--seed", "seeds", multiple=True, default=(0, 1, 2), show_default=True)
@click.option("--way", "ways", multiple=True, default=WAYS, type=click.Choice(WAYS))
def main(
    corpus: Path,
    folder: Path,
    domain: str,
    size: int,
    pool_size: int,
    seeds: Sequence[int],
    ways: Sequence[str],
) -> None:
    torch.set_num_threads(1)
    declared = Domain.read(domain)
    english = [document for document in read_corpus(corpus).documents if document.lang == "en"]
    train, dev, test = ([one for one in english if one.split == split] for split in ("train", "dev", "test"))
    train = [document for document in train if len(document.text) <= LONGEST]
    print(f"F1 of triggers / entities / slots, on {len(dev)} development and {len(test)} test items.")
    print("| seed | second round | its words | development | test |")
    for seed in seeds:
        drawn = random.Random(seed).sample(train, size + pool_size)
        start, pool = drawn[:size], drawn[size:]
        first = _trained(start, declared, seed, folder / f"{seed}-first")
        for way in "none", *ways:
            added = [] if way == "none" else _picked(way, pool, first)[:size]
            model = _trained(start + added, declared, seed, folder / f"{seed}-{way}") if added else first
            words = sum(len(document.text.split()) for document in added)
            print(
                f"| {seed} | {way} | {words:,} | {_scores(model, dev)} | {_scores(model, test)} |", flush=True
            )


if __name__ == "__main__":
    main()
