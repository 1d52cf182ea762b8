"""A small model-written corpus, and news that is not in it."""

import tomllib
from dataclasses import dataclass
from datetime import date
from importlib.resources import files
from pathlib import Path
from typing import Any

from extract.documents import Article, Document, Segment
from extract.errors import InputError
from extract.readers.corpora.formats import native
from extract.readers.corpora.sample.composer import Composer
from extract.readers.corpora.sample.markup import Passage, labelled

ABOUT = "A model-written sample: 160 invented articles with 4 event types, and 12 more as news"
_ARTICLES = 160
_SEGMENTS: dict[Segment, str] = {"main": "type", "secondary": "secondary_type", "background": ""}


@dataclass(frozen=True, slots=True)
class Sample:
    """Where the sample corpus and its news were written."""

    corpus: Path
    news: Path


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(name).read_text(encoding="utf-8"))


def sample_corpus() -> list[Document]:
    composer = Composer(_load("corpus.toml"))
    return [
        composer.article(number).model_copy(update={"split": "train" if number % 7 else "dev"})
        for number in range(1, _ARTICLES + 1)
    ]


def sample_news() -> list[Document]:
    """The news with the labels that a model should find."""
    roles = {type: event["roles"] for type, event in _load("corpus.toml")["events"].items()}
    documents = []
    for number, article in enumerate(_load("news.toml")["articles"], 1):
        passages = [
            Passage(segment, article[segment], article.get(key), roles.get(article.get(key), {}))
            for segment, key in _SEGMENTS.items()
            if segment in article
        ]
        documents.append(labelled(f"news-{number:02}", date.fromisoformat(article["published"]), passages))
    return documents


def _without_labels(document: Document) -> Document:
    return Document(**document.model_dump(include=set(Article.model_fields)))


def write_sample(folder: Path) -> Sample:
    """Write `corpus/` and, without labels, its articles as `archive.jsonl` and the news as `news.jsonl`."""
    sample, documents = Sample(folder / "corpus", folder / "news.jsonl"), sample_corpus()
    parts = {
        sample.corpus / "train.jsonl": [one for one in documents if one.split == "train"],
        sample.corpus / "dev.jsonl": [one for one in documents if one.split == "dev"],
        folder / "archive.jsonl": list(map(_without_labels, documents)),
        sample.news: list(map(_without_labels, sample_news())),
    }
    for path, part in parts.items():
        if path.exists() and path.read_bytes() != "".join(native.lines(part)).encode():
            raise InputError(f"{path} exists and is not the sample. Name another folder.")
    sample.corpus.mkdir(parents=True, exist_ok=True)
    for path, part in parts.items():
        native.write(part, path)
    return sample
