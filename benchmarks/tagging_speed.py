"""A model's exported tagger against the same weights in plain PyTorch fp32, on one core in one run.

CHECKPOINTS is the folder that `kg train --checkpoints` was given. Both sides read one window at a time.
"""

import os
import time
from pathlib import Path

import click
import torch

from extract.pipeline.folder import file_digest
from extract.pipeline.model import Model
from extract.pipeline.screening import language_of
from extract.pipeline.tagging.tagger import NETWORK, NeuralTagger
from extract.readers.corpora import read_corpus
from extract.scoring.gold import align
from extract.training.encoders import load_encoder
from extract.training.network import TaggerNetwork
from extract.training.recipe import TaggerRecipe
from extract.training.tagger import CHECKPOINT, in_pytorch, span_f1

ROUNDS = 2
FOLDER = click.Path(exists=True, path_type=Path)


@click.command(help=__doc__)
@click.argument("corpus", type=FOLDER)
@click.argument("folder", metavar="MODEL", type=FOLDER)
@click.argument("checkpoints", type=FOLDER)
def main(corpus: Path, folder: Path, checkpoints: Path) -> None:
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    torch.set_num_threads(1)
    model = Model.load(folder)
    [exported] = (
        p for p in checkpoints.glob(f"*/tagger/{NETWORK}") if file_digest(p) == model.manifest.files[NETWORK]
    )
    assert isinstance(model.tagger, NeuralTagger)
    recipe, windower = TaggerRecipe(**model.manifest.training["recipe"]), model.tagger.windower
    network = TaggerNetwork(
        windower.config, recipe, load_encoder(recipe.encoder).model if recipe.encoder else None
    )
    network.load_state_dict(torch.load(exported.with_name(CHECKPOINT), map_location="cpu")["best"])
    golds = [align(d, language_of(d, model.languages)) for d in read_corpus(corpus, only={"dev"}).documents]
    words = sum(len(gold.document.text.split()) for gold in golds)

    taggers = {"PyTorch fp32": in_pytorch(network, windower), "ONNX Runtime": model.tagger}
    seconds, scores = dict.fromkeys(taggers, float("inf")), {}
    for name, tagger in [*taggers.items()] * ROUNDS:
        start = time.process_time()
        scores[name] = span_f1(tagger, golds, model.domain)
        seconds[name] = min(seconds[name], time.process_time() - start)
    print(f"{len(golds)} development documents, {words:,} words; best of {ROUNDS} rounds, in processor time")
    for name, taken in seconds.items():
        ratio = seconds["PyTorch fp32"] / taken
        print(f"{name}  span F1 {scores[name]:.1f}  {words / taken:7,.0f} words/s  {ratio:.1f} ×")


if __name__ == "__main__":
    main()
