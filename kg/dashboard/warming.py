"""Doing before the first visit what would otherwise make it slow."""

import kg.events
import kg.network
from kg.dashboard.overview import read_overview
from kg.store.connection import Graph
from kg.stream.backlog import read_queue
from kg.stream.listing import list_articles, read_article


def warm_up(graph: Graph) -> None:
    """Neo4j takes longer to plan a query than to run it, and a filter by place loads the gazetteer."""
    wanted = kg.events.EventFilter()
    for event in kg.events.list_events(graph, wanted, limit=1).events:
        kg.events.read_event(graph, event.id)
        kg.events.event_sources(graph, event.id)
    kg.events.event_types(graph)
    read_overview(graph, kg.events.EventFilter(place="Spain"))
    for article in list_articles(graph, None, limit=1, offset=0)[0]:
        read_article(graph, article.key)
    read_queue(graph)
    kg.network.list_networks(graph)
