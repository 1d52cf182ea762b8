"""The files of a model folder, and reading them."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from extract.domains.schema import Domain
from extract.errors import KgError, first_problem
from extract.pipeline.features.sentences import CrfFeatures
from extract.pipeline.filling.entity_graph import GraphStrategy
from extract.pipeline.filling.ranker import Ranker
from extract.pipeline.keywords import Keywords
from extract.pipeline.migrations import FORMAT, migrate
from extract.pipeline.proposing.proposer import LearnedProposer
from extract.pipeline.tagging.inputs import TaggerConfig
from extract.pipeline.tagging.tagger import CONFIG

MANIFEST, STAGES, LINKING = "model.json", "stages.json", "linking.json"
_REMEDY = "Copy the model again, or train it again."


class Manifest(BaseModel, frozen=True):
    """What model.json holds. `files` has each other file's SHA-256, and `training` how they were made.

    With `has_linking`, the folder also holds what was learned about linking reports. That file has no
    checksum, so that changing it does not make a new model, whose articles would have to be read again.
    """

    format: int = FORMAT
    domain: Domain
    languages: tuple[str, ...]
    segmenter: str
    strategy: str
    training: dict[str, Any]
    files: dict[str, str]
    has_linking: bool = False


class Stages(BaseModel, frozen=True):
    """What stages.json holds: all that was learned besides the tagger and the segmenter."""

    proposer: LearnedProposer
    ranker: Ranker
    graph: GraphStrategy
    keywords: Keywords = Keywords()


@dataclass(frozen=True)
class StoredModel:
    """The JSON files of a model folder, in the current format. `digest` is that of model.json as stored."""

    manifest: Manifest
    tagger: TaggerConfig
    stages: Stages
    digest: str
    linking: dict[str, Any] | None


def file_digest(path: Path) -> str:
    """The SHA-256 of a file."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def crf_file(kind: CrfFeatures) -> str:
    """The name of a CRF segmenter's file."""
    return f"segmenter-{kind}.crfsuite"


def read_folder(folder: Path) -> StoredModel:
    """Check a model folder's files and read them. An older format is migrated in memory."""
    path = folder / MANIFEST
    if not path.is_file():
        raise KgError(f"{folder} is not a model folder: it has no {MANIFEST}. Make one with `kg train`.")
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format"] > FORMAT:
            raise KgError(
                f"{folder} has model format {manifest['format']}, and this kg reads {FORMAT}. Upgrade kg."
            )
        for name, digest in manifest["files"].items():
            if not (folder / name).is_file() or file_digest(folder / name) != digest:
                raise KgError(f"{folder / name} is missing or damaged. {_REMEDY}")
        files = {MANIFEST: manifest} | {
            name: json.loads((folder / name).read_bytes()) for name in (CONFIG, STAGES)
        }
        migrate(files, manifest["format"])
        return StoredModel(
            Manifest.model_validate(files[MANIFEST]),
            TaggerConfig.model_validate(files[CONFIG]),
            Stages.model_validate(files[STAGES]),
            file_digest(path)[:16],
            json.loads((folder / LINKING).read_bytes()) if manifest.get("has_linking") else None,
        )
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        cause = (
            first_problem(error) if isinstance(error, ValidationError) else f"{type(error).__name__}: {error}"
        )
        raise KgError(f"{path} is damaged ({cause}). {_REMEDY}") from error
