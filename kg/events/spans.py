"""Joining the spans of days that a query asks for, so that it passes no stored node twice."""

from collections.abc import Iterable
from typing import TypeVar

K = TypeVar("K", str, float)


def joined_spans(spans: Iterable[tuple[K, float, float]]) -> list[tuple[K, float, float]]:
    """Each span is a key, a first day and a last. Those that have one key and overlap become one."""
    joined: list[tuple[K, float, float]] = []
    for key, first, last in sorted(spans):
        if joined and joined[-1][0] == key and first <= joined[-1][2]:
            joined[-1] = key, joined[-1][1], max(last, joined[-1][2])
        else:
            joined.append((key, first, last))
    return joined
