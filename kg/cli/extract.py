"""`kg extract`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kg.cli.inputs import Inputs, news_inputs
from kg.cli.output import format_option, print_jsonl, print_rows

if TYPE_CHECKING:
    from extract.templates import Extraction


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
    from kg.cli import showing

    models = [model.using(segmenter, strategy) for model in load_models(folders)]
    if explain:
        for article in inputs:
            extraction, explanation = explained(models, article)
            if output_format == "jsonl":
                print_jsonl([extraction.as_json() | ({"explanation": explanation} if explanation else {})])
            else:
                _print_explained(article.text, extraction, explanation)
        return
    extractions = (extract_with_all(models, article) for article in inputs)
    if output_format == "jsonl":
        print_jsonl(extraction.as_json() for extraction in extractions)
    elif output_format == "csv":
        print_rows(
            showing.FILLER_COLUMNS, (row for e in extractions for row in showing.filler_rows(e)), "csv"
        )
    else:
        print_rows(
            showing.TABLE_COLUMNS, (row for e in extractions for row in showing.table_rows(e)), "table"
        )


COMMANDS = (extract,)
