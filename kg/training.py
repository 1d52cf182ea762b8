"""Training a model, with the matrix that cross-supervises its tagger taken from Neo4j."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import torch
from filelock import FileLock, Timeout
from rich.progress import Progress

from extract.documents import Document
from extract.errors import KgError
from extract.pipeline.features.pairs import FeatureSet
from extract.pipeline.filling.pairs import PairLearner
from extract.pipeline.folder import Manifest
from extract.training.checks import check_destination, check_tagger, check_writable
from extract.training.devices import CPU
from extract.training.material import Material
from extract.training.matrix import TypeMatrix
from extract.training.recipe import GivenMatrix, TaggerRecipe
from extract.training.run import checkpoint_folder, train_taggers, write_model
from extract.training.stages import fit_stages
from extract.training.tagged import TaggedDocument
from kg.graph import connect
from kg.link_training import learn_linking
from kg.network import build_network, find_network, type_matrix


def tag_held_out(
    material: Material,
    recipe: TaggerRecipe,
    network: str,
    checkpoints: Path,
    progress: Progress,
    device: torch.device = CPU,
) -> list[TaggedDocument]:
    """Train the taggers, and tag each document with one that did not learn from it.

    Each tagger's matrix comes from a network of the documents that it learns from, and no others.
    """

    def matrix_of(documents: Sequence[Document]) -> TypeMatrix | None:
        if recipe.matrix == "none":
            return None
        if isinstance(recipe.matrix, GivenMatrix):
            return recipe.matrix.scaled()
        with connect() as graph:
            built = build_network(graph, network, documents, material.domain.coarse)
            matrix = type_matrix(graph, network, recipe.matrix)
            if find_network(graph, network).build == built.build:
                return matrix
        return matrix_of(documents)  # another run on a corpus of this name replaced the network meanwhile

    checkpoints.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(checkpoints / "lock", timeout=0):
            return train_taggers(material, recipe, matrix_of, checkpoints, progress, device)
    except Timeout:
        raise KgError(f"Another `kg train` is at work in {checkpoints}. Wait for it to end.") from None


def train_model(
    material: Material,
    recipe: TaggerRecipe,
    network: str,
    output: Path,
    keep: Path | None,
    pairs: tuple[FeatureSet, PairLearner],
    progress: Progress,
    device: torch.device,
) -> Manifest:
    """Train every stage and write the model to `output`.

    Checkpoints stand beside the model until it is written, or stay in `keep`.
    """
    check_destination(output)
    checkpoints = checkpoint_folder(keep or Path(f"{output.resolve()}.checkpoints"), material, recipe)
    check_writable(checkpoints)
    check_tagger(material, recipe, checkpoints, output)
    documents = tag_held_out(material, recipe, network, checkpoints, progress, device)
    progress.add_task("Training the other stages", total=None)
    fitted = fit_stages(documents, material.domain, *pairs)
    linking = learn_linking([d.gold.document for d in documents], fitted.extractions, material.domain)
    manifest = write_model(output, material, recipe, checkpoints, fitted, linking)
    if keep is None:
        shutil.rmtree(checkpoints)
        with suppress(OSError):  # another run's checkpoints stay
            checkpoints.parent.rmdir()
    return manifest
