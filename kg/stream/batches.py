"""Cutting streams into batches."""

import queue
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from extract.documents import Article

T = TypeVar("T")
_ARTICLES = 128
_CHARACTERS = 4_000_000
_LINGER_SECONDS = 0.5


def chunks(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def article_batches(articles: Iterable[Article]) -> Iterator[list[Article]]:
    """Batches for one transaction. A slow producer, such as a pipe, does not hold back what it has sent."""
    waiting: queue.Queue[Article | Exception | None] = queue.Queue(_ARTICLES)

    def produce() -> None:
        try:
            for article in articles:
                waiting.put(article)
            waiting.put(None)
        except Exception as error:
            waiting.put(error)

    threading.Thread(target=produce, daemon=True).start()
    batch: list[Article] = []
    deadline = 0.0
    while True:
        try:
            arrived = waiting.get(timeout=max(0, deadline - time.monotonic()) if batch else None)
        except queue.Empty:
            yield batch
            batch = []
            continue
        if not isinstance(arrived, Article):
            break
        if not batch:
            deadline = time.monotonic() + _LINGER_SECONDS
        batch.append(arrived)
        if len(batch) == _ARTICLES or sum(len(article.text) for article in batch) > _CHARACTERS:
            yield batch
            batch = []
    if batch:
        yield batch
    if arrived is not None:
        raise arrived
