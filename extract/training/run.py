"""A whole training run, from prepared material to a model folder."""

import hashlib
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from rich.progress import Progress

from extract.documents import Document
from extract.pipeline.features.article import ArticleFeatures
from extract.pipeline.folder import MANIFEST, STAGES, Manifest, crf_file, file_digest
from extract.pipeline.migrations import FORMAT
from extract.pipeline.tagging.inputs import TaggerConfig
from extract.pipeline.tagging.tagger import CONFIG, NETWORK, TOKENIZER, NeuralTagger, Tagger, tag_article
from extract.scoring.gold import Gold
from extract.training.material import Material, assign_folds
from extract.training.matrix import TypeMatrix
from extract.training.recipe import TaggerRecipe
from extract.training.stages import FittedStages
from extract.training.tagged import TaggedDocument, Usage
from extract.training.tagger import train_tagger

MatrixSource = Callable[[Sequence[Document]], TypeMatrix | None]

_DEV_FOLDS = 3
# Slot F1 sees only first fillers, so it misses that the ranker gives several, with calibrated confidence.
_HYBRID_LEAD = 3


def checkpoint_folder(root: Path, material: Material, recipe: TaggerRecipe) -> Path:
    """The folder of a run's checkpoints. Its name covers all that the taggers depend on."""
    digest = hashlib.sha256(f"{FORMAT} {recipe.model_dump_json()}".encode())
    digest.update(material.domain.model_dump_json(include={"patterns", "cues", "coarse"}).encode())
    for part in material.train, material.extra, material.dev:
        digest.update("\n".join(gold.document.model_dump_json() for gold in part).encode())
    return root / digest.hexdigest()[:12]


def train_taggers(
    material: Material,
    recipe: TaggerRecipe,
    matrix_of: MatrixSource,
    folder: Path,
    progress: Progress,
    device: torch.device,
) -> list[TaggedDocument]:
    """Train the tagger and one for each fold, and tag each document with one that did not learn from it."""
    domain, taught = material.domain, material.train + material.extra

    def trained(name: str, golds: Sequence[Gold]) -> Tagger:
        if not (folder / name / CONFIG).exists():
            matrix = matrix_of([gold.document for gold in golds])
            train_tagger(golds, material.dev, domain, matrix, recipe, folder / name, progress, device)
        config = TaggerConfig.model_validate_json((folder / name / CONFIG).read_bytes())
        return NeuralTagger.load(folder / name, domain, config)

    folds: Sequence[int | None] = [None] * len(taught)
    if recipe.folds > 1:
        folds = [
            f
            for part in (material.train, material.extra)
            for f in assign_folds(part, recipe.folds, recipe.seed)
        ]
    taggers: dict[int | None, Tagger] = {}
    for fold in sorted({fold for fold in folds if fold is not None}):
        rest = [gold for gold, other in zip(taught, folds, strict=True) if other != fold]
        if any(gold.mentions for gold in rest):
            taggers[fold] = trained(f"fold-{fold + 1}", rest)
    # The development part is one more fold or, where it is all that the tagger has not seen, several.
    dev_folds = (
        [recipe.folds] * len(material.dev) if taggers else assign_folds(material.dev, _DEV_FOLDS, recipe.seed)
    )
    tagger = trained("tagger", taught)
    usages = [
        Usage(fold if fold in taggers else None, at >= len(material.train)) for at, fold in enumerate(folds)
    ]
    rows = list(zip(taught + material.dev, usages + list(map(Usage, dev_folds)), strict=True))
    documents = []
    for gold, usage in progress.track(rows, description="Tagging the corpus"):
        tagged = tag_article(taggers.get(usage.fold, tagger), domain, gold.document, gold.text)
        documents.append(TaggedDocument(gold, ArticleFeatures(tagged), usage))
    return documents


def write_model(
    folder: Path, material: Material, recipe: TaggerRecipe, checkpoints: Path, fitted: FittedStages
) -> Manifest:
    """Write the model folder, leaving any other files in it.

    The manifest goes last, and its checksums expose a model that was left half written.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as name:
        staging = Path(name)
        for file in CONFIG, NETWORK, *([TOKENIZER] if recipe.encoder else []):
            shutil.copyfile(checkpoints / "tagger" / file, staging / file)
        for segmenter in fitted.segmenters:
            (staging / crf_file(segmenter.kind)).write_bytes(segmenter.weights)
        (staging / STAGES).write_text(fitted.stages.model_dump_json(), "utf-8")
        held_out = {strategy: round(100 * counts.f1, 1) for strategy, counts in fitted.counts.items()}
        sizes = {"train": len(material.train), "extra": len(material.extra), "dev": len(material.dev)}
        manifest = Manifest(
            domain=material.domain,
            languages=material.languages,
            segmenter=fitted.segmenters[0].kind if fitted.segmenters else "none",
            strategy="hybrid" if held_out["hybrid"] > held_out["ranker"] + _HYBRID_LEAD else "ranker",
            training={"recipe": recipe.model_dump(), "documents": sizes, "held-out slot F1": held_out},
            files={path.name: file_digest(path) for path in sorted(staging.iterdir())},
        )
        (staging / MANIFEST).write_text(manifest.model_dump_json(indent=1) + "\n", "utf-8")
        for file in *manifest.files, MANIFEST:
            (staging / file).replace(folder / file)
    return manifest
