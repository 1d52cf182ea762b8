"""From per-token BIO scores to spans, counting only valid tag sequences.

Tag 0 is O; type t has the tags 1 + 2t (B) and 2 + 2t (I). An I tag may only follow a tag of its own type.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Span = tuple[int, int, int, float]  # first token, last token (exclusive), type, probability


def decode(logits: NDArray[np.float32], sentences: Sequence[range], floor: float) -> list[Span]:
    """Every span whose probability, over all valid sequences of its sentence, is at least `floor`."""
    scores = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -60), dtype=np.float64)
    # Sentences run side by side, longest first, so that a step's tokens are a prefix of the sentences.
    by_length = sorted(sentences, key=len, reverse=True)
    firsts = np.array([sentence.start for sentence in by_length])
    lengths = np.array([len(sentence) for sentence in by_length])
    steps, rows = np.nonzero(np.arange(lengths[0])[:, None] < lengths)
    tokens = firsts[rows] + steps
    bounds = np.searchsorted(steps, np.arange(lengths[0] + 1)).tolist()
    outside, begin, inside = scores[tokens, :1], scores[tokens, 1::2], scores[tokens, 2::2]

    # Backwards: how much an open span of each type is worth, against no open span.
    opens, extends = np.empty_like(begin), np.empty_like(begin)
    worth = np.ones((len(by_length), begin.shape[1]))
    for start, stop in zip(bounds[-2::-1], bounds[:0:-1], strict=True):
        ahead = worth[: stop - start]
        opening = begin[start:stop] * ahead
        free = outside[start:stop] + opening.sum(axis=1, keepdims=True)
        np.divide(opening, free, out=opens[start:stop])
        np.add(inside[start:stop] * ahead / free, 1, out=ahead)
        extends[start:stop] = ahead
    extends = 1 - 1 / extends  # the chance that an open span takes in this token

    # Forwards: the chance that a span begins at each token.
    within = np.zeros_like(worth)
    for start, stop in zip(bounds, bounds[1:], strict=False):  # noqa: RUF007
        going_on = within[: stop - start] * extends[start:stop]
        opens[start:stop] *= 1 - going_on.sum(axis=1, keepdims=True)
        within = going_on + opens[start:stop]

    begins, goes_on = np.empty_like(opens), np.zeros((len(logits) + 1, opens.shape[1]))
    begins[tokens], goes_on[tokens] = opens, extends
    goes_on[firsts] = 0
    spans = []
    for first, kind in np.argwhere(begins >= floor).tolist():
        reach, last = begins.item(first, kind), first + 1
        while reach >= floor:
            further = reach * goes_on.item(last, kind)
            if reach - further >= floor:
                spans.append((first, last, kind, reach - further))
            reach, last = further, last + 1
    return spans
