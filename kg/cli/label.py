"""`kg label`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kg.cli.inputs import Inputs, news_inputs
from kg.cli.output import note

if TYPE_CHECKING:
    from kg.labelling.work import Summary


def _fields(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, Any]:
    """A value is JSON, such as 0.2 or null, or else text."""
    fields = {}
    for name, equals, written in (pair.partition("=") for pair in pairs):
        if not (name.strip() and equals):
            raise click.BadParameter("write NAME=VALUE, such as temperature=0.2.")
        try:
            fields[name.strip()] = json.loads(written)
        except ValueError:
            fields[name.strip()] = written
    return fields


def _report(summary: "Summary", output: Path, batch: Path | None) -> None:
    for notice in summary.notices:
        note(str(notice))
    if batch:
        note(f"Wrote {summary.requests:,} request(s) to {batch}. Read their answers with --read-batch.")
    if summary.documents or summary.failed or not batch:
        note(
            f"Labelled {summary.labelled:,} article(s), with {summary.spans:,} spans. {output} has "
            f"{summary.documents:,} model-labelled document(s), {summary.with_events:,} with an event."
        )
        note(f"Tokens used for it so far: {summary.prompt_tokens:,} in, {summary.reply_tokens:,} out.")
    if summary.stopped:
        note(f"Stopped early. {summary.stopped}")
    if summary.failed and summary.failed >= summary.labelled:
        raise click.ClickException(f"{summary.failed:,} article(s) got no usable answer: see above.")
    if not (summary.documents or summary.stopped or batch):
        raise click.ClickException("The corpus is still empty: see above.")


@click.command()
@click.option("--domain", required=True, help="A domain file that describes the event types, or `cyber`.")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The corpus's folder: a new one, or one to add to.",
)
@click.option(
    "--llm",
    metavar="URL",
    help="An OpenAI-compatible server, such as http://localhost:11434/v1. Its key goes in KG_LLM_API_KEY.",
)
@click.option("--llm-model", metavar="NAME", help="The language model, as its server calls it.")
@click.option(
    "--llm-option",
    "llm_options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_fields,
    help="A further field of each request, such as reasoning_effort=low. NAME=null takes one away.",
)
@click.option(
    "--write-batch",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Send nothing, and write the requests to this Batch file.",
)
@click.option(
    "--read-batch",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A Batch output file with answers about these articles.",
)
@click.option("--articles", type=click.IntRange(1), help="Stop when the corpus has so many. [default: all]")
@click.option(
    "--budget", metavar="TOKENS", type=click.IntRange(1), help="The most to spend on the corpus, in all runs."
)
@click.option(
    "--model",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Take first the articles that this trained model is least sure of. [default: at random]",
)
@click.option("--relabel", is_flag=True, help="Ask again about articles labelled by earlier descriptions.")
@click.option(
    "--parallel", type=click.IntRange(1, 256), default=4, show_default=True, help="Requests at a time."
)
@click.option(
    "--rate", type=click.FloatRange(0.01), help="Requests a minute. [default: as many as the server takes]"
)
@news_inputs
def label(inputs: Inputs, domain: str, output: Path, **options: Any) -> None:
    """Have a language model label articles, from a domain's descriptions, as a corpus for `kg train`.

    The articles go only to the server that you name. If a run is interrupted, the same command goes on.
    """
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from extract.domains.schema import Domain
    from kg.labelling.run import Settings, label_articles

    settings, declared = Settings(**options), Domain.read(domain)
    for given in (Path(name).resolve() for name in inputs.names):
        for written in filter(None, (output, settings.write_batch)):
            if written.resolve().is_relative_to(given):
                raise click.ClickException(f"{written} is part of the input. Name another output.")
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True, highlight=False), transient=True) as progress:
        summary = label_articles(inputs, declared, output, settings, note, progress)
    _report(summary, output, settings.write_batch)


COMMANDS = (label,)
