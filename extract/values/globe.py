"""Positions on the globe, and the distances between them."""

import math
from typing import NamedTuple

from pydantic import JsonValue

EARTH_RADIUS = 6371.0  # km


class Position(NamedTuple):
    """Degrees north and east."""

    latitude: float
    longitude: float

    def distance(self, other: "Position") -> float:
        """Kilometres along the great circle, by the haversine formula."""
        ours, theirs = math.radians(self.latitude), math.radians(other.latitude)
        north = math.radians(self.latitude - other.latitude)
        east = math.radians(self.longitude - other.longitude)
        chord = math.sin(north / 2) ** 2 + math.cos(ours) * math.cos(theirs) * math.sin(east / 2) ** 2
        return 2 * EARTH_RADIUS * math.asin(min(1.0, math.sqrt(chord)))

    def moved(self, kilometres: float, bearing: float) -> "Position":
        """The position that lies so far away on a bearing in degrees from north, to about a kilometre."""
        arc, course, north = kilometres / EARTH_RADIUS, math.radians(bearing), math.radians(self.latitude)
        sine = math.sin(north) * math.cos(arc) + math.cos(north) * math.sin(arc) * math.cos(course)
        east = math.atan2(
            math.sin(course) * math.sin(arc) * math.cos(north), math.cos(arc) - math.sin(north) * sine
        )
        longitude = (self.longitude + math.degrees(east) + 180) % 360 - 180
        return Position(round(math.degrees(math.asin(sine)), 2), round(longitude, 2))

    def as_json(self) -> dict[str, JsonValue]:
        return {"latitude": self.latitude, "longitude": self.longitude}
