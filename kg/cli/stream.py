"""Commands that put articles into the graph: ingest, submit, worker, reprocess."""

import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kg.cli.inputs import Inputs, news_inputs
from kg.cli.output import note

if TYPE_CHECKING:
    from kg.store.connection import Graph
    from kg.stream.articles import Receipt
    from kg.stream.catalogues import Records
    from kg.stream.intake import Accepted

models_option = click.option(
    "--model",
    "models",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A model folder; repeat for several domains. [default: the packaged hazards model]",
)
wait_option = click.option(
    "--wait", is_flag=True, help="Return when the workers have finished these articles."
)


def _progress(label: str, total: int | None = None) -> AbstractContextManager[Callable[[int], None]]:
    """Progress in a terminal only, for the commands that programs and desks call."""
    from kg.services.progress import counting

    return counting(label, total) if sys.stderr.isatty() else nullcontext(lambda _: None)


def wait_for(graph: "Graph", keys: Collection[str]) -> None:
    """Wait until the articles are finished and linked, say how they ended, and fail if any did."""
    from kg.stream.waiting import finished_articles

    statuses: Counter[str] = Counter()
    with _progress("Waiting", len(keys)) as advance:
        for group in finished_articles(graph, keys, note):
            statuses[group["status"]] += len(group["keys"])
            advance(len(group["keys"]))
            for failure in group["failures"]:
                note(f"{failure['name']!r} failed: {failure['reason']}")
    note(", ".join(f"{statuses[status]:,} {status}" for status in ("done", "skipped", "failed")) + ".")
    if statuses["failed"]:
        raise click.ClickException("`kg queue` lists the failures, and `kg queue --retry` queues them again.")


def _note_stored(accepted: "Accepted", records: "Records") -> None:
    if records.fates:
        note(str(records))
    if accepted.keys or not records.fates:
        note(str(accepted))


def _ingest_labelled(graph: "Graph", inputs: Inputs, declared: str | None) -> Iterator[list["Receipt"]]:
    from extract.domains.schema import Domain
    from extract.readers.corpora import read_corpus
    from kg.stream.labelled import domain_of, ingest_labelled, with_events

    for name in inputs.names:
        corpus = read_corpus(Path(name), encoding=inputs.options.encoding)
        defaults = {"source": inputs.options.source, "lang": inputs.options.lang}
        documents = [
            document.model_copy(
                update={field: getattr(document, field) or given for field, given in defaults.items()}
            )
            for document in with_events(corpus.documents)
        ]
        domain, rules, remarks = domain_of(
            corpus.name, documents, Domain.read(declared) if declared else None
        )
        for remark in (*corpus.notices, *remarks):
            note(str(remark))
        yield from ingest_labelled(graph, documents, domain, rules)


@click.command()
@news_inputs
@models_option
@click.option("--labelled", is_flag=True, help="Each INPUT is a corpus: store its own events, with no model.")
@click.option("--domain", help="With --labelled: a TOML file or a packaged name. [default: one that fits]")
def ingest(inputs: Inputs, models: tuple[Path, ...], labelled: bool, domain: str | None) -> None:
    """Read articles and catalogues into the graph and link them into events, in this process."""
    from extract.pipeline.model import load_models
    from kg.graph import connect
    from kg.stream import ingesting
    from kg.stream.catalogues import Records
    from kg.stream.intake import Accepted

    if models if labelled else domain:
        raise click.UsageError("--domain needs --labelled, and --labelled takes no --model.")
    loaded = [] if labelled else load_models(models)
    with connect() as graph:
        accepted, records = Accepted(), Records(graph)
        if labelled:
            batches = _ingest_labelled(graph, inputs, domain)
        else:
            batches = ingesting.ingest(graph, records.taken_from(inputs.with_records()), loaded)
        try:
            with _progress("Reading") as advance:
                for receipts in batches:
                    accepted.add(receipts)
                    advance(len(receipts))
        finally:
            _note_stored(accepted, records)
        if accepted.keys or not records.fates:
            wait_for(graph, accepted.keys)


@click.command()
@news_inputs
@wait_option
def submit(inputs: Inputs, wait: bool) -> None:
    """Store articles and catalogues, for the workers to read and link."""
    from kg.graph import connect
    from kg.services.broker import broker_url
    from kg.stream.catalogues import Records
    from kg.stream.intake import Accepted, enqueue_all
    from kg.stream.signals import Signals
    from kg.stream.waiting import obstacle

    with Signals(broker_url()) as signals, connect() as graph:
        accepted, records = Accepted(), Records(graph)
        try:
            with _progress("Submitting") as advance:
                for receipts in enqueue_all(graph, signals, records.taken_from(inputs.with_records())):
                    accepted.add(receipts)
                    advance(len(receipts))
        finally:
            _note_stored(accepted, records)
        if wait:
            wait_for(graph, accepted.keys)
        elif (accepted.keys or records.fates) and (missing := obstacle(graph)):
            note(missing)


@click.command()
@models_option
@click.option("--concurrency", type=click.IntRange(1), help="Child processes. [default: one a core]")
@click.option(
    "--time-limit",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=60,
    show_default=True,
    help="Seconds after which an article counts as hung, per 100,000 characters if it is longer.",
)
@click.option(
    "--lease",
    type=click.FloatRange(1, 86_400),
    default=20,
    show_default=True,
    help="Seconds of silence after which other workers take over this one's articles.",
)
def worker(models: tuple[Path, ...], concurrency: int | None, time_limit: float, lease: float) -> None:
    """Work on queued articles until stopped."""
    from tasks.worker import run_worker

    sys.exit(run_worker(models, concurrency, lease, time_limit))


@click.command()
@models_option
@click.option("--queue", is_flag=True, help="Leave the work to workers that have these models.")
@wait_option
def reprocess(models: tuple[Path, ...], queue: bool, wait: bool) -> None:
    """Run models over the stored articles that they have not read."""
    from extract.pipeline.model import load_models
    from kg.graph import connect
    from kg.services.progress import counting
    from kg.stream import ingesting

    loaded = load_models(models)
    with connect() as graph:
        pages = ingesting.reprocess(graph, loaded, queue=queue, progress=partial(counting, "Reprocessing"))
        opened = [key for page in pages for key in page]
        note(f"{'Queued' if queue else 'Reprocessed'} {len(opened):,} article(s).")
        if wait or not queue:
            wait_for(graph, opened)


COMMANDS = (ingest, submit, worker, reprocess)
