"""Laying events out on the world map, so that no mark hides another."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from kg.dashboard.projection import UNITS_PER_DEGREE, WORLD_WIDTH, Numbers, project, units
from kg.dashboard.spots import Spots
from kg.events import Event

_ASPECT = 1.7
_MARGIN = 1.2
_ATLANTIC = -30 * UNITS_PER_DEGREE
# A mark's diameter, as a share of a cell of the grid.
_MARK = 0.86

Cell = tuple[int, int]


@dataclass(frozen=True)
class Marker:
    """The events in one cell of a grid. It is drawn `nudge` away from their middle, to clear its neighbours.

    `area` is the filter that keeps just these events: their bounding box lies within the cell. `event_id` is
    that of one of them. Lengths are in map units. `radius` says how vague the position is, if all share one.
    """

    types: Counter[str]
    area: str
    event_id: str
    x: float
    y: float
    radius: float
    nudge: tuple[float, float] = (0, 0)

    @property
    def drawn_at(self) -> tuple[float, float]:
        return self.x + self.nudge[0], self.y + self.nudge[1]


@dataclass(frozen=True)
class Map:
    """Markers, their diameter, the SVG viewBox that holds them, and by id the events that stand alone."""

    view: tuple[float, float, float, float]
    diameter: float
    markers: list[Marker]
    alone: dict[str, Event]

    @cached_property
    def types(self) -> Counter[str]:
        return sum((marker.types for marker in self.markers), Counter())


def _west_edge(xs: Numbers) -> float:
    """Cut the world in the Atlantic if that brings the places together, as it does Fiji and Tonga."""
    moved = np.where(xs < _ATLANTIC, xs + WORLD_WIDTH, xs)
    return _ATLANTIC if np.ptp(moved) < 0.6 * np.ptp(xs) else -WORLD_WIDTH


def _view(
    xs: Numbers, ys: Numbers, radii: Numbers, least_degrees: float
) -> tuple[float, float, float, float]:
    west, east = float((xs - radii).min()), float((xs + radii).max())
    north, south = float((ys - radii).min()), float((ys + radii).max())
    wide = min(_MARGIN * (east - west), 1.05 * WORLD_WIDTH)
    height = max(wide / _ASPECT, _MARGIN * (south - north), least_degrees * UNITS_PER_DEGREE)
    return (west + east - _ASPECT * height) / 2, (north + south - height) / 2, _ASPECT * height, height


def _markers(
    spots: Spots, xs: Numbers, ys: Numbers, radii: Numbers, side: float
) -> Iterator[tuple[Cell, Marker]]:
    """One for each cell that has events. They are sorted by cell, so that each cell's are one slice."""
    across, down = np.floor(xs / side).astype(int), np.floor(ys / side).astype(int)
    cells = (across - across.min()) * (np.ptp(down) + 1) + down - down.min()
    order = cells.astype(np.min_scalar_type(cells.max())).argsort(kind="stable")  # small types sort faster
    starts = np.flatnonzero(np.diff(cells[order], prepend=-1))
    sizes, names = np.diff(starts, append=len(order)), spots.names.strings
    types, positions = (
        spots.rows["type"][order],
        [spots.rows[name][order] for name in ("latitude", "longitude")],
    )
    edges = (edge.reduceat(some, starts).tolist() for edge in (np.minimum, np.maximum) for some in positions)
    middles = ((np.add.reduceat(some[order], starts) / sizes).tolist() for some in (xs, ys))
    widest = np.maximum.reduceat(radii[order], starts).tolist()
    for start, size, x, y, radius, *area in zip(starts, sizes, *middles, widest, *edges, strict=True):
        first, counts = (
            order[start],
            zip(*np.unique(types[start : start + size], return_counts=True), strict=True),
        )
        marker = Marker(
            Counter(dict(sorted((names[number], int(count)) for number, count in counts))),
            ",".join(map(str, area)),
            names[spots.rows["id"][first]],
            x,
            y,
            radius if area[:2] == area[2:] else 0,
        )
        yield (int(across[first]), int(down[first])), marker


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


def lay_out(spots: Spots, columns: int = 28, least_degrees: float = 12) -> Map | None:
    """About `columns` marks wide and at least `least_degrees` high. None if no event has a position."""
    if not (spots := spots.where(np.isfinite(spots.rows["latitude"] + spots.rows["longitude"]))):
        return None
    xs, ys = project(spots.rows["latitude"], spots.rows["longitude"])
    radii = units(np.fmax(spots.rows["radius_km"], 0), spots.rows["latitude"])
    # Longitude 180 stays just west of the date line, and the grid has a line there, so no cell spans it.
    xs = np.where(xs < _west_edge(xs), xs + WORLD_WIDTH + 1e-6, np.minimum(xs, WORLD_WIDTH / 2 - 1e-6))
    view = _view(xs, ys, radii, least_degrees)
    side = WORLD_WIDTH / 2 / math.ceil(WORLD_WIDTH / 2 / (view[2] / columns))
    return Map(view, _MARK * side, _parted(dict(_markers(spots, xs, ys, radii, side)), side), {})


def map_of(event: Event) -> Map | None:
    if not (place := event.place):
        return None
    spot = (0, event.id, event.type, "", True, place.latitude, place.longitude, place.radius_km)
    drawn = lay_out(Spots.of([spot]), 18)
    return drawn and replace(drawn, alone={event.id: event})
