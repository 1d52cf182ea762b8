"""What named places and coordinates have in common."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from extract.values.globe import Position
from extract.values.value import Value


def position_from_json(fields: Mapping[str, Any] | None) -> Position | None:
    if not fields or fields.get("latitude") is None or fields.get("longitude") is None:
        return None
    return Position(fields["latitude"], fields["longitude"])


@dataclass(frozen=True, kw_only=True)
class Location(Value):
    """A value that lies somewhere on the globe."""

    position: Position | None = None

    @property
    def reach_km(self) -> float:
        """How far from `position` the event may have been."""
        return 0

    def distance(self, other: "Location") -> float | None:
        """Kilometres between the edges of the two locations: 0 for a town and the region around it."""
        if self.position is None or other.position is None:
            return None
        return max(0.0, self.position.distance(other.position) - self.reach_km - other.reach_km)
