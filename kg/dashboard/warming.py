"""Doing before the first visit what would otherwise make it slow."""

import kg.events
import kg.network
from kg.dashboard.overview import read_overview
from kg.dashboard.spots import AllSpots, spots_of
from kg.events.finding import Matches
from kg.store.connection import Graph
from kg.stream.backlog import read_queue
from kg.stream.listing import list_articles, read_article


def warm_up(graph: Graph, spots: AllSpots) -> None:
    """Neo4j takes longer to plan a query than to run it, and a filter by place loads the gazetteer."""
    wanted = kg.events.EventFilter()
    for event in kg.events.list_events(graph, wanted, limit=1).events:
        kg.events.read_event(graph, event.id)
        kg.events.event_sources(graph, event.id)
    for other in kg.events.EventFilter(place="Spain"), kg.events.EventFilter(sort="changed"):
        matches = Matches.of(graph, other)
        matches.ids(1)
        read_overview(matches, spots_of(matches, spots.now()), other)
    for article in list_articles(graph, None, limit=1, offset=0)[0]:
        read_article(graph, article.key)
    read_queue(graph)
    kg.network.list_networks(graph)
