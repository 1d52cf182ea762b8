"""What a watch remembers of a feed, kept in the graph so that it survives restarts and backups."""

import json
from datetime import UTC, datetime

from pydantic import BaseModel

from cypher import query
from extract.documents import Article
from extract.readers.news.records import feed_source
from kg.hashing import digest
from kg.store.connection import Graph

_LONGEST_ERROR = 300


class Retry(BaseModel):
    """An entry whose link failed for a reason that may pass."""

    entry: Article
    tries: int
    at: float


class FeedState(BaseModel):
    """How far the watch of a feed has got.

    `validators` are the headers of a conditional request, and `seen` the fingerprints of the entries taken.
    """

    allow_private: bool = False
    validators: dict[str, str] = {}
    failures: int = 0
    not_before: float = 0
    seen: list[str] = []
    retries: list[Retry] = []
    last_success: datetime | None = None
    last_error: str | None = None
    last_error_at: datetime | None = None

    def record_error(self, reason: str) -> None:
        self.last_error, self.last_error_at = " ".join(reason.split())[:_LONGEST_ERROR], datetime.now(UTC)


class FeedStatus(BaseModel):
    """How a feed's polls have gone. `source` is its address without secrets, and times are in UTC.

    The last error is kept after the feed recovers. `failures` counts the polls that have failed in a row.
    """

    source: str
    last_success: datetime | None = None
    last_error: str | None = None
    last_error_at: datetime | None = None
    failures: int = 0

    @property
    def is_failing(self) -> bool:
        """Whether the last thing that happened to it was an error."""
        if self.last_error_at is None or self.last_success is None:
            return bool(self.failures or self.last_error_at)
        return self.last_error_at > self.last_success


def feed_statuses(graph: Graph) -> list[FeedStatus]:
    """Every feed that has been watched, in order of address."""
    rows = graph.read(query("stream/list_feeds"))
    return [FeedStatus.model_validate({**json.loads(row["state"]), "source": row["source"]}) for row in rows]


def load_state(graph: Graph, url: str) -> FeedState:
    rows = graph.read(query("stream/read_feed"), key=digest(feed_source(url)))
    return FeedState.model_validate_json(rows[0]["state"]) if rows else FeedState()


def save_state(graph: Graph, url: str, state: FeedState) -> None:
    source = feed_source(url)
    graph.write(query("stream/write_feed"), key=digest(source), source=source, state=state.model_dump_json())
