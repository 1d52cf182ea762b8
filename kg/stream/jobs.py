"""Jobs: one for each article and domain. Every step here is safe to repeat."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal, Self
from uuid import uuid4

from neo4j import ManagedTransaction

from cypher import query
from extract.documents import Article
from extract.domains.schema import Domain
from extract.templates import Extraction, Stretch, Template
from kg.reports.news import reports_of
from kg.reports.report import NO_TIME, Report
from kg.reports.rules import DomainRules
from kg.reports.templates import Findings, remove_templates, write_templates
from kg.store.chunks import chunks
from kg.store.connection import Graph
from kg.store.statements import lock_articles, run

# One in a batch, where another article may be to blame, and three alone.
MAX_ATTEMPTS = 4
PARKED = f"It killed or hung its worker in {MAX_ATTEMPTS} attempts."
LABELLED = "labels-"
"""How the `model` of templates starts that come from a corpus's labels."""
_PAGE = 512
_KEYS_A_PAGE = 8192

Digests = Mapping[str, str]
"""From a domain's name to its model's hash."""
KeysByDomain = dict[str, list[str]]


@dataclass(frozen=True, slots=True)
class Job:
    """One attempt at one article for one domain. `digest` names the version that is read."""

    key: str
    digest: str
    domain: str
    attempt: int
    article: Article


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a job ended."""

    job: Job
    status: Literal["done", "skipped", "failed"]
    reason: str | None = None
    language: str | None = None
    templates: Sequence[Template] = ()
    seconds: float = 0.0
    segments: Sequence[Stretch] = ()
    reports: Sequence[Report] = ()
    rules: DomainRules | None = None

    @classmethod
    def of(
        cls,
        job: Job,
        found: Extraction,
        domain: Domain,
        seconds: float = 0.0,
        rules: DomainRules | None = None,
    ) -> Self:
        article = job.article.model_copy(update={"lang": found.lang})
        reports = reports_of(found.events, domain, article, job.key)
        outcome = cls(
            job,
            "done",
            found.skipped,
            found.lang,
            found.events,
            seconds,
            found.segments,
            reports,
            rules or DomainRules.of(domain),
        )
        return replace(outcome, status="skipped") if found.skipped else outcome


@dataclass(frozen=True, slots=True)
class ClaimedJobs:
    """What a lease obtained: jobs to do, jobs out of attempts, and articles for other domains' workers."""

    jobs: list[Job]
    parked: list[Outcome]
    for_others: KeysByDomain


