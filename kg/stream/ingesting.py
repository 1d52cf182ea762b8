"""Doing the workers' job in this process, with no Redis."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from extract.documents import Article
from extract.pipeline.model import Model
from kg.events import link
from kg.reports.stored_rules import register_rules
from kg.store.connection import Graph
from kg.stream.articles import Receipt, store_articles
from kg.stream.batches import article_batches
from kg.stream.jobs import reopen, stored_keys
from kg.stream.replacing import retire_domains
from kg.stream.work import Processor


def ingest(graph: Graph, articles: Iterable[Article], models: Sequence[Model]) -> Iterator[list[Receipt]]:
    """Store, read and link articles. Yields each batch's receipts once it is stored, before it is read."""
    processor = Processor(graph, models)
    retire_domains(graph, processor.replaced)
    for rules in processor.rules.values():
        graph.transact(partial(register_rules, rules=rules))
    for batch in article_batches(articles):
        receipts = store_articles(graph, batch)
        yield receipts
        processor.complete(reopen(graph, [key for key, _ in receipts], processor.digests))
        link(graph, patient=True)
    link(graph)


def reprocess(graph: Graph, models: Sequence[Model], *, queue: bool = False) -> Iterator[list[str]]:
    """Read the stored articles that these models have not read, and yield their keys, a page at a time.

    The models' link rules come into force, and followers are told of nothing that this finds.
    With `queue`, their jobs are only opened, for the sweep of a worker that has the right model to find.
    """
    processor = Processor(graph, models)
    retire_domains(graph, processor.replaced)
    for rules in processor.rules.values():
        graph.transact(partial(register_rules, rules=rules, again=True))
    for page in stored_keys(graph):
        keys = reopen(graph, page, processor.digests, is_old_news=True)
        if not queue:
            processor.complete(keys)
            link(graph, patient=True)
        yield keys
    if not queue:
        link(graph)
