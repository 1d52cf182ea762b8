"""The JSON API. The pages call these same functions."""

from dataclasses import dataclass

from fastapi import APIRouter

import kg.events
import kg.network
import kg.search
from extract.training.matrix import MatrixKind
from kg.dashboard.networks import Matrix, read_matrix
from kg.dashboard.overview import read_page, type_counts
from kg.dashboard.parameters import (
    ArticlesIn,
    Connected,
    CountsIn,
    EventsIn,
    InMemory,
    Listing,
    MetaPathsIn,
    NetworkIn,
    NotFound,
    PagingIn,
    RelatedIn,
    SearchIn,
    listing,
    page_of,
)
from kg.dashboard.records import Record, read_records
from kg.dashboard.spots import spots_of
from kg.dashboard.timeline import by_period
from kg.events import Event, EventDetail, Source
from kg.events.finding import FEW, Matches
from kg.events.listing import check_slots
from kg.feeds.state import FeedStatus, feed_statuses
from kg.network import MetaPath, Network
from kg.network.metapaths import STORED_META_PATHS
from kg.related import Related, find_related
from kg.store.connection import Graph
from kg.stream.backlog import Queue, read_queue
from kg.stream.listing import ListedArticle, StoredArticle, list_articles, read_article

router = APIRouter(prefix="/api")


@dataclass(frozen=True)
class Count:
    """How many events there are of one type, or in one period."""

    name: str
    events: int


@router.get("/events")
def events(graph: Connected, spots: InMemory, asked: EventsIn) -> Listing[Event]:
    """Events with their fused values, the latest first unless they are sorted."""
    wanted = asked.events()
    if asked.offset < FEW:  # An early page needs only a count, which is quicker than finding every match.
        page = kg.events.list_events(graph, wanted, limit=asked.limit, offset=asked.offset)
        return listing(page.events, page.total, asked)
    check_slots(graph, wanted)
    matches = Matches.of(graph, wanted)
    matching = spots_of(matches, spots.now())
    return listing(read_page(matches, matching, asked.limit, asked.offset), len(matching), asked)


@router.get("/events/{id}")
def event(graph: Connected, id: str) -> EventDetail:
    """An event, with the evidence for each value. An id that was merged away gives the merged event."""
    if (detail := kg.events.read_event(graph, id)) is None:
        raise NotFound(
            f"No event has the id {id!r}. It may be mistyped, or its articles may have been deleted."
        )
    return detail


@router.get("/events/{id}/sources")
def sources(graph: Connected, id: str, paging: PagingIn) -> Listing[Source]:
    """The articles that report an event, the earliest first."""
    return sources_of(graph, event(graph, id).event, paging)


def sources_of(graph: Graph, event: Event, paging: PagingIn) -> Listing[Source]:
    found = kg.events.event_sources(graph, event.id, limit=paging.limit, offset=paging.offset)
    return listing(found, event.articles, paging)


@router.get("/events/{id}/records")
def records(graph: Connected, id: str, paging: PagingIn) -> Listing[Record]:
    """The catalogues' records of an event, each with its own values."""
    return page_of(read_records(graph, event(graph, id).event), paging)


@router.get("/search")
def search(graph: Connected, asked: SearchIn) -> kg.search.Found:
    """The events and the articles that have all the words, the best first."""
    return kg.search.search(graph, asked.q, limit=asked.limit, offset=asked.offset, all=asked.all)


@router.get("/related")
def related(graph: Connected, asked: RelatedIn) -> Related:
    """The events and actors connected to an event or a name, each with its paths and their sentences."""
    return find_related(graph, asked.to, top=asked.top)


@router.get("/event-types")
def event_types(spots: InMemory, paging: PagingIn) -> Listing[Count]:
    """How many current events there are of each type."""
    return page_of([Count(*pair) for pair in type_counts(spots.now()).items()], paging)


@router.get("/timeline")
def timeline(graph: Connected, spots: InMemory, asked: CountsIn) -> Listing[Count]:
    """How many events match in each day, month or year that has any, the latest first."""
    check_slots(graph, wanted := asked.events())
    days = spots_of(Matches.of(graph, wanted), spots.now()).counts("day")
    counts = sorted(by_period(days, asked.by).items(), reverse=True)
    return page_of([Count(*pair) for pair in counts], asked)


@router.get("/articles")
def articles(graph: Connected, asked: ArticlesIn) -> Listing[ListedArticle]:
    """Articles without their text, the last received first."""
    return listing(*list_articles(graph, asked.status, asked.limit, asked.offset), asked)


@router.get("/articles/{key}")
def article(graph: Connected, key: str) -> StoredArticle:
    """An article with its text, segments and templates."""
    if (found := read_article(graph, key)) is None:
        raise NotFound(f"No article has the key {key!r}. It may have been deleted.")
    return found


@router.get("/queue")
def queue(graph: Connected) -> Queue:
    """Articles by status, the rate, the longest wait, and each domain's open jobs and workers."""
    return read_queue(graph)


@router.get("/feeds")
def feeds(graph: Connected, paging: PagingIn) -> Listing[FeedStatus]:
    """Each feed's last success and last error, the failing ones first."""
    return page_of(sorted(feed_statuses(graph), key=lambda feed: not feed.is_failing), paging)


@router.get("/networks")
def networks(graph: Connected, paging: PagingIn) -> Listing[Network]:
    """The entity-trigger networks, by name."""
    return page_of(kg.network.list_networks(graph), paging)


def network_named(graph: Graph, name: str | None) -> Network:
    for network in kg.network.list_networks(graph):
        if name in (None, network.name):
            return network
    missing = "There is no network" if name is None else f"There is no network named {name!r}"
    raise NotFound(f"{missing}. Build one with `kg build-hin --from-graph`, or from a corpus.")


@router.get("/matrices/{kind}")
def matrix(graph: Connected, kind: MatrixKind, asked: NetworkIn) -> Matrix:
    """An entity-type by trigger-type matrix, not normalised, as `kg export-matrix` gives it."""
    return read_matrix(graph, network_named(graph, asked.network), kind, asked.length)


@router.get("/metapaths")
def metapaths(graph: Connected, asked: MetaPathsIn) -> Listing[MetaPath]:
    """The 100 most frequent meta-paths of a length."""
    network = network_named(graph, asked.network)
    top = kg.network.meta_paths(graph, network.name, asked.length, STORED_META_PATHS) if network.edges else []
    return page_of(top, asked)