@dataclass(frozen=True)
class Lease:
    """The right to work on some articles for a while."""

    graph: Graph
    keys: Sequence[str]
    models: Digests
    seconds: float
    token: str = field(default_factory=lambda: uuid4().hex)

    def claim(self, own_domains: Sequence[str]) -> ClaimedJobs:
        def take(transaction: ManagedTransaction) -> ClaimedJobs:
            keys = lock_articles(transaction, self.keys)
            planned = run(transaction, "stream/plan", keys=keys, domains=list(own_domains))
            claim = ClaimedJobs([], [], {row["domain"]: row["keys"] for row in planned})
            terms = {"lease": self.token, "lease_ms": int(self.seconds * 1000), "max_attempts": MAX_ATTEMPTS}
            for row in run(
                transaction, "stream/claim", keys=keys, models=dict(self.models), reason=PARKED, **terms
            ):
                attempt = min(row["attempt"], MAX_ATTEMPTS)
                job = Job(row["key"], row["digest"], row["domain"], attempt, Article(**row["article"]))
                if row["parked"]:
                    claim.parked.append(Outcome(job, "failed", PARKED))
                else:
                    claim.jobs.append(job)
            if claim.parked:
                run(transaction, "stream/settle", keys=keys)
            return claim

        return self.graph.transact(take)

    def _change(self, name: str, transaction: ManagedTransaction) -> None:
        keys = lock_articles(transaction, self.keys)
        run(transaction, name, keys=keys, lease=self.token, lease_ms=int(self.seconds * 1000))

    def renew(self) -> None:
        self.graph.transact(partial(self._change, "stream/renew"))

    def release(self) -> None:
        self.graph.transact(partial(self._change, "stream/release"))

    def finish(self, outcomes: Sequence[Outcome], replaced: Mapping[str, str] | None = None) -> list[Outcome]:
        """Write templates and statuses in one transaction. Returns the outcomes that still applied.

        An article loses the job and the templates of a domain that is `replaced` by one that has read it.
        """
        rows = [
            {"index": index, "key": o.job.key, "digest": o.job.digest, "domain": o.job.domain}
            | {
                "model": self.models[o.job.domain],
                "status": o.status,
                "reason": o.reason,
                "language": o.language,
                "segments": json.dumps(o.segments) if o.segments else None,
            }
            for index, o in enumerate(outcomes)
        ]

        def write(transaction: ManagedTransaction) -> list[Outcome]:
            keys = lock_articles(transaction, (outcome.job.key for outcome in outcomes))
            closed = [(outcomes[row["index"]], row) for row in run(transaction, "stream/close", rows=rows)]
            # A new model that fails on an article leaves the old model's templates in place.
            stale = [
                (o.job.key, o.job.domain) for o, row in closed if row["replaces"] and o.status != "failed"
            ]
            superseded = [
                {"key": o.job.key, "domain": old}
                for o, row in closed
                if row["has_other_work"]
                for old, new in (replaced or {}).items()
                if new == o.job.domain and o.status != "failed"
            ]
            dropped = run(transaction, "stream/drop_replaced", rows=superseded) if superseded else []
            read_before = {row["key"] for row in dropped}
            remove_templates(transaction, stale + [(row["key"], row["domain"]) for row in dropped])
            findings = [
                Findings(
                    o.job.key,
                    o.rules,
                    self.models[o.job.domain],
                    o.templates,
                    o.reports,
                    is_news=not (row["replaces"] or row["is_old_news"] or o.job.key in read_before),
                )
                for o, row in closed
                if o.rules
            ]
            write_templates(transaction, findings)
            run(transaction, "stream/settle", keys=keys)
            return [outcome for outcome, _ in closed]

        return self.graph.transact(write)


def reopen(graph: Graph, keys: Sequence[str], models: Digests, *, is_old_news: bool = False) -> list[str]:
    """Queue those of the articles that these models have not read, and return their keys.

    With `is_old_news`, what the models find in articles that were finished before raises no alert.
    """

    def write(transaction: ManagedTransaction) -> list[str]:
        locked = lock_articles(transaction, keys)
        opened = [
            row["key"]
            for row in run(
                transaction,
                "stream/reopen",
                keys=locked,
                models=dict(models),
                labelled=LABELLED,
                is_old_news=is_old_news,
            )
        ]
        if opened:
            run(transaction, "stream/settle", keys=opened)
        return opened

    return graph.transact(write) if keys else []


def retry_failed(graph: Graph) -> int:
    """Open all failed jobs again, with fresh attempts, for the workers' sweeps to find."""

    def write(keys: Sequence[str], transaction: ManagedTransaction) -> None:
        locked = lock_articles(transaction, keys)
        run(transaction, "stream/retry", keys=locked)
        run(transaction, "stream/settle", keys=locked)

    failed = [row["key"] for row in graph.read(query("stream/failed"))]
    for batch in chunks(failed, _PAGE):
        graph.transact(partial(write, batch))
    return len(failed)


def stored_keys(graph: Graph) -> list[str]:
    """The keys of all articles in order of publication, in which the linker has least to redo."""
    found: list[tuple[str, str]] = []
    while page := graph.read(query("stream/keys"), after=found[-1][1] if found else "", limit=_KEYS_A_PAGE):
        found += [(row["published"] or NO_TIME, row["key"]) for row in page]
    return [key for _, key in sorted(found)]
