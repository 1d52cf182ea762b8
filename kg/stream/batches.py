"""Cutting streams into batches."""

import queue
import threading
import time
from collections.abc import Iterable, Iterator

from extract.documents import Article

ARTICLES_A_BATCH = 256
_CHARACTERS = 4_000_000
_LINGER_SECONDS = 0.5


def article_batches(
    articles: Iterable[Article], size: int = ARTICLES_A_BATCH, linger: float = _LINGER_SECONDS
) -> Iterator[list[Article]]:
    """Batches for one transaction. A slow producer, such as a pipe, does not hold back what it has sent.

    A batch waits `linger` seconds to fill. If it does not, an empty one follows, to say that input is slow.
    """
    waiting: queue.Queue[Article | Exception | None] = queue.Queue(size)

    def produce() -> None:
        try:
            for article in articles:
                waiting.put(article)
            waiting.put(None)
        except Exception as error:
            waiting.put(error)

    threading.Thread(target=produce, daemon=True).start()
    batch: list[Article] = []
    characters = 0
    deadline: float | None = None
    while True:
        try:
            arrived = waiting.get(timeout=deadline and max(0, deadline - time.monotonic()))
        except queue.Empty:
            if batch:
                yield batch
            yield []
            batch, characters, deadline = [], 0, None
            continue
        if not isinstance(arrived, Article):
            break
        if not batch:
            deadline = time.monotonic() + linger
        batch.append(arrived)
        characters += len(arrived.text)
        if len(batch) == size or characters > _CHARACTERS:
            yield batch
            batch, characters, deadline = [], 0, time.monotonic() + linger
    if batch:
        yield batch
    if arrived is not None:
        raise arrived
