"""Turning a corpus into what training needs: a domain, a training part, a development part and folds."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from extract.documents import Document
from extract.domains.schema import Domain
from extract.errors import InputError
from extract.pipeline.screening import language_of
from extract.scoring.gold import Gold, align
from extract.text.lexicon import LANGUAGES
from extract.training.derive import complete_domain, derive_domain, with_implied_events, with_repeats_labelled
from extract.training.examples import flat_mentions
from extract.training.link_rule import with_link_rules

_DEV_ONE_IN = 7


@dataclass(frozen=True)
class Material:
    """`extra` teaches like `train`, but is never scored."""

    domain: Domain
    train: list[Gold]
    extra: list[Gold]
    dev: list[Gold]
    notices: list[str]

    @property
    def languages(self) -> tuple[str, ...]:
        """Those that documents name, and those detected in a twentieth of them or more."""
        golds = self.train + self.extra + self.dev
        counts = Counter(gold.text.lang for gold in golds)
        named = {gold.text.lang for gold in golds if gold.document.lang}
        return tuple(sorted(lang for lang in counts if lang in named or 20 * counts[lang] >= len(golds)))


def assign_folds(golds: Sequence[Gold], folds: int, seed: int) -> list[int]:
    """Reports of one real-world event, and copies of one text, share a fold."""
    groups = [
        next((e.cluster for e in g.document.events or () if e.main and e.cluster), g.text.raw) for g in golds
    ]
    sizes = list(Counter(groups).items())
    random.Random(seed).shuffle(sizes)
    filled, fold_of = [0] * folds, {}
    for group, size in sorted(sizes, key=lambda pair: -pair[1]):
        fold_of[group] = filled.index(min(filled))
        filled[fold_of[group]] += size
    return [fold_of[group] for group in groups]


def _fully_labelled(documents: Sequence[Document]) -> list[Document]:
    """An absent layer is unlabelled, not empty, so it must not teach that there is nothing to find."""
    layers = [name for name in ("entities", "triggers", "events") if any(getattr(d, name) for d in documents)]
    return [
        document
        for document in documents
        if document.text.strip()
        and (document.events == () or all(getattr(document, name) is not None for name in layers))
    ]


def prepare(
    name: str, documents: Sequence[Document], extra: Sequence[Document], declared: Domain | None, seed: int
) -> Material:
    notices = []
    usable = _fully_labelled([document for document in documents if document.split != "test"])
    if left_out := sum(document.split != "test" for document in documents) - len(usable):
        notices.append(
            f"Left out {left_out} documents that are empty or lack a layer of labels that others have."
        )
    if not any(document.entities or document.triggers for document in usable):
        raise InputError(f"The corpus {name} has no labelled entity or trigger to learn from.")
    is_flat = not any(document.events for document in usable)
    if is_flat:
        notices.append("The corpus labels no events, so entities fill slots named after their types.")
        if not any(document.triggers for document in usable):
            usable = [document.model_copy(update={"triggers": None}) for document in usable]
    usable, extra = ([with_implied_events(d) if is_flat else d for d in part] for part in (usable, extra))

    def aligned(document: Document) -> Gold:
        return align(
            document if is_flat else with_repeats_labelled(document), language_of(document, LANGUAGES)
        )

    train = [aligned(document) for document in usable if document.split != "dev"]
    dev = [aligned(document) for document in usable if document.split == "dev"]
    if not dev:
        folds = assign_folds(train, _DEV_ONE_IN, seed)
        dev = [gold for gold, fold in zip(train, folds, strict=True) if fold == 1]
        train = [gold for gold, fold in zip(train, folds, strict=True) if fold != 1]
        notices.append(
            f"The corpus has no development part: {len(dev)} documents are held out (seed {seed})."
        )
    if not dev or not any(gold.mentions for gold in train):
        raise InputError(
            f"The corpus {name} is too small: it needs labelled documents to learn from and to hold out."
        )
    if nested := sum(len(gold.mentions) - len(flat_mentions(gold)) for gold in train):
        notices.append(f"{nested} mentions overlap another; the tagger learns only the other.")
    taught = [document for document in usable if document.split != "dev"] + list(extra)
    domain, remarks = complete_domain(declared, derive_domain(name, taught))
    if not (declared and declared.events):
        domain = with_link_rules(domain, taught)
    if unlinked := ", ".join(kind for kind, event in domain.events.items() if not event.same):
        remarks.append(f"With no link rule (`same`), only copies of a report are merged for {unlinked}.")
    return Material(domain, train, list(map(aligned, extra)), dev, notices + remarks)
