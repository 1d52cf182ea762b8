"""`kg evaluate`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click

from kg.cli.corpus import CorpusArgument, corpus_argument
from kg.cli.extract import stage_options
from kg.cli.output import format_option, note, print_rows

if TYPE_CHECKING:
    from extract.documents import Split


def _print_scores(rows: list[dict[str, Any]], output_format: str) -> None:
    """A table has the causes of errors in one column, since a column for each would not fit a terminal."""
    from extract.scoring.evaluation import COLUMNS, ERRORS

    if output_format != "table":
        print_rows(COLUMNS, rows, output_format)
        return
    for row in rows:
        counts = (f"{row[name]} {name.removesuffix(' errors')}" for name in ERRORS if row.get(name))
        row["errors"] = ", ".join(counts)
    print_rows([*(name for name in COLUMNS if name not in ERRORS), "errors"], rows, output_format)


@click.command()
@corpus_argument
@click.option(
    "--model", "folder", type=click.Path(path_type=Path), help="[default: the packaged hazards model]"
)
@click.option(
    "--split",
    type=click.Choice(["train", "dev", "test", "all"]),
    help="The part to score. [default: test, else dev, else all]",
)
@stage_options
@format_option
def evaluate(
    corpus: CorpusArgument,
    folder: Path | None,
    split: str | None,
    segmenter: str | None,
    strategy: str | None,
    output_format: str,
) -> None:
    """Score a model on CORPUS, by stage and by slot, with the stage at which each error arose."""
    from rich.console import Console
    from rich.progress import track

    from extract.errors import InputError
    from extract.pipeline.model import DEFAULT_MODEL, Model
    from extract.pipeline.run import run
    from extract.scoring import evaluation
    from extract.scoring.gold import align
    from extract.training.languages import document_languages

    model = Model.load(folder or DEFAULT_MODEL).using(segmenter, strategy)
    documents = corpus.load(None if split in (None, "all") else {cast("Split", split)}).documents
    split = split or next(
        (name for name in ("test", "dev") if any(d.split == name for d in documents)), "all"
    )
    scored = [document for document in documents if split in ("all", document.split)]
    golds = list(map(align, scored, document_languages(scored, model.languages)))
    types = {event.type for gold in golds for event in gold.events}
    if types and types.isdisjoint(model.domain.events):
        raise InputError(
            f"The {model.domain.name} model knows none of this corpus's event types. Give one with --model."
        )
    note(f"Scoring {len(golds):,} documents ({split}).")
    if split == "all":
        note("If the model was trained on some of these documents, the scores are too high.")
    console = Console(stderr=True)
    shown = track(golds, "Extracting", console=console, transient=True, disable=not console.is_terminal)
    model = replace(model, reads_titles=False)  # labels cover only the text
    traces = [run(model, gold.document, gold.text.lang) for gold in shown]
    _print_scores(evaluation.evaluate(golds, traces, model.pairs), output_format)


COMMANDS = (evaluate,)
