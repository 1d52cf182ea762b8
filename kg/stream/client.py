"""The call by which Python programs enqueue articles."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from extract.documents import Article
from extract.errors import InputError
from extract.readers.news import ReadOptions
from extract.readers.news.records import to_article
from kg.services.broker import broker_url
from kg.store.connection import connect
from kg.stream.intake import enqueue_all
from kg.stream.signals import Signals


def _checked(records: Iterable[Mapping[str, Any] | Article], source: str | None) -> Iterator[Article]:
    for position, record in enumerate(records):
        try:
            yield to_article(dict(record), ReadOptions(source=source))
        except InputError as error:
            raise InputError(
                f"Article {position} was refused, and those before it accepted: {error}"
            ) from None


def submit(records: Iterable[Mapping[str, Any] | Article], source: str | None = None) -> list[str]:
    """Store articles, queue them for the workers, and return their keys. Calling it again changes nothing."""
    with Signals(broker_url()) as signals, connect() as graph:
        return [
            key for receipts in enqueue_all(graph, signals, _checked(records, source)) for key, _ in receipts
        ]
