"""Putting counts and probabilities on scales that a classifier can use."""

from bisect import bisect_left
from collections.abc import Iterable

import numpy as np

from extract.pipeline.classifiers import Floats

_BOUNDS = (1, 2, 3, 4, 6, 9, 13, 20, 35, 100, 400)


def bucket(count: float) -> int:
    """A count rounded up to one of a few sizes, for use in a word feature."""
    return _BOUNDS[min(bisect_left(_BOUNDS, count), len(_BOUNDS) - 1)] if count > 0 else 0


def column(values: Iterable[float]) -> Floats:
    """Numbers or truth values as a measure."""
    return np.fromiter(values, np.float64)


def log_odds(probabilities: Floats) -> Floats:
    """Log-odds that stay finite at 0 and at 1."""
    return np.log((probabilities + 0.003) / (1.003 - probabilities))
