"""A model: every trained stage of the pipeline, kept in one folder."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self, get_args

from pydantic import BaseModel, ValidationError

from extract.domains.schema import PACKAGED, Domain
from extract.errors import KgError, first_problem
from extract.pipeline.filling.candidates import Strategy
from extract.pipeline.filling.entity_graph import GraphStrategy, Rule
from extract.pipeline.filling.ranker import Ranker
from extract.pipeline.proposing.proposer import Proposer
from extract.pipeline.segmenting import CrfFeatures, CrfSegmenter, NoSegmenter, ParagraphSegmenter, Segmenter
from extract.pipeline.tagging.tagger import Tagger

FORMAT = 1
MANIFEST, STAGES = "model.json", "stages.json"
DEFAULT_MODEL = PACKAGED / "earthquake" / "model"


class Manifest(BaseModel, frozen=True):
    """`files` holds the SHA-256 of the folder's other files; `training` records how they were made."""

    format: int = FORMAT
    domain: Domain
    languages: tuple[str, ...]
    segmenter: str
    strategy: str
    training: dict[str, Any]
    files: dict[str, str]


class Stages(BaseModel, frozen=True):
    proposer: Proposer
    ranker: Ranker
    graph: GraphStrategy

    def strategies(self) -> dict[str, Strategy]:
        rules = {rule: self.graph.always(rule) for rule in get_args(Rule)}
        return {"ranker": self.ranker, "hybrid": self.graph, **rules}


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def crf_file(kind: CrfFeatures) -> str:
    return f"segmenter-{kind}.crfsuite"


@dataclass(frozen=True)
class Model:
    """`digest` tells one trained model from every other."""

    manifest: Manifest
    digest: str
    tagger: Tagger
    segmenters: dict[str, Segmenter]
    stages: Stages

    @property
    def domain(self) -> Domain:
        return self.manifest.domain

    @property
    def languages(self) -> tuple[str, ...]:
        return self.manifest.languages

    @property
    def segmenter(self) -> Segmenter:
        return self.segmenters[self.manifest.segmenter]

    @property
    def strategy(self) -> Strategy:
        name = self.manifest.strategy
        return self.stages.ranker if name == "ranker" else self.stages.strategies()[name]

    def using(self, segmenter: str | None = None, strategy: str | None = None) -> Self:
        """The same model with another segmenter or filling strategy than the one that measured best."""
        changes = {}
        for stage, name, known in (
            ("segmenter", segmenter, self.segmenters),
            ("strategy", strategy, self.stages.strategies()),
        ):
            if name is not None and name not in known:
                raise KgError(
                    f"The {self.domain.name} model has no {stage} {name!r}. Choose from {', '.join(known)}."
                )
            if name is not None:
                changes[stage] = name
        return replace(self, manifest=self.manifest.model_copy(update=changes))

    @classmethod
    def load(cls, folder: Path = DEFAULT_MODEL, threads: int = 1) -> Self:
        manifest = _read_manifest(folder)
        for name, digest in manifest.files.items():
            if not (folder / name).is_file() or file_digest(folder / name) != digest:
                raise KgError(
                    f"{folder / name} is missing or damaged. Copy the model again, or train it again."
                )
        segmenters: dict[str, Segmenter] = {
            kind: CrfSegmenter(kind, (folder / crf_file(kind)).read_bytes())
            for kind in get_args(CrfFeatures)
            if crf_file(kind) in manifest.files
        }
        return cls(
            manifest,
            file_digest(folder / MANIFEST)[:16],
            Tagger.load(folder, manifest.domain, threads),
            segmenters | {"paragraphs": ParagraphSegmenter(), "none": NoSegmenter()},
            Stages.model_validate_json((folder / STAGES).read_bytes()),
        )


def _read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise KgError(f"{folder} is not a model folder: it has no {MANIFEST}. Make one with `kg train`.")
    try:
        fields = json.loads(path.read_bytes())
        if isinstance(fields, dict) and fields.get("format", FORMAT) != FORMAT:
            raise KgError(
                f"{folder} has model format {fields['format']}, and this kg reads {FORMAT}. Upgrade kg."
            )
        return Manifest.model_validate(fields)
    except ValueError as error:
        cause = first_problem(error) if isinstance(error, ValidationError) else error
        raise KgError(f"{path} is damaged ({cause}). Copy the model again, or train it again.") from error


def load_models(folders: Sequence[Path], threads: int = 1) -> list[Model]:
    """With no folder, the packaged earthquake model."""
    return [Model.load(folder, threads) for folder in folders or [DEFAULT_MODEL]]
