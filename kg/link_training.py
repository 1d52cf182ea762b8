"""Learning, from a corpus that has `cluster`, how reports are linked and how far an event can be trusted."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from extract.documents import Document
from extract.domains.schema import Domain
from extract.templates import Extraction
from extract.text.folding import plain
from kg.fusion.confidence import confidence_features
from kg.fusion.fusing import summarise, type_of
from kg.hashing import digest
from kg.linking.features import link_features
from kg.linking.grouping import group_reports
from kg.linking.recent import OpenEvents, is_recent
from kg.linking.state import Candidate
from kg.reports.news import reports_of
from kg.reports.report import Report
from kg.reports.rules import FEATURES, DomainRules, Learned, Rules, Weights, families, rules_of

# With fewer examples of either answer, the `same` rule is the safer guide.
_LEAST_EXAMPLES = 30
# A word that the articles of more events than this share have names none of them.
_COMMON_SHARE = 0.01
_LEAST_COMMON = 5

_PENALTY = 0.8

Choice = list[tuple[dict[str, float], bool]]
"""The features of each option, and whether it is a right one."""


class Labelled(NamedTuple):
    """A report, with the cluster of the labelled event that it describes, and whether that event is news."""

    report: Report
    cluster: str | None
    is_news: bool


def labelled_reports(
    documents: Sequence[Document], found: Mapping[str, Extraction], domain: Domain
) -> list[Labelled]:
    """The reports that the extractions give, in their order, each with its labels."""
    labelled = []
    for document in documents:
        if document.id not in found or document.events is None:
            continue
        extraction, spans = found[document.id], {t.id: t for t in document.triggers or ()}
        article = document.model_copy(update={"lang": extraction.lang})
        reports = reports_of(extraction.events, domain, article, digest(document.id))
        for template, report in zip(extraction.events, reports, strict=True):
            shared = [
                sum(
                    spans[id_].start < quote.end and quote.start < spans[id_].end
                    for id_ in event.triggers
                    for quote in template.triggers
                    if id_ in spans
                )
                for event in document.events
            ]
            fits = zip(document.events, shared, strict=True)
            ranked = [((event.main and template.main, count), event) for event, count in fits]
            standing, event = max(ranked, key=lambda pair: pair[0], default=((False, 0), None))
            if event is None or not any(standing):
                labelled.append(Labelled(report, None, False))
                continue
            wanted = domain.current | domain.happened
            is_news = all(event.attributes.get(name, word) == word for name, word in wanted.items())
            labelled.append(
                Labelled(
                    report,
                    event.cluster and plain(event.cluster),
                    is_news and (event.main == template.main or bool(domain.current)),
                )
            )
    return sorted(labelled, key=lambda one: one.report.order)


def _common_words(labelled: Sequence[Labelled]) -> tuple[str, ...]:
    clusters: dict[str, set[str]] = defaultdict(set)
    for report, cluster, _ in labelled:
        clusters[cluster or report.source].update(report.words, report.topics)
    counts = Counter(word for words in clusters.values() for word in words)
    least = max(_LEAST_COMMON, _COMMON_SHARE * len(clusters))
    return tuple(sorted(word for word, count in counts.items() if count >= least))


def link_examples(labelled: Sequence[Labelled], rules: Rules) -> Iterator[Choice]:
    """For each news report, its features against each event that is open if all are linked rightly."""
    for family in families(rules):
        events = OpenEvents(rules)
        clusters: dict[str, str | None] = {}
        for report, cluster, is_news in labelled:
            if report.type not in family or not is_recent(report, rules[report.type]):
                continue
            new = Candidate.of(report, rules[report.type])
            rivals = events.rivals(new)
            right = [state for state in rivals if cluster and clusters[state.part] == cluster]
            if cluster and is_news and report.main:
                known = [state for state in rivals if clusters[state.part]]
                yield [(link_features(new, state), clusters[state.part] == cluster) for state in known]
            state = events.put(new, max(right, key=lambda state: state.reports, default=None))
            clusters[state.part] = cluster


def _confidence_examples(labelled: Sequence[Labelled], rules: Rules) -> Iterator[Choice]:
    is_news = {one.report.order: one.is_news for one in labelled}
    for reports in group_reports([one.report for one in labelled if one.report.time], rules).values():
        summary = summarise(reports, rules)
        if summary.current:
            deciding = [report for report in reports if report.current and report.main] or reports
            is_real = 2 * sum(is_news[report.order] for report in deciding) >= len(deciding)
            yield [(confidence_features(summary, rules[type_of(summary, rules)]), is_real)]


def _fit(choices: Sequence[Choice]) -> Weights | None:
    """A conditional logit: each choice is among its options and "none of them", which scores 0."""
    choices = [choice for choice in choices if choice]
    taken = np.array([any(is_right for _, is_right in choice) for choice in choices], dtype=bool)
    if min(taken.sum(), (~taken).sum()) < _LEAST_EXAMPLES:
        return None
    options = [option for choice in choices for option in choice]
    names = sorted({name for features, _ in options for name in features})
    table = np.array([[features.get(name, 0) for name in names] for features, _ in options], dtype=float)
    right = np.array([is_right for _, is_right in options])
    owner = np.repeat(np.arange(len(choices)), [len(choice) for choice in choices])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = np.exp(np.clip(table @ weights, -50, 50))
        every, wanted = 1 + np.bincount(owner, odds), ~taken + np.bincount(owner, odds * right)
        gradient = table.T @ (odds / every[owner] - odds * right / wanted[owner])
        return np.log(every / wanted).sum() + _PENALTY * weights @ weights, gradient + 2 * _PENALTY * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return Weights(weights={name: round(float(weight), 3) for name, weight in zip(names, best, strict=True)})


def learn_from(labelled: Sequence[Labelled], domain: Domain) -> Learned | None:
    def rules_with(learned: Learned) -> Rules:
        return rules_of([DomainRules.of(domain).model_copy(update={"learned": learned})])

    learned = Learned(features=FEATURES, link=Weights(weights={}), common_words=_common_words(labelled))
    link = _fit(list(link_examples(labelled, rules_with(learned))))
    if link is None:
        return None
    learned = learned.model_copy(update={"link": link})
    confidence = _fit(list(_confidence_examples(labelled, rules_with(learned))))
    return learned.model_copy(update={"confidence": confidence})


def learn_linking(
    documents: Sequence[Document], found: Mapping[str, Extraction], domain: Domain
) -> dict[str, Any] | None:
    """The record that a model folder keeps, or None if the corpus has too few clusters to learn from.

    `found` holds, by document id, the extractions of a model that did not learn from that document.
    """
    learned = learn_from(labelled_reports(documents, found, domain), domain)
    return learned.model_dump(mode="json") if learned else None
