"""A whole training run, from prepared material to a model folder."""

import hashlib
import json
import shutil
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from rich.progress import Progress

from extract.documents import Document, model_labelled
from extract.domains.schema import Domain
from extract.pipeline.features.article import ArticleFeatures
from extract.pipeline.folder import LINKING, MANIFEST, STAGES, Manifest, crf_file, file_digest
from extract.pipeline.migrations import FORMAT
from extract.pipeline.records.tagged import TaggedArticle
from extract.pipeline.tagging.inputs import TaggerConfig
from extract.pipeline.tagging.patterns import match_patterns
from extract.pipeline.tagging.tagger import CONFIG, LEAD, NETWORK, TOKENIZER, NeuralTagger
from extract.training.folds import FINAL_TAGGER, plan_folds, tagger_name
from extract.training.material import Material
from extract.training.matrix import TypeMatrix
from extract.training.recipe import TaggerRecipe
from extract.training.stages import FittedStages
from extract.training.tagged import TaggedDocument
from extract.training.tagger import train_tagger

MatrixSource = Callable[[Sequence[Document]], TypeMatrix | None]

# Slot F1 misses that only the ranker's confidence is calibrated.
_HYBRID_LEAD = 3


def checkpoint_folder(root: Path, material: Material, recipe: TaggerRecipe) -> Path:
    """The folder of a run's checkpoints. Its name covers all that the taggers depend on."""
    digest = hashlib.sha256(f"{FORMAT} {recipe.model_dump_json()}".encode())
    hints = material.domain.changed(
        patterns=[pattern for pattern in material.domain.patterns if pattern.hint]
    )
    digest.update(hints.model_dump_json(include={"patterns", "cues", "coarse"}).encode())
    for part in material.train, material.extra, material.dev:
        digest.update("\n".join(gold.document.model_dump_json() for gold in part).encode())
    return root / digest.hexdigest()[:12]


def _config(folder: Path) -> TaggerConfig:
    """The configuration of the tagger in a folder of checkpoints, with that of its lead's network."""
    config = TaggerConfig.model_validate_json((folder / CONFIG).read_bytes())
    return config.model_copy(update={"lead": _config(folder / LEAD)}) if (folder / LEAD).exists() else config


def train_taggers(
    material: Material,
    recipe: TaggerRecipe,
    matrix_of: MatrixSource,
    folder: Path,
    progress: Progress,
    device: torch.device,
) -> list[TaggedDocument]:
    """Train the tagger and one for each fold, and tag each document with one that did not learn from it."""
    domain = material.domain
    learn_from, usages = plan_folds(material, recipe)
    taggers = {}
    for name, golds in learn_from.items():
        networks = {folder / name: recipe} | (
            {folder / name / LEAD: recipe.for_lead()} if recipe.lead else {}
        )
        if unfinished := [path for path in networks if not (path / CONFIG).exists()]:
            matrix = matrix_of([gold.document for gold in golds])
            for path in unfinished:
                train_tagger(golds, material.dev, domain, matrix, networks[path], path, progress, device)
        taggers[name] = NeuralTagger.load(folder / name, domain, _config(folder / name))
    documents = []
    for gold, usage in progress.track(usages.items(), description="Tagging the corpus"):
        tagger = taggers.get(tagger_name(usage.fold), taggers[FINAL_TAGGER])
        tags = tagger.tag(gold.text, match_patterns(domain, gold.text))
        tagged = TaggedArticle(gold.document, domain, gold.text, tags)
        documents.append(TaggedDocument(gold, ArticleFeatures(tagged), usage))
    return documents


def default_strategy(held_out: Mapping[str, float], domain: Domain) -> str:
    """The hybrid gives a slot only one value. Slot F1 cannot show that loss, as it sees only the first."""
    takes_several = any(slot.several for slot in domain.slots.values())
    is_better = held_out["hybrid"] > held_out["ranker"] + _HYBRID_LEAD
    return "hybrid" if is_better and not takes_several else "ranker"


def write_model(
    folder: Path,
    material: Material,
    recipe: TaggerRecipe,
    checkpoints: Path,
    fitted: FittedStages,
    linking: Mapping[str, Any] | None,
) -> Manifest:
    """Write the model folder, leaving any other files in it.

    The manifest goes last, and its checksums expose a model that was left half written.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as name:
        staging = Path(name)
        trained = checkpoints / FINAL_TAGGER
        (staging / CONFIG).write_text(_config(trained).model_dump_json(), "utf-8")
        for path in *trained.rglob(NETWORK), *trained.rglob(TOKENIZER):
            copy = staging / path.relative_to(trained)
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(path, copy)
        for segmenter in fitted.segmenters:
            (staging / crf_file(segmenter.kind)).write_bytes(segmenter.weights)
        (staging / STAGES).write_text(fitted.stages.model_dump_json(), "utf-8")
        held_out = {strategy: round(100 * counts.f1, 1) for strategy, counts in fitted.counts.items()}
        sizes = {
            "train": len(material.train),
            "extra": len(material.extra + material.unseen),
            "dev": len(material.dev),
        }
        training = {"recipe": recipe.model_dump(), "documents": sizes, "held-out slot F1": held_out}
        golds = material.train + material.extra + material.unseen + material.dev
        if labellers := model_labelled(gold.document for gold in golds):
            training["model-labelled"] = labellers
        manifest = Manifest(
            domain=material.domain,
            languages=material.languages,
            segmenter=fitted.segmenters[0].kind if fitted.segmenters else "none",
            strategy=default_strategy(held_out, material.domain),
            training=training,
            files={p.relative_to(staging).as_posix(): file_digest(p) for p in sorted(staging.rglob("*.*"))},
            has_linking=linking is not None,
        )
        (staging / MANIFEST).write_text(manifest.model_dump_json(indent=1) + "\n", "utf-8")
        (staging / LINKING).write_text(json.dumps(linking, indent=1) + "\n", "utf-8")
        for file in *manifest.files, *([LINKING] if manifest.has_linking else []), MANIFEST:
            (folder / file).parent.mkdir(exist_ok=True)
            (staging / file).replace(folder / file)
    return manifest
