"""Text to normalised templates, against spaCy's full small English pipeline, on one core in one run."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import NamedTemporaryFile

import click
import psutil

from extract.documents import Article
from extract.pipeline.model import load_models
from extract.pipeline.run import extract
from extract.pipeline.screening import language_of
from extract.readers.news import ReadOptions, read_articles

ROUNDS = 3


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def cold_start(article: Article, models: list[str]) -> float:
    with NamedTemporaryFile("w", suffix=".txt", encoding="utf-8") as file:
        print(article.text, file=file, flush=True)
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "kg", "extract", file.name, *models], check=True, capture_output=True
        )
        return time.perf_counter() - start


@click.command(help=__doc__)
@click.argument("news", type=click.Path(exists=True))
@click.option(
    "--spacy", "spacy_model", default="en_core_web_sm", show_default=True, help="A name or a folder."
)
@click.option("--model", "folder", type=click.Path(exists=True, path_type=Path))
def main(news: str, spacy_model: str, folder: Path | None) -> None:
    os.environ["OMP_NUM_THREADS"] = "1"
    [model] = load_models([folder] if folder else [])
    found = (a for a in read_articles([news], ReadOptions()) if isinstance(a, Article))
    articles = [article for article in found if language_of(article, model.languages) == "en"]
    words = sum(len(article.text.split()) for article in articles)

    def ours() -> None:
        for article in articles:
            extract(model, article)

    first = seconds(ours)
    memory = psutil.Process().memory_info().rss / 2**20  # before spaCy brings PyTorch in
    import spacy

    nlp = spacy.load(spacy_model)
    nlp(articles[0].text)
    rounds = [
        (seconds(ours), seconds(lambda: list(nlp.pipe(a.text for a in articles)))) for _ in range(ROUNDS)
    ]
    kg, theirs = map(min, zip(*rounds, strict=True))
    cold = min(cold_start(articles[0], ["--model", str(folder)] if folder else []) for _ in range(ROUNDS))
    print(f"{len(articles)} English articles, {words:,} words; best of {ROUNDS} rounds, in processor time")
    print(f"spaCy            {words / theirs:8,.0f} words/s")
    print(f"kg, warm         {words / kg:8,.0f} words/s  {theirs / kg:.1f} × spaCy")
    print(f"kg, first pass   {words / first:8,.0f} words/s  {theirs / first:.1f} × spaCy")
    print(f"memory           {memory:8,.0f} MB")
    print(f"kg extract, cold {cold:8.2f} s for one article")


if __name__ == "__main__":
    main()
