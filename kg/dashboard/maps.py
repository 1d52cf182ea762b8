"""Laying events out on the world map, so that no mark hides another."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from kg.dashboard.projection import UNITS_PER_DEGREE, WORLD_WIDTH, project, units
from kg.events import Event

_ASPECT = 1.7
_MARGIN = 1.2
_ATLANTIC = -30 * UNITS_PER_DEGREE
# A mark's diameter, as a share of a cell of the grid.
_MARK = 0.86

Cell = tuple[int, int]


class Spot(NamedTuple):
    """The events of one type at one position. `event_id` is that of one of them."""

    latitude: float
    longitude: float
    radius_km: float | None
    type: str
    events: int
    event_id: str


@dataclass(frozen=True)
class Marker:
    """The spots in one cell of a grid. It is drawn `nudge` away from their middle, to clear its neighbours.

    Lengths are in map units. `radius` says how vague the position is, if all the spots share one.
    """

    spots: list[Spot]
    x: float
    y: float
    radius: float
    nudge: tuple[float, float] = (0, 0)

    @property
    def drawn_at(self) -> tuple[float, float]:
        return self.x + self.nudge[0], self.y + self.nudge[1]

    @property
    def types(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for spot in self.spots:
            counts[spot.type] += spot.events
        return counts

    @property
    def area(self) -> str:
        """The filter that keeps just these events: their bounding box lies within the cell."""
        latitudes, longitudes = [s.latitude for s in self.spots], [s.longitude for s in self.spots]
        return f"{min(latitudes)},{min(longitudes)},{max(latitudes)},{max(longitudes)}"


@dataclass(frozen=True)
class Map:
    """Markers, their diameter, the SVG viewBox that holds them, and by id the events that stand alone."""

    view: tuple[float, float, float, float]
    diameter: float
    markers: list[Marker]
    alone: dict[str, Event]

    @property
    def types(self) -> Counter[str]:
        return sum((marker.types for marker in self.markers), Counter())


def _west_edge(xs: Sequence[float]) -> float:
    """Cut the world in the Atlantic if that brings the places together, as it does Fiji and Tonga."""
    moved = [x + WORLD_WIDTH if x < _ATLANTIC else x for x in xs]
    return _ATLANTIC if max(moved) - min(moved) < 0.6 * (max(xs) - min(xs)) else -WORLD_WIDTH


def _view(markers: Sequence[Marker], least_degrees: float) -> tuple[float, float, float, float]:
    west, east = min(m.x - m.radius for m in markers), max(m.x + m.radius for m in markers)
    north, south = min(m.y - m.radius for m in markers), max(m.y + m.radius for m in markers)
    wide = min(_MARGIN * (east - west), 1.05 * WORLD_WIDTH)
    height = max(wide / _ASPECT, _MARGIN * (south - north), least_degrees * UNITS_PER_DEGREE)
    return (west + east - _ASPECT * height) / 2, (north + south - height) / 2, _ASPECT * height, height


def _joined(markers: Sequence[Marker]) -> Marker:
    x, y = (sum(side) / len(markers) for side in zip(*((m.x, m.y) for m in markers), strict=True))
    is_one_position = len({(m.x, m.y) for m in markers}) == 1
    radius = max(m.radius for m in markers) if is_one_position else 0
    return Marker([spot for marker in markers for spot in marker.spots], x, y, radius)


def _parted(markers: dict[Cell, Marker], side: float) -> list[Marker]:
    """Where two markers touch, both move just far enough to lie wholly within their own cells."""
    slack = side * (1 - _MARK) / 2

    def inwards(at: float, number: int) -> float:
        middle = (number + 0.5) * side
        return min(max(at, middle - slack), middle + slack) - at

    def touches(cell: Cell) -> bool:
        around = ((cell[0] + x, cell[1] + y) for x, y in product((-1, 0, 1), repeat=2) if x or y)
        others = (markers[other] for other in around if other in markers)
        return any(math.dist(markers[cell].drawn_at, other.drawn_at) < _MARK * side for other in others)

    free = set(markers)
    while crowded := set(filter(touches, free)):
        for cell in crowded:
            marker = markers[cell]
            markers[cell] = replace(marker, nudge=(inwards(marker.x, cell[0]), inwards(marker.y, cell[1])))
        free -= crowded
    return [markers[cell] for cell in sorted(markers)]


def lay_out(spots: Iterable[Spot], columns: int = 28, least_degrees: float = 12) -> Map | None:
    """A map about `columns` marks wide and at least `least_degrees` high, or None if there is no spot."""
    singles = [
        Marker([spot], *project(spot.latitude, spot.longitude), units(spot.radius_km or 0, spot.latitude))
        for spot in spots
    ]
    if not singles:
        return None
    edge = _west_edge([one.x for one in singles])
    # Longitude 180 stays just west of the date line, and the grid has a line there, so no cell spans it.
    singles = [
        replace(one, x=one.x + WORLD_WIDTH + 1e-6 if one.x < edge else min(one.x, WORLD_WIDTH / 2 - 1e-6))
        for one in singles
    ]
    view = _view(singles, least_degrees)
    side = WORLD_WIDTH / 2 / math.ceil(WORLD_WIDTH / 2 / (view[2] / columns))
    cells: defaultdict[Cell, list[Marker]] = defaultdict(list)
    for one in singles:
        cells[math.floor(one.x / side), math.floor(one.y / side)].append(one)
    return Map(view, _MARK * side, _parted({cell: _joined(some) for cell, some in cells.items()}, side), {})


def map_of(event: Event) -> Map | None:
    if not (place := event.place) or place.latitude is None or place.longitude is None:
        return None
    drawn = lay_out([Spot(place.latitude, place.longitude, place.radius_km, event.type, 1, event.id)], 18)
    return drawn and replace(drawn, alone={event.id: event})
