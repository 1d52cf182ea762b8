"""`kg extract`."""

from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from kg.cli.inputs import Inputs, news_inputs
from kg.cli.output import format_option, print_jsonl, print_rows

if TYPE_CHECKING:
    from extract.documents import Article
    from extract.templates import Extraction

R = TypeVar("R")
_ARTICLES_A_PROCESS = 64
# Just long enough for the thread that reads the input to get its turn.
_LINGER_SECONDS = 0.02


def stage_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options --segmenter and --strategy."""
    best = "[default: the one that measured best in training]"
    segmenters = ["words", "cues", "paragraphs", "none"]
    strategies = ["ranker", "hybrid", "heuristic", "confidence", "pagerank", "weighted-pagerank", "vote"]
    command = click.option("--strategy", type=click.Choice(strategies), help=f"How to fill slots. {best}")(
        command
    )
    return click.option("--segmenter", type=click.Choice(segmenters), help=f"How to segment. {best}")(command)


def _print_explained(text: str, extraction: "Extraction", explanation: dict[str, Any] | None) -> None:
    from kg.cli import showing

    print_rows(showing.TABLE_COLUMNS, showing.table_rows(extraction), "table")
    if explanation:
        click.echo()
        print_rows(["sentence", "segment", "text"], showing.sentence_rows(text, explanation), "table")
        click.echo()
        columns = ["event", "slot", "text", "sentence", "confidence", "chosen", "why"]
        print_rows(columns, showing.candidate_rows(explanation), "table")
    click.echo()


@click.command()
@news_inputs
@click.option(
    "--model",
    "folders",
    multiple=True,
    type=click.Path(path_type=Path),
    help="A model folder; may be repeated. [default: the packaged hazards model]",
)
@click.option(
    "--explain", is_flag=True, help="Also show the segments, the candidates and why each winner won."
)
@click.option("--concurrency", type=click.IntRange(1), help="Processes that read. [default: one a core]")
@stage_options
@format_option
def extract(
    inputs: Inputs,
    folders: tuple[Path, ...],
    explain: bool,
    concurrency: int | None,
    segmenter: str | None,
    strategy: str | None,
    output_format: str,
) -> None:
    """Print the templates of the articles in INPUT... (files, folders, or - for standard input).

    It needs no service.
    """
    if explain and output_format == "csv":
        raise click.UsageError("--explain needs --format table or jsonl.")
    from extract.pipeline.combining import extract_with_all
    from extract.pipeline.explaining import explained
    from extract.pipeline.model import load_models
    from kg.cli import showing
    from kg.parallel import ProcessPool
    from kg.stream.batches import article_batches

    models = [model.using(segmenter, strategy) for model in load_models(folders)]

    def read(work: Callable[["Article"], R]) -> Iterator[R]:
        pool = click.get_current_context().with_resource(ProcessPool(work, concurrency))
        if pool.size == 1:
            return map(work, inputs)
        return pool.map(article_batches(inputs, _ARTICLES_A_PROCESS * pool.size, _LINGER_SECONDS))

    if explain:
        for text, extraction, explanation in read(lambda one: (one.text, *explained(models, one))):
            if output_format == "jsonl":
                print_jsonl([extraction.as_json() | ({"explanation": explanation} if explanation else {})])
            else:
                _print_explained(text, extraction, explanation)
    elif output_format == "jsonl":
        print_jsonl(read(lambda article: extract_with_all(models, article).as_json()))
    else:
        is_csv = output_format == "csv"
        rows_of = showing.filler_rows if is_csv else showing.table_rows
        rows = chain.from_iterable(read(lambda article: list(rows_of(extract_with_all(models, article)))))
        print_rows(showing.FILLER_COLUMNS if is_csv else showing.TABLE_COLUMNS, rows, output_format)


COMMANDS = (extract,)
