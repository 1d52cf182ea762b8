"""Doing the workers' job in this process, with no Redis."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext, suppress
from functools import partial
from typing import NamedTuple, Self

from neo4j.exceptions import DriverError

from cypher import query
from extract.documents import Article
from extract.errors import KgError
from extract.pipeline.model import Model
from kg.events import link
from kg.parallel import ProcessPool, usable_cores
from kg.reports.stored_rules import register_rules
from kg.services.progress import Advance
from kg.store.chunks import chunks
from kg.store.connection import Graph
from kg.stream.articles import Receipt, store_articles
from kg.stream.batches import ARTICLES_A_BATCH, article_batches
from kg.stream.jobs import Lease, Outcome, reopen, stored_keys
from kg.stream.pacing import PacedLinker
from kg.stream.replacing import retire_domains
from kg.stream.work import Processor, renewed

# One process cannot store and link the results of more.
_MOST_PROCESSES = 8
Progress = Callable[[int], AbstractContextManager[Advance]]
"""Given the number of articles, it shows how many of them are done."""


class _Batch(NamedTuple):
    """Articles that are being read. `renewal` keeps their lease until it is closed."""

    lease: Lease
    renewal: ExitStack
    outcomes: Iterator[Outcome]


class _LocalWorker:
    """Reads one batch on all cores while it stores and links the batch before."""

    def __init__(self, graph: Graph, models: Sequence[Model], *, renews_rules: bool = False) -> None:
        self._graph, self._processor, self._linker = graph, Processor(graph, models), PacedLinker(graph)
        self._pool = ProcessPool(self._processor.read, min(usable_cores(), _MOST_PROCESSES))
        self._in_hand: deque[_Batch] = deque()
        self.models = self._processor.digests
        retire_domains(graph, self._processor.replaced)
        for rules in self._processor.rules.values():
            graph.transact(partial(register_rules, rules=rules, again=renews_rules))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        """After Ctrl-C the jobs in hand are given back. After a crash they keep the attempt that it cost."""
        with self._pool:
            for batch in self._in_hand:
                batch.renewal.close()
                if isinstance(error, KeyboardInterrupt | GeneratorExit):
                    with suppress(KgError, DriverError):  # The lease then runs out by itself.
                        batch.lease.release()

    def take(self, keys: Sequence[str]) -> None:
        """Begin on the open jobs of these articles, and finish those that were taken before."""
        if keys:
            lease, renewal = Lease(self._graph, keys, self.models, self._processor.lease_seconds), ExitStack()
            jobs = self._processor.retry(partial(lease.claim, list(self.models))).jobs
            renewal.enter_context(renewed(lease))
            self._in_hand.append(_Batch(lease, renewal, iter(())))  # so that Ctrl-C finds the lease
            self._in_hand[-1] = _Batch(lease, renewal, self._pool.start(jobs))
        self._finish(leaving=1 if keys and self._pool.size > 1 else 0)
        self._linker.link(has_backlog=True)

    def catch_up(self) -> None:
        """Finish and link all that was taken, since no more has come."""
        self._finish(leaving=0)
        self._linker.link(has_backlog=False)

    def _finish(self, leaving: int) -> None:
        while len(self._in_hand) > leaving:
            lease, renewal, results = self._in_hand[0]
            if outcomes := list(results):
                self._processor.write(lease, outcomes)
            renewal.close()
            self._in_hand.popleft()
            if len(outcomes) < len(set(lease.keys)) * len(self.models):
                self._finish_singly(lease.keys)

    def _finish_singly(self, keys: Sequence[str]) -> None:
        """Wait for the jobs that a worker holds, and do those that were tried before, each alone."""
        ours = {key for batch in self._in_hand for key in batch.lease.keys}
        keys = [key for key in keys if key not in ours]
        while left := self._graph.read(query("stream/open_jobs"), keys=keys, models=self.models):
            time.sleep(0.2)
            keys = [row["key"] for row in left]
            for key in keys:
                self._processor.process([key])

    def end(self) -> None:
        self._finish(leaving=0)
        link(self._graph)


def _then_raising(batches: Iterator[list[Article]], worker: _LocalWorker) -> Iterator[list[Article]]:
    """The articles before a fault in the input are finished before it is raised."""
    try:
        yield from batches
    except Exception:
        worker.end()
        raise


def ingest(graph: Graph, articles: Iterable[Article], models: Sequence[Model]) -> Iterator[list[Receipt]]:
    """Store, read and link articles. Yields each batch's receipts once it is stored, before it is read."""
    with _LocalWorker(graph, models) as worker:
        for batch in _then_raising(article_batches(articles), worker):
            if not batch:
                worker.catch_up()
                continue
            receipts = store_articles(graph, batch)
            yield receipts
            fresh = {key for key, arrival in receipts if arrival in ("new", "revised")}
            known = [key for key, _ in receipts if key not in fresh]
            worker.take([*fresh, *reopen(graph, known, worker.models)])
        worker.end()


def _unseen(_: int) -> AbstractContextManager[Advance]:
    return nullcontext(lambda _: None)


def reprocess(
    graph: Graph, models: Sequence[Model], *, queue: bool = False, progress: Progress = _unseen
) -> Iterator[list[str]]:
    """Read the stored articles that these models have not read, and yield their keys, a page at a time.

    The models' link rules come into force, and followers are told of nothing that this finds.
    With `queue`, their jobs are only opened, for the sweep of a worker that has the right model to find.
    """
    with _LocalWorker(graph, models, renews_rules=True) as worker:
        stored = stored_keys(graph)
        with progress(len(stored)) as advance:
            for page in chunks(stored, ARTICLES_A_BATCH):
                keys = reopen(graph, page, worker.models, is_old_news=True)
                if not queue:
                    worker.take(keys)
                advance(len(page))
                yield keys
        if not queue:
            worker.end()
