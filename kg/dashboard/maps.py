"""Laying places out on the world map."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from kg.dashboard.projection import UNITS_PER_DEGREE, WORLD_WIDTH, project, units
from kg.events import Place

T = TypeVar("T")
_LEAST_HEIGHT = 12 * UNITS_PER_DEGREE
_MARGIN = 1.2
_ATLANTIC = -30 * UNITS_PER_DEGREE


@dataclass(frozen=True)
class Marker(Generic[T]):
    """All that stands at one position with one precision. `radius` is in map units."""

    place: Place
    x: float
    y: float
    radius: float
    things: list[T]


@dataclass(frozen=True)
class Map(Generic[T]):
    """Markers, the vaguest first so that they are drawn underneath, and the SVG viewBox that holds them."""

    view: tuple[float, float, float, float]
    markers: list[Marker[T]]


def _west_edge(xs: list[float]) -> float:
    """Cut the world in the Atlantic if that brings the places together, as it does Fiji and Tonga."""
    moved = [x + WORLD_WIDTH if x < _ATLANTIC else x for x in xs]
    return _ATLANTIC if max(moved) - min(moved) < 0.6 * (max(xs) - min(xs)) else -WORLD_WIDTH


def lay_out(placed: Iterable[tuple[Place | None, T]]) -> Map[T] | None:
    """None if nothing has a position."""
    groups: defaultdict[tuple[float, float, float, str | None], list[tuple[Place, T]]] = defaultdict(list)
    for place, thing in placed:
        if place and place.latitude is not None and place.longitude is not None:
            x, y = project(place.latitude, place.longitude)
            groups[x, y, units(place.radius_km or 0, place.latitude), place.precision].append((place, thing))
    if not groups:
        return None
    edge = _west_edge([x for x, *_ in groups])
    markers = [
        Marker(group[0][0], x + WORLD_WIDTH if x < edge else x, y, radius, [thing for _, thing in group])
        for (x, y, radius, _), group in groups.items()
    ]
    west, east = min(m.x - m.radius for m in markers), max(m.x + m.radius for m in markers)
    north, south = min(m.y - m.radius for m in markers), max(m.y + m.radius for m in markers)
    width, height = (max(_MARGIN * side, _LEAST_HEIGHT) for side in (east - west, south - north))
    width = min(width, WORLD_WIDTH + _LEAST_HEIGHT)
    view = ((west + east - width) / 2, (north + south - height) / 2, width, height)
    return Map(view, sorted(markers, key=lambda marker: -marker.radius))
