"""Stored articles as training data, with what analysts have corrected in their events.

A correction is about an event, and an article may have been right to say something else, as an early toll
is. So a value that was set labels only the articles that state it.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from cypher import query
from extract.documents import Article, Document, ModelMark
from extract.domains.schema import Slot
from extract.errors import KgError
from extract.labelling.stated import stating
from extract.pipeline.passage import with_title
from extract.readers.corpora.notices import Notices
from extract.readers.corpora.predictions import predicted_document
from extract.templates import Extraction, Filler, Template
from extract.values import Value
from kg.events import link
from kg.reports.report import Report
from kg.reports.rules import Rules
from kg.reports.stored_rules import rules_in_force
from kg.store.connection import Graph
from kg.stream.listing import StoredArticle, read_article

_NOT_STATED = "Articles left out because they do not state the value that was set"


@dataclass
class _Verdict:
    """All that analysts have said of one event. `regrouped` has the articles that a merge or split names."""

    values: dict[str, list[Value]] = field(default_factory=dict)
    is_hidden: bool = False
    regrouped: set[str] = field(default_factory=set)


def _verdicts(graph: Graph) -> dict[str, _Verdict]:
    """By the event's id. Of two corrections of one slot, the later stands."""
    verdicts = defaultdict[str, _Verdict](_Verdict)
    for row in graph.read(query("corrections/list")):
        report = Report.model_validate_json(row["record"])
        if report.correction and row["event"]:
            verdict = verdicts[row["event"]]
            verdict.is_hidden |= report.correction.action == "hide"
            for slot, given in report.values.items():
                verdict.values[slot] = [one.value for one in given if one.value.text]
            if report.correction.action in ("merge", "split"):
                verdict.regrouped |= {anchor.source for some in report.correction.anchors for anchor in some}
    return verdicts


def _article_keys(graph: Graph, verdicts: Mapping[str, _Verdict]) -> Iterator[str]:
    for event_id, verdict in verdicts.items():
        yield from verdict.regrouped
        rows = (
            graph.read(query("corrections/members"), id=event_id)
            if verdict.values or verdict.is_hidden
            else []
        )
        yield from (member["names"][0] for row in rows for member in row["members"])


def _corrected(
    template: Template, verdict: _Verdict, slots: Mapping[str, Slot], article: Article
) -> Template | None:
    """The template with the values that were set, or None if the article does not state one of them."""
    filled: dict[str, tuple[Filler, ...]] = dict(template.slots)
    for name in verdict.values.keys() & slots.keys():
        found = (stating(value, name, slots[name], template, article) for value in verdict.values[name])
        filled[name] = tuple(filter(None, found))
        if verdict.values[name] and not filled[name] and template.slots.get(name):
            return None
    return replace(template, slots=filled)


def _document(
    stored: StoredArticle, domain: str, verdicts: Mapping[str, _Verdict], rules: Rules, notices: Notices
) -> Document | None:
    fields = {name: getattr(stored, name) for name in ("source", "title", "published", "updated", "url")}
    article = Article(**fields, id=stored.id or stored.key, lang=stored.language, text=stored.text)
    rows = [row for row in stored.templates if row["domain"] == domain]
    before = [Template.from_json(row, row["kinds"]) for row in rows]
    templates, clusters, teaches = [], [], False
    for row, template in zip(rows, before, strict=True):
        verdict = verdicts.get(row["event"], _Verdict())
        is_regrouped = stored.key in verdict.regrouped
        if verdict.is_hidden:
            teaches = True
        elif corrected := _corrected(template, verdict, rules[template.type].slots, article):
            teaches |= is_regrouped or any(
                corrected.slots.get(s) or template.slots.get(s) for s in verdict.values
            )
            templates.append(corrected)
            clusters.append(row["event"] if is_regrouped else None)
        else:
            teaches = False
            break
    if not teaches:
        notices.add(_NOT_STATED, article.id or "")
        return None
    # A model that looks for a main event reads the title as the text's first paragraph.
    titled, shift = with_title(article) if any(one.main for one in before) else (article, 0)
    predicted, document = (
        predicted_document(
            titled, Extraction(article.id, article.lang, tuple(some)).as_json(), notices, shift
        )
        for some in (before, templates)
    )
    pairs = zip(document.events or (), clusters, strict=True)
    return document.model_copy(
        update={
            "events": tuple(event.model_copy(update={"cluster": cluster}) for event, cluster in pairs),
            "triggers": document.triggers or (),
            "model_labelled": ModelMark(model=f"kg's {domain} model", checksum=predicted.checksum),
        }
    )


def corrected_documents(graph: Graph, domain: str | None, notices: Notices) -> Sequence[Document]:
    """The articles that corrections say something about, with the labels of one domain's model."""
    link(graph)
    verdicts = _verdicts(graph)
    keys = sorted(set(_article_keys(graph, verdicts)))
    found = defaultdict[str, list[StoredArticle]](list)
    for stored in filter(None, (read_article(graph, key) for key in keys)):
        for name in {row["domain"] for row in stored.templates if row["event"] in verdicts}:
            found[name].append(stored)
    if not found:
        raise KgError("No correction concerns a stored article. Make some with `kg correct`.")
    if domain not in found and (domain or len(found) > 1):
        raise KgError(f"A corpus is for one domain. Give --domain, with one of {', '.join(sorted(found))}.")
    domain, rules = domain or next(iter(found)), graph.snapshot(rules_in_force)
    documents = (_document(stored, domain, verdicts, rules, notices) for stored in found[domain])
    return list(filter(None, documents))
