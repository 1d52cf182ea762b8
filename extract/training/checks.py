"""What could stop a training run near its end, tried before it starts."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from extract.errors import KgError
from extract.pipeline.folder import MANIFEST
from extract.pipeline.tagging.inputs import TaggerConfig, Windower
from extract.pipeline.tagging.tagger import NETWORK, TOKENIZER, NeuralTagger
from extract.training.encoders import Encoder, encoder_for
from extract.training.examples import examples_of
from extract.training.export import export_network
from extract.training.material import Material
from extract.training.network import TaggerNetwork
from extract.training.recipe import TaggerRecipe
from extract.training.tagger import configure

# A checkpoint holds a weight, its best value so far, and the optimiser's two averages, in four bytes each.
_CHECKPOINT_BYTES = 16
_LATER_STAGES_BYTES = 20_000_000


def _nearest_existing(folder: Path) -> Path:
    return next(path for path in (folder.absolute(), *folder.absolute().parents) if path.exists())


def check_writable(folder: Path) -> None:
    """Refuse a folder that cannot be made or written in."""
    try:
        TemporaryDirectory(dir=_nearest_existing(folder)).cleanup()
    except OSError as error:
        raise KgError(f"Cannot write in {folder} ({error.strerror}). Choose another folder.") from error


def check_destination(folder: Path) -> None:
    """Refuse a folder that a model cannot be written to. A model may replace only a model."""
    is_taken = folder.is_symlink() and not folder.exists()
    if folder.exists() and not (folder / MANIFEST).is_file():
        is_taken = not folder.is_dir() or any(folder.iterdir())
    if is_taken:
        raise KgError(f"{folder} exists and is not a model folder. Choose another name.")
    check_writable(folder)


def _check_room(folder: Path, needed: int) -> None:
    free = shutil.disk_usage(_nearest_existing(folder)).free
    if free < needed:
        raise KgError(
            f"Training needs about {needed / 1e6:,.0f} MB in {folder}, and {free / 1e6:,.0f} MB are free. "
            "Free some space, or choose another folder."
        )


def _check_export(
    material: Material, config: TaggerConfig, encoder: Encoder, network: TaggerNetwork, scratch: Path
) -> None:
    """Export the untrained network and run it, since ONNX cannot express every encoder."""
    windower = Windower(config, material.domain, encoder.tokenizer)
    examples = examples_of(material.train[0], material.domain, windower)
    with TemporaryDirectory(dir=_nearest_existing(scratch)) as name:
        folder = Path(name)
        (folder / TOKENIZER).write_text(encoder.tokenizer, "utf-8")
        longest = max(examples, key=lambda example: len(example.tags))
        export_network(network, [longest.inputs], folder / NETWORK)
        NeuralTagger.load(folder, material.domain, config).tag(material.dev[0].text)


def check_tagger(material: Material, recipe: TaggerRecipe, checkpoints: Path, output: Path) -> None:
    """Refuse a tagger that the disk has no room for, or whose encoder cannot be loaded or exported."""
    if recipe.lead:
        if not any(gold.main_event for gold in material.train):
            raise KgError("--lead needs a corpus that marks each article's main event. Leave it out.")
        check_tagger(
            material, recipe.for_lead().model_copy(update={"folds": recipe.folds}), checkpoints, output
        )
    encoder = encoder_for(recipe, material.train)
    config = configure(material.train + material.extra, material.domain, recipe, encoder)
    network = TaggerNetwork(config, recipe, encoder.model if encoder else None)
    weights = sum(parameter.numel() for parameter in network.parameters())
    # There is a checkpoint for the tagger and for each fold, and one more while the next is being written.
    kept = sum(path.stat().st_size for path in checkpoints.glob("*/*"))
    _check_room(checkpoints, (recipe.folds + 2) * _CHECKPOINT_BYTES * weights + _LATER_STAGES_BYTES - kept)
    _check_room(output, weights + _LATER_STAGES_BYTES)
    if encoder:
        try:
            _check_export(material, config, encoder, network, checkpoints)
        except Exception as error:  # each model, and ONNX Runtime, raises errors of its own
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            raise KgError(
                f"The encoder {recipe.encoder!r} cannot be used as a tagger ({cause}). Choose another."
            ) from error
