"""Trigger and argument scores in which a span counts if it overlaps the labelled one.

Two labellers often agree on a mention and not on its edges, as with "the hackers" and "hackers".
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

from extract.documents import Document
from extract.scoring.counts import Score

Span = tuple[int, int]
Item = tuple[Hashable, Span]
"""A span with all that must be equal for a match, such as its event's type and its role."""


def _matches(gold: Sequence[Span], predicted: Sequence[Span]) -> int:
    """The most pairs of overlapping spans, each span in one pair at most.

    The span that ends first takes, of those that it overlaps, the one that ends first. That is optimal.
    """
    sides = [sorted(side, key=lambda span: span[1], reverse=True) for side in (gold, predicted)]
    count = 0
    while all(sides):
        ours, theirs = sorted(sides, key=lambda side: side[-1][1])
        _, end = ours.pop()
        if partner := next((span for span in reversed(theirs) if span[0] < end), None):
            theirs.remove(partner)
            count += 1
    return count


def overlap_score(gold: Iterable[Item], predicted: Iterable[Item]) -> Score:
    """The score of one document. Matches are one to one, so neither a long span nor many short ones gain."""
    wanted, said = set(gold), set(predicted)
    spans = defaultdict[Hashable, tuple[list[Span], list[Span]]](lambda: ([], []))
    for side, items in enumerate((wanted, said)):
        for kind, span in items:
            spans[kind][side].append(span)
    matched = sum(_matches(*sides) for sides in spans.values())
    return Score(matched, len(said), matched, len(wanted))


def labelled_items(document: Document) -> dict[str, set[Item]]:
    """A document's triggers with their events' types, and its arguments with their roles too."""
    labels = (*(document.entities or ()), *(document.triggers or ()))
    spans, events = {label.id: (label.start, label.end) for label in labels}, document.events or ()
    return {
        "triggers": {(event.type, spans[id]) for event in events for id in event.triggers},
        "arguments": {
            ((event.type, role), spans[id])
            for event in events
            for role, ids in event.slots.items()
            for id in ids
        },
    }
