"""What a watch remembers of a feed, kept in the graph so that it survives restarts and backups."""

from pydantic import BaseModel

from cypher import query
from extract.documents import Article
from extract.readers.news.feeds import feed_source
from kg.hashing import digest
from kg.store.connection import Graph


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


def load_state(graph: Graph, url: str) -> FeedState:
    rows = graph.read(query("stream/read_feed"), key=digest(feed_source(url)))
    return FeedState.model_validate_json(rows[0]["state"]) if rows else FeedState()


def save_state(graph: Graph, url: str, state: FeedState) -> None:
    source = feed_source(url)
    graph.write(query("stream/write_feed"), key=digest(source), source=source, state=state.model_dump_json())
