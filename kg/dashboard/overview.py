"""All the events that pass a filter, at a glance."""

from dataclasses import dataclass, replace

from kg.dashboard.maps import Map, lay_out
from kg.dashboard.spots import Spots, spots_of
from kg.dashboard.timeline import Timeline, timeline
from kg.events import EventFilter
from kg.events.finding import Matches
from kg.events.listing import read_events


@dataclass(frozen=True)
class Overview:
    """How many events match, with a map and a timeline if any has a position or a date."""

    total: int
    map: Map | None
    timeline: Timeline | None


def _with_lone_events(matches: Matches, drawn: Map) -> Map:
    ids = [marker.event_id for marker in drawn.markers if marker.types.total() == 1]
    return replace(drawn, alone={event.id: event for event in read_events(matches, ids)})


def read_overview(matches: Matches, wanted: EventFilter, every: Spots) -> Overview:
    spots = spots_of(matches, every)
    # The map of one mark's area may come closer, to part its events.
    drawn = lay_out(spots, least_degrees=2 if wanted.area else 12)
    within = wanted.period or (wanted.since if wanted.since == wanted.until else None)
    return Overview(
        len(spots), drawn and _with_lone_events(matches, drawn), timeline(spots.counts("day"), within)
    )


def type_counts(every: Spots, *, all: bool = False) -> dict[str, int]:
    """How many current events there are of each type or, with `all`, how many of any kind."""
    return dict(sorted((every if all else every.where(every.rows["listed"])).counts("type").items()))
