"""`kg extract`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kg.cli import showing
from kg.cli.inputs import Inputs, news_inputs
from kg.cli.output import format_option, print_jsonl, print_rows
from kg.cli.showing import Row

if TYPE_CHECKING:
    from extract.documents import Article


def stage_options(command: Callable[..., None]) -> Callable[..., None]:
    best = "[default: the one that measured best in training]"
    segmenters = ["words", "cues", "paragraphs", "none"]
    strategies = ["ranker", "hybrid", "heuristic", "confidence", "pagerank", "weighted-pagerank", "vote"]
    command = click.option("--strategy", type=click.Choice(strategies), help=f"How to fill slots. {best}")(
        command
    )
    return click.option("--segmenter", type=click.Choice(segmenters), help=f"How to segment. {best}")(command)


def _print_explained(text: str, record: Row) -> None:
    print_rows(showing.TABLE_COLUMNS, showing.table_rows(record), "table")
    if explanation := record.get("explanation"):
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
    help="A model folder; may be repeated. [default: the packaged earthquake model]",
)
@click.option(
    "--explain", is_flag=True, help="Also show the segments, the candidates and why each winner won."
)
@stage_options
@format_option
def extract(
    inputs: Inputs,
    folders: tuple[Path, ...],
    explain: bool,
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

    models = [model.using(segmenter, strategy) for model in load_models(folders)]

    def record(article: "Article") -> Row:
        return explained(models, article) if explain else extract_with_all(models, article).as_json()

    if output_format == "jsonl":
        print_jsonl(map(record, inputs))
    elif explain:
        for article in inputs:
            _print_explained(article.text, record(article))
    elif output_format == "csv":
        print_rows(
            showing.FILLER_COLUMNS, (row for a in inputs for row in showing.filler_rows(record(a))), "csv"
        )
    else:
        print_rows(
            showing.TABLE_COLUMNS, (row for a in inputs for row in showing.table_rows(record(a))), "table"
        )


COMMANDS = (extract,)
