"""CEAF-REE over whole templates, as GTT (Du, Rush and Cardie, 2021) scores MUC-4.

Templates of a document are aligned one to one for the best F1. The event type counts as a slot. A predicted
entity is right if all of its mentions belong to one gold entity, and several may match the same one.
"""

import heapq
import re
import string
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extract.documents import Document, Event, Label
from extract.scoring.counts import Score
from extract.templates import Extraction, Template

EVENT_TYPE = "(event type)"
ALL = "(all)"

# The search for an alignment is exhaustive up to this many partial ones, and keeps the best beyond it.
_ALIGNMENTS_KEPT = 2000
_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLES = re.compile(r"\b(?:a|an|the)\b")


class _Filled(NamedTuple):
    """A template as text: each role has entities, and each entity has mentions."""

    type: str
    slots: tuple[tuple[str, tuple[tuple[str, ...], ...]], ...]


def _gold(event: Event, labels: dict[str, Label], text: str) -> _Filled:
    def entities(ids: Sequence[str]) -> tuple[tuple[str, ...], ...]:
        mentions = defaultdict[object, list[str]](list)
        for label in map(labels.__getitem__, ids):
            mentions[label.coref or (label.id,)].append(text[label.start : label.end])
        return tuple(map(tuple, mentions.values()))

    return _Filled(event.type, tuple((role, entities(ids)) for role, ids in sorted(event.slots.items())))


def _predicted(template: Template) -> _Filled:
    slots = tuple(
        (role, tuple((filler.text, *(one.text for one in filler.mentions)) for filler in fillers))
        for role, fillers in template.slots.items()
    )
    return _Filled(template.type, slots)


def _normalised(mentions: Sequence[str]) -> set[str]:
    return {" ".join(_ARTICLES.sub(" ", text.lower().translate(_PUNCTUATION)).split()) for text in mentions}


def _matches(gold: _Filled, predicted: _Filled) -> Iterator[tuple[str, Score]]:
    yield EVENT_TYPE, Score(correct=1, found=1)
    gold_slots = dict(gold.slots)
    for role, entities in predicted.slots:
        given, wanted = list(map(_normalised, entities)), list(map(_normalised, gold_slots.get(role, ())))
        correct = sum(any(entity <= other for other in wanted) for entity in given)
        found = sum(any(entity <= other for entity in given) for other in wanted)
        yield role, Score(correct=correct, found=found)


def _sizes(gold: Sequence[_Filled], predicted: Sequence[_Filled]) -> Iterator[tuple[str, Score]]:
    yield EVENT_TYPE, Score(predicted=len(predicted), gold=len(gold))
    yield from ((role, Score(gold=len(entities))) for one in gold for role, entities in one.slots)
    yield from ((role, Score(predicted=len(entities))) for one in predicted for role, entities in one.slots)


def _best_alignment(gold: Sequence[_Filled], predicted: Sequence[_Filled]) -> tuple[tuple[int, int], ...]:
    """F1 is not a sum over pairs, so this is a search and not an assignment problem."""
    # (gold templates taken, as bits; correct; found) -> pairs of (gold, predicted)
    partial: dict[tuple[int, int, int], tuple[tuple[int, int], ...]] = {(0, 0, 0): ()}
    for at, template in enumerate(predicted):
        gains = {
            index: sum((score for _, score in _matches(other, template)), Score())
            for index, other in enumerate(gold)
            if template.type == other.type or template.type in other.type.split(" / ")
        }
        longer: dict[tuple[int, int, int], tuple[tuple[int, int], ...]] = {}
        for (taken, correct, found), pairs in partial.items():
            # Ties go to the first alignment in this order, in which a wrong type stands for no match.
            for index in (index for index in range(len(gold) + 1) if not taken >> index & 1):
                if (gain := gains.get(index)) is None:
                    longer.setdefault((taken, correct, found), pairs)
                else:
                    state = taken | 1 << index, correct + gain.correct, found + gain.found
                    longer.setdefault(state, (*pairs, (index, at)))
        partial = longer
        if len(partial) > _ALIGNMENTS_KEPT:
            partial = dict(
                heapq.nlargest(_ALIGNMENTS_KEPT, longer.items(), key=lambda item: sum(item[0][1:]))
            )
    size = sum((score for _, score in _sizes(gold, predicted)), Score())
    return partial[max(partial, key=lambda state: (size + Score(correct=state[1], found=state[2])).f1)]


def ceaf_ree(documents: Sequence[Document], extractions: Sequence[Extraction]) -> dict[str, Score]:
    """Scores for `EVENT_TYPE`, each role and `ALL`. A gold template that repeats another counts once."""
    scores = defaultdict[str, Score](Score)
    for document, extraction in zip(documents, extractions, strict=True):
        if document.events is None:
            continue
        labels = {label.id: label for label in (*(document.entities or ()), *(document.triggers or ()))}
        gold = list(dict.fromkeys(_gold(event, labels, document.text) for event in document.events))
        predicted = [_predicted(template) for template in extraction.events]
        matches = (
            match for g, p in _best_alignment(gold, predicted) for match in _matches(gold[g], predicted[p])
        )
        for name, score in (*_sizes(gold, predicted), *matches):
            scores[name] += score
    return {**dict(sorted(scores.items())), ALL: sum(scores.values(), Score())}
