"""All the events that pass a filter, at a glance."""

from dataclasses import dataclass, replace

from cypher import query
from kg.dashboard.maps import Map, Spot, lay_out
from kg.dashboard.timeline import MAX_BARS, Timeline, timeline
from kg.events import EventFilter
from kg.events.storing import event_of, is_whole
from kg.store.connection import Graph


@dataclass(frozen=True)
class Overview:
    """How many events match, with a map and a timeline if any has a position or a date."""

    total: int
    map: Map | None
    timeline: Timeline | None


def _with_lone_events(graph: Graph, drawn: Map) -> Map:
    ids = [marker.spots[0].event_id for marker in drawn.markers if marker.types.total() == 1]
    rows = graph.read(query("events/with_ids") + query("events/list"), ids=ids)
    return replace(drawn, alone={event.id: event for event in map(event_of, filter(is_whole, rows))})


def read_overview(graph: Graph, wanted: EventFilter) -> Overview:
    matching, parameters = query("events/matching"), wanted.parameters()
    # One query for both would hold the events in a list, whose size Neo4j charges to each sorted row.
    units = graph.read(matching + query("dashboard/timeline"), **parameters, periods=MAX_BARS)
    [row] = graph.read(matching + query("dashboard/spots"), **parameters)
    spots = [Spot(*spot) for spot in row["spots"]]
    placed = (spot for spot in spots if None not in (spot.latitude, spot.longitude, spot.type))
    # The map of one mark's area may come closer, to part its events.
    drawn = lay_out(placed, least_degrees=2 if wanted.area else 12)
    within = wanted.period or (wanted.since if wanted.since == wanted.until else None)
    total = sum(spot.events for spot in spots)
    return Overview(total, drawn and _with_lone_events(graph, drawn), timeline(units, within))
