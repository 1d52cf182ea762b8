"""Accepting articles: first into Neo4j, then a signal to the workers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from extract.documents import Article
from kg.store.connection import Graph, Unavailable
from kg.stream.articles import Receipt, store_articles
from kg.stream.batches import article_batches
from kg.stream.signals import Signals
from kg.stream.stories import Arrival

_WORDS: dict[Arrival, str] = {
    "new": "new",
    "revised": "corrected",
    "unchanged": "already stored",
    "late": "older than the stored text",
    "deleted": "deleted earlier",
}


@dataclass
class Accepted:
    """What has been stored so far."""

    keys: dict[str, None] = field(default_factory=dict)
    arrivals: Counter[Arrival] = field(default_factory=Counter)

    def add(self, receipts: Iterable[Receipt]) -> None:
        for key, arrival in receipts:
            self.keys[key] = None
            self.arrivals[arrival] += 1

    def __str__(self) -> str:
        counts = ", ".join(
            f"{self.arrivals[kind]:,} {word}" for kind, word in _WORDS.items() if self.arrivals[kind]
        )
        return f"Accepted {self.arrivals.total():,} article(s){': ' if counts else ''}{counts}."


def enqueue(
    graph: Graph, signals: Signals, articles: Sequence[Article], *, revive: bool = True
) -> list[Receipt]:
    """Once this returns, the articles will be worked on, whatever becomes of Redis."""
    receipts = store_articles(graph, articles, revive=revive)
    with suppress(Unavailable):
        signals.send([key for key, arrival in receipts if arrival in ("new", "revised")])
    return receipts


def enqueue_all(graph: Graph, signals: Signals, articles: Iterable[Article]) -> Iterator[list[Receipt]]:
    return (enqueue(graph, signals, batch) for batch in article_batches(articles) if batch)
