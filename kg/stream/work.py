"""Doing the jobs of a batch of articles: claim, extract, write."""

import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TypeVar

from neo4j.exceptions import Neo4jError

from extract.errors import KgError
from extract.pipeline.model import Model
from extract.pipeline.run import extract
from kg.reports.rules import DomainRules
from kg.store.connection import Graph, Unavailable
from kg.stream.jobs import Digests, Job, KeysByDomain, Lease, Outcome
from kg.stream.replacing import successors

T = TypeVar("T")
LEASE_SECONDS = 20.0
# An article that needs longer gets the full time limit alone, where it holds up no other.
_SECONDS_IN_BATCH = 15.0
_CHARACTERS_A_LIMIT = 100_000


def digests(models: Sequence[Model]) -> dict[str, str]:
    """From each model's domain to its hash."""
    by_domain = {model.domain.name: model.digest for model in models}
    if len(by_domain) < len(models):
        raise KgError("Two of these models have the same domain. Give one model for each domain.")
    return by_domain


@contextmanager
def renewed(lease: Lease) -> Iterator[None]:
    """Keep a lease from running out."""
    finished = threading.Event()

    def renew() -> None:
        while not finished.wait(lease.seconds / 4):
            with suppress(KgError, Neo4jError):
                lease.renew()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        finished.set()


@contextmanager
def _dies_after(seconds: float | None) -> Iterator[None]:
    """SIGALRM's default action ends the process even inside native code, where no handler would run."""
    if seconds is None:
        yield
        return
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


@dataclass
class Processor:
    """Does the jobs of its models' domains.

    With `waits_for_outages` it keeps its results while Neo4j is down, so that no attempt is used up.
    """

    graph: Graph
    models: Sequence[Model]
    on_outcome: Callable[[Outcome], None] = lambda _: None
    forward: Callable[[KeysByDomain], None] = lambda _: None
    lease_seconds: float = LEASE_SECONDS
    time_limit: float | None = None
    waits_for_outages: bool = False
    stopping: bool = False
    digests: Digests = field(init=False)
    rules: dict[str, DomainRules] = field(init=False)
    replaced: dict[str, str] = field(init=False)

    def __post_init__(self) -> None:
        self.digests = digests(self.models)
        self.replaced = successors(model.domain for model in self.models)
        self.rules = {model.domain.name: DomainRules.of(model.domain, model.linking) for model in self.models}

    def retry(self, step: Callable[[], T]) -> T:
        """Run a step against Neo4j, and again after an outage if this processor waits for those."""
        while True:
            try:
                return step()
            except (Unavailable, Neo4jError) as error:
                # A server that is shutting down ends transactions before it stops answering.
                if isinstance(error, Neo4jError) and ".Transaction." not in str(error.code):
                    raise
                if self.stopping or not self.waits_for_outages:
                    raise Unavailable(str(error)) from error
                time.sleep(1)

    def process(self, keys: Sequence[str]) -> None:
        """Do what is open, and not held by another, of these articles' jobs."""
        # Alone, each domain has its own lease, so that one model's crash is not blamed on another.
        for models in [dict([pair]) for pair in self.digests.items()] if len(keys) == 1 else [self.digests]:
            if not self.stopping:
                self._work(Lease(self.graph, keys, models, self.lease_seconds))

    def _work(self, lease: Lease) -> None:
        claim = self.retry(lambda: lease.claim(list(self.digests)))
        self.forward(claim.for_others)
        for outcome in claim.parked:
            self.on_outcome(outcome)
        if not claim.jobs:
            return
        limit = self.time_limit
        if limit is not None and len(lease.keys) > 1:
            limit = min(limit, _SECONDS_IN_BATCH)
        with renewed(lease):
            try:
                outcomes = [self.read(job, limit) for job in claim.jobs if not self.stopping]
            except KeyboardInterrupt:
                lease.release()
                raise
            self.write(lease, outcomes)
        if self.stopping:
            lease.release()

    def read(self, job: Job, limit: float | None = None) -> Outcome:
        """Run the job's model. With a `limit` in seconds, this process dies if that takes longer."""
        model = next(model for model in self.models if model.domain.name == job.domain)
        started = time.perf_counter()
        try:
            with _dies_after(limit and limit * max(1, len(job.article.text) / _CHARACTERS_A_LIMIT)):
                found = extract(model, job.article)
                return Outcome.of(
                    job, found, model.domain, time.perf_counter() - started, self.rules[job.domain]
                )
        except Exception as error:
            reason = str(error) if isinstance(error, KgError) else f"{type(error).__name__}: {error}"
            return Outcome(job, "failed", reason[:500], seconds=time.perf_counter() - started)

    def write(self, lease: Lease, outcomes: list[Outcome]) -> None:
        """Store outcomes. One that Neo4j refuses fails alone."""
        try:
            written = self.retry(lambda: lease.finish(outcomes, self.replaced))
        except Neo4jError as error:
            if len(outcomes) > 1:
                for outcome in outcomes:
                    self.write(lease, [outcome])
                return
            reason = f"Neo4j refused its templates: {error.message}"[:500]
            refused = [
                Outcome(outcome.job, "failed", reason, seconds=outcome.seconds) for outcome in outcomes
            ]
            written = self.retry(lambda: lease.finish(refused))
        for outcome in written:
            self.on_outcome(outcome)
