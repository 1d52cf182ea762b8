"""Turning a corpus into what training needs: a domain, a training part, a development part and folds."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from operator import not_

from extract.documents import Document, Label
from extract.domains.schema import Domain
from extract.errors import InputError
from extract.scoring.gold import Gold, align
from extract.text.lexicon import LANGUAGES
from extract.text.tokens import tokenise
from extract.training.derive import complete_domain, derive_domain, with_implied_events, with_repeats_labelled
from extract.training.languages import document_languages
from extract.training.link_rule import with_link_rules
from extract.training.nesting import plan_tiers, without_room

HELD_OUT_ONE_IN = 7
_USUAL_STORY = 8  # documents
_MOST_WIDENING = 2  # how many times longer the labels may get when they take in whole tokens


@dataclass(frozen=True)
class Material:
    """A corpus as training needs it. `extra` teaches like `train`, but is never scored.

    `unseen` is the development split of the extra corpora. No tagger learns from it, so it teaches the later
    stages what to do with wording that the tagger has never met.
    """

    domain: Domain
    train: list[Gold]
    extra: list[Gold]
    dev: list[Gold]
    notices: list[str]
    unseen: list[Gold]

    @property
    def dev_is_given(self) -> bool:
        """Whether `dev` is the corpus's own development split, from which no stage may learn."""
        return any(gold.document.split == "dev" for gold in self.dev)

    @property
    def languages(self) -> tuple[str, ...]:
        """The languages that the model will read."""
        return tuple(sorted({gold.text.lang for gold in self.train + self.extra + self.dev}))


def _story(gold: Gold) -> str:
    """Equal for the reports of one real-world event, and for copies of one text."""
    return next((e.cluster for e in gold.document.events or () if e.main and e.cluster), gold.text.raw)


def story_weights(golds: Sequence[Gold]) -> dict[Gold, float]:
    """A weight for each document, lower in a much-reported story.

    Otherwise hundreds of reports of one disaster would teach that its country's name means breaking news.
    """
    sizes = Counter(map(_story, golds))
    return {gold: min(1.0, math.sqrt(_USUAL_STORY / sizes[_story(gold)])) for gold in golds}


def assign_folds(golds: Sequence[Gold], folds: int, seed: int) -> list[int]:
    """The fold of each document. Reports of one real-world event, and copies of one text, share a fold."""
    groups = list(map(_story, golds))
    sizes = list(Counter(groups).items())
    random.Random(seed).shuffle(sizes)
    filled, fold_of = [0] * folds, {}
    for group, size in sorted(sizes, key=lambda pair: -pair[1]):
        fold_of[group] = filled.index(min(filled))
        filled[fold_of[group]] += size
    return [fold_of[group] for group in groups]


def _has_words(document: Document) -> bool:
    return bool(tokenise(document.text, "").words)


def _fully_labelled(documents: Sequence[Document]) -> list[Document]:
    """An absent layer is unlabelled, not empty, so it must not teach that there is nothing to find."""
    layers = [name for name in ("entities", "triggers", "events") if any(getattr(d, name) for d in documents)]
    return [d for d in documents if d.events == () or all(getattr(d, name) is not None for name in layers)]


def _check_words_are_parted(name: str, golds: Sequence[Gold]) -> None:
    """Refuse a corpus whose labels are mostly small parts of tokens, as in text that has no spaces."""
    labelled = sum(label.end - label.start for gold in golds for label in _labels(gold.document))
    covered = 0
    for gold in golds:
        spans = [gold.text.offsets(mention.first, mention.last) for mention in gold.mentions]
        covered += sum(end - start for start, end in spans)
    if covered > _MOST_WIDENING * labelled:
        raise InputError(
            f"The labels of the corpus {name} mostly begin or end inside words. If its language does not "
            "part words by spaces, put spaces between them. Otherwise check the labels' offsets."
        )


def _labels(document: Document) -> tuple[Label, ...]:
    return (*(document.entities or ()), *(document.triggers or ()))


def _split(golds: Sequence[Gold], seed: int, notices: list[str]) -> tuple[list[Gold], list[Gold]]:
    """The training part and the development part. A corpus without the latter gives up a seventh."""
    is_dev = [gold.document.split == "dev" for gold in golds]
    if not any(is_dev):
        is_dev = [fold == 1 for fold in assign_folds(golds, HELD_OUT_ONE_IN, seed)]
        notices.append(
            f"The corpus has no development part: {sum(is_dev)} documents are held out (seed {seed})."
        )
    return list(compress(golds, map(not_, is_dev))), list(compress(golds, is_dev))


def prepare(
    name: str, documents: Sequence[Document], extra: Sequence[Document], declared: Domain | None, seed: int
) -> Material:
    """Tokenise and split a corpus, and complete its domain. A corpus that cannot be trained on is refused."""
    notices = []
    given = [document for document in documents if document.split != "test"]
    usable, further = list(filter(_has_words, _fully_labelled(given))), list(filter(_has_words, extra))
    if left_out := len(given) + len(extra) - len(usable) - len(further):
        notices.append(
            f"Left out {left_out} documents that are empty or lack a layer of labels that others have."
        )
    if not any(map(_labels, usable)):
        raise InputError(f"The corpus {name} has no labelled entity or trigger to learn from.")
    is_flat = not any(document.events for document in usable)
    if is_flat:
        notices.append("The corpus labels no events, so entities fill slots named after their types.")
        if not any(document.triggers for document in usable):
            usable = [document.model_copy(update={"triggers": None}) for document in usable]
        usable, further = list(map(with_implied_events, usable)), list(map(with_implied_events, further))

    labelled = usable + further if is_flat else list(map(with_repeats_labelled, usable + further))
    golds = list(map(align, labelled, document_languages(labelled)))
    _check_words_are_parted(name, golds)
    train, dev = _split(golds[: len(usable)], seed, notices)
    if not dev or not any(gold.mentions for gold in train):
        raise InputError(
            f"The corpus {name} is too small: it needs labelled documents to learn from and to hold out."
        )
    if rare := without_room(train, plan_tiers(train)).total():
        notices.append(f"Left out {rare} mentions that overlap another in a way that is too rare to learn.")
    taught = [document for document in usable if document.split != "dev"] + further
    domain, remarks = complete_domain(declared, derive_domain(name, taught))
    if not (declared and declared.events):
        domain = with_link_rules(domain, taught)
    if unlinked := ", ".join(kind for kind, event in domain.events.items() if not event.same):
        remarks.append(f"With no link rule (`same`), only copies of a report are merged for {unlinked}.")
    seen = [gold for gold in golds[len(usable) :] if gold.document.split != "dev"]
    unseen = [gold for gold in golds[len(usable) :] if gold.document.split == "dev"]
    material = Material(domain, train, seen, dev, notices + remarks, unseen)
    if unlisted := ", ".join(lang for lang in material.languages if lang not in LANGUAGES):
        material.notices.append(
            f"There are no word lists for {unlisted}, so values in such text will be null."
        )
    return material
