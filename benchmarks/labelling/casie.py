"""A model trained on a language model's labels, beside one trained on people's labels of the same articles.

CASIE is the folder that `kg corpus get casie` makes. The language model's labels are kept in
casie-model-labelled.jsonl, as offsets without any text, so `corpora` and `score` need no language model.

\b
    python -m benchmarks.labelling.casie corpora casie runs
    kg train runs/model-labelled.jsonl --domain cyber --matrix none -o runs/model-labelled
    kg train runs/people.jsonl --domain cyber --matrix none -o runs/people
    python -m benchmarks.labelling.casie score casie runs/model-labelled runs/people

To try another language model:

\b
    python -m benchmarks.labelling.casie articles casie articles.jsonl
    kg label articles.jsonl --domain cyber --llm-model NAME --write-batch requests.jsonl -o answered
    kg label articles.jsonl --domain cyber --read-batch answers.jsonl -o answered
    python -m benchmarks.labelling.casie keep answered
"""

import json
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from extract.documents import Article, Document, Split
from extract.labelling.folder import split_of
from extract.pipeline.model import Model
from extract.pipeline.run import extract
from extract.readers.corpora import read_corpus
from extract.readers.corpora.formats import native
from extract.readers.corpora.notices import Notices
from extract.readers.corpora.predictions import predicted_document
from extract.scoring.counts import Score
from extract.scoring.overlap import labelled_items, overlap_score

ARTICLES = 400
ANSWERS = Path(__file__).with_name("casie-model-labelled.jsonl")
_LABELS = {"id", "split", "entities", "triggers", "events", "unlabelled", "model_labelled"}
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def _part(casie: Path, split: Split) -> list[Document]:
    return sorted(read_corpus(casie, only={split}).documents, key=lambda document: document.id)


def _drawn(casie: Path) -> list[Document]:
    return random.Random(0).sample(_part(casie, "train"), ARTICLES)


def _article(document: Document) -> Article:
    return Article(**document.model_dump(include=set(Article.model_fields)))


def _rows(name: str, pairs: Iterable[tuple[Document, Document]]) -> None:
    """Print a table's rows for pairs of a document with people's labels and the same one with others."""
    scores = defaultdict[str, dict[str, Score]](lambda: defaultdict(Score))
    for gold, said in (map(labelled_items, pair) for pair in pairs):
        for kind in gold:
            scores[kind]["exact"] += Score.of_sets(gold[kind], said[kind])
            scores[kind]["overlapping"] += overlap_score(gold[kind], said[kind])
    for kind, by_match in scores.items():
        cells = (
            f"{100 * s.precision:.1f} / {100 * s.recall:.1f} / {100 * s.f1:.1f}" for s in by_match.values()
        )
        print(f"| {name} | {kind} | {' | '.join(cells)} |")


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("casie", type=_FOLDER)
@click.argument("output", type=click.Path(path_type=Path))
def articles(casie: Path, output: Path) -> None:
    """Write the training articles that were drawn, without their labels."""
    lines = (_article(one).model_dump_json(exclude_none=True) + "\n" for one in _drawn(casie))
    output.write_text("".join(lines), "utf-8")


@main.command()
@click.argument("answered", type=_FOLDER)
def keep(answered: Path) -> None:
    """Keep the labels of the corpus that `kg label` made, without its text."""
    documents = read_corpus(answered).documents
    lines = (one.model_dump_json(include=_LABELS, exclude_defaults=True) + "\n" for one in documents)
    ANSWERS.write_text("".join(lines), "utf-8")


@main.command()
@click.argument("casie", type=_FOLDER)
@click.argument("folder", type=click.Path(path_type=Path))
def corpora(casie: Path, folder: Path) -> None:
    """Write both corpora, split alike, and print how well the two sets of labels agree."""
    kept = {labels["id"]: labels for labels in map(json.loads, ANSWERS.read_text("utf-8").splitlines())}
    people = [one.model_copy(update={"split": split_of(one.text)}) for one in _drawn(casie)]
    pairs = [(one, Document(**dict(_article(one)) | kept[one.id])) for one in people if one.id in kept]
    folder.mkdir(parents=True, exist_ok=True)
    native.write(people, folder / "people.jsonl")
    native.write((answered for _, answered in pairs), folder / "model-labelled.jsonl")
    _rows("the answers themselves", pairs)


@main.command()
@click.argument("casie", type=_FOLDER)
@click.argument("models", type=_FOLDER, nargs=-1)
@click.option("--split", type=click.Choice(["dev", "test"]), default="test", show_default=True)
def score(casie: Path, models: Sequence[Path], split: Split) -> None:
    """Print precision, recall and F1 against people's labels, by exact and by overlapping spans."""
    documents = _part(casie, split)
    for folder in models:
        model = Model.load(folder)
        found = (
            predicted_document(one, extract(model, one).as_json(), Notices(), 0)
            for one in map(_article, documents)
        )
        _rows(folder.name, zip(documents, found, strict=True))


if __name__ == "__main__":
    main()
