"""All the events that pass a filter, at a glance."""

from dataclasses import dataclass, replace

from kg.dashboard.maps import Map, lay_out
from kg.dashboard.spots import Spots
from kg.dashboard.timeline import Timeline, timeline
from kg.events import Event, EventFilter
from kg.events.finding import Matches
from kg.events.listing import read_events


@dataclass(frozen=True)
class Overview:
    """A map and a timeline of the events that match, if any has a position or a date."""

    map: Map | None
    timeline: Timeline | None


def _with_lone_events(matches: Matches, drawn: Map) -> Map:
    ids = [marker.event_id for marker in drawn.markers if marker.types.total() == 1]
    return replace(drawn, alone={event.id: event for event in read_events(matches, ids)})


def read_page(matches: Matches, spots: Spots, limit: int, offset: int) -> list[Event]:
    """One page of the matches, of which `spots` are the spots."""
    rest, offset = matches.skipping_days(offset, spots.counts("day"))
    return read_events(matches, rest.ids(limit, offset))


def read_overview(matches: Matches, spots: Spots, wanted: EventFilter) -> Overview:
    # The map of one mark's area may come closer, to part its events.
    drawn = lay_out(spots, least_degrees=2 if wanted.area else 12)
    within = wanted.period or (wanted.since if wanted.since == wanted.until else None)
    return Overview(drawn and _with_lone_events(matches, drawn), timeline(spots.counts("day"), within))


def type_counts(every: Spots, *, all: bool = False) -> dict[str, int]:
    """How many current events there are of each type or, with `all`, how many of any kind."""
    return dict(sorted(every.shown(all=all).counts("type").items()))
