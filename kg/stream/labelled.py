"""Storing the events that a corpus labels, in place of a model's templates."""

from collections.abc import Iterator, Sequence

from extract.documents import Article, Document
from extract.domains.schema import Domain
from extract.errors import InputError
from extract.pipeline.labelled import labelled_extraction
from extract.pipeline.model import Model
from extract.text.detect import detect_language
from extract.text.lexicon import LANGUAGES
from extract.training.derive import complete_domain, derive_domain, with_implied_events
from extract.training.link_rule import with_link_rules
from kg.events import link
from kg.hashing import digest
from kg.reports.rules import DomainRules
from kg.store.chunks import chunks
from kg.store.connection import Graph
from kg.stream.articles import Receipt, store_articles
from kg.stream.jobs import LABELLED, Lease, Outcome, reopen
from kg.stream.pacing import PacedLinker

_BATCH = 128
_LEASE_SECONDS = 120
_OTHER_TEXT = "Its labels do not fit the text that is stored for it."


def with_events(documents: Sequence[Document]) -> Sequence[Document]:
    """In a corpus that labels no events, each trigger is one, with the entities of its sentence."""
    if any(document.events for document in documents):
        return documents
    implied = list(map(with_implied_events, documents))
    if not any(document.events for document in implied):
        raise InputError("It has no labelled event, trigger or entity. Without --labelled, a model reads it.")
    return implied


def domain_of(
    name: str, documents: Sequence[Document], declared: Domain | None
) -> tuple[Domain, DomainRules, list[str]]:
    """The domain of a corpus, its rules, and what of the corpus it leaves out.

    It is the declared one, else the packaged model's if that has all the types and slots, else a derived one.
    """
    packaged = Model.load()
    derived = derive_domain(f"{name}-labels" if name == packaged.domain.name else name, documents)
    fits = (
        derived.events.keys() <= packaged.domain.events.keys()
        and derived.slots.keys() <= packaged.domain.slots.keys()
    )
    if declared.name == packaged.domain.name if declared else fits:
        _, remarks = complete_domain(packaged.domain, derived)
        return packaged.domain, DomainRules.of(packaged.domain, packaged.linking), remarks
    domain, remarks = complete_domain(declared, derived)
    if not (declared and declared.events):
        domain = with_link_rules(domain, documents)
    return domain, DomainRules.of(domain), remarks


def ingest_labelled(
    graph: Graph, documents: Sequence[Document], domain: Domain, rules: DomainRules
) -> Iterator[list[Receipt]]:
    """Store documents as articles, with their labels as templates. Yields each batch's receipts."""
    linker = PacedLinker(graph)
    for batch in chunks(documents, _BATCH):
        receipts = store_articles(graph, [Article(**dict(document)) for document in batch])
        # Labels belong to their own text, which an older version of a stored article is not.
        by_key = {key: one for (key, arrival), one in zip(receipts, batch, strict=True) if arrival != "late"}
        labels = digest([document.model_dump_json() for document in batch], rules.digest)[:16]
        models = {domain.name: f"{LABELLED}{labels}"}
        lease = Lease(graph, reopen(graph, list(by_key), models), models, _LEASE_SECONDS)
        outcomes = []
        for job in lease.claim([domain.name]).jobs:
            document = by_key[job.key]
            lang = document.lang or detect_language(document.text, LANGUAGES)
            outcome = Outcome.of(job, labelled_extraction(document, domain, lang), domain, rules=rules)
            outcomes.append(
                outcome if job.article.text == document.text else Outcome(job, "failed", _OTHER_TEXT)
            )
        lease.finish(outcomes)
        linker.link(has_backlog=True)
        yield receipts
    link(graph)
