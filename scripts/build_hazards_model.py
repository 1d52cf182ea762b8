"""Train the packaged hazards model with `kg train`, from the folders of the hazard and earthquake corpora."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from extract.domains.schema import PACKAGED
from extract.pipeline.folder import MANIFEST, file_digest
from extract.readers.corpora.formats import native
from scripts.hazard_corpus import Sources, model_written

SETTINGS = (
    *("--domain", "hazards", "--tagger", "bilstm", "--lead", "multilingual"),
    *("--epochs", "8", "--folds", "2", "--threads", "1"),
)

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def record_sources(model: Path, sources: Sources) -> None:
    """Add the hash of each source file to the model's manifest."""
    manifest = json.loads((model / MANIFEST).read_bytes())
    manifest["training"]["data"] = {name: file_digest(path) for name, path in sources.files().items()}
    (model / MANIFEST).write_text(json.dumps(manifest, indent=1, ensure_ascii=False) + "\n", "utf-8")


@click.command(help=__doc__, context_settings={"ignore_unknown_options": True})
@click.argument("hazards", type=_FOLDER)
@click.argument("quakes", type=_FOLDER)
@click.option("-o", "--output", default=PACKAGED / "hazards" / "model", type=click.Path(path_type=Path))
@click.argument("train_options", nargs=-1, type=click.UNPROCESSED)
def main(hazards: Path, quakes: Path, output: Path, train_options: tuple[str, ...]) -> None:
    sources = Sources(hazards, quakes)
    with TemporaryDirectory() as scratch:
        corpus, extra = Path(scratch, "hazards.jsonl"), Path(scratch, "written.jsonl")
        native.write(sources.real_news(), corpus)
        native.write(model_written(), extra)
        train = [sys.executable, "-m", "kg", "train", str(corpus), "--extra", str(extra), "-o", str(output)]
        if status := subprocess.call([*train, *SETTINGS, *train_options]):
            sys.exit(status)
    record_sources(output, sources)


if __name__ == "__main__":
    main()
