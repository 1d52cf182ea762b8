"""Latitude and longitude, in decimal degrees or in degrees, minutes and seconds."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from extract.values.context import Context
from extract.values.globe import Position
from extract.values.location import Location, position_from_json
from extract.values.value import Fields

_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")


def _degrees(angle: str) -> float | None:
    parts = [float(number.replace(",", ".")) for number in _NUMBER.findall(angle)]
    if any(part >= 60 for part in parts[1:]):
        return None
    size = sum(part / 60.0**power for power, part in enumerate(parts))
    return round(-size if angle.startswith("-") else size, 5)


def _position(start: int, end: int, context: Context) -> Position | None:
    """Hemispheres say which angle is which; failing them, the labels; failing those, latitude comes first."""
    tokens = list(context.pattern("coordinate_token").finditer(context.words(start, end)))
    angles = [token for token in tokens if token["angle"]]
    if len(angles) < 2:
        return None
    # The same position may be written again in another notation.
    tokens = [token for token in tokens if len(angles) == 2 or token.start() < angles[2].start()]
    sides = [token for token in tokens if token["side"]]
    if len(sides) > 2:  # French "est" is also a verb
        sides = [side for side in sides if side.start() > angles[0].start()][-2:]
    labels = [token[0] for token in tokens if token["axis"]]
    swapped = bool(labels) and labels[0].startswith("lon") and len(labels) > 1
    values: dict[bool, float | None] = {}  # by whether it is the latitude
    for index, angle in enumerate(angles[:2]):
        value, is_latitude = _degrees(angle[0]), (index == 0) != swapped
        own = [s for s in sides if (s.start() > angles[1].start()) == (index == 1)]
        if side := (sides[index : index + 1] if len(sides) == 2 else own):
            letter = context.meaning("hemisphere", side[0][0])
            value, is_latitude = value and abs(value) * (-1 if letter in "SW" else 1), letter in "NS"
        values[is_latitude] = value
    latitude, longitude = values.get(True), values.get(False)
    if latitude is None or longitude is None or abs(latitude) > 90 or abs(longitude) > 180:
        return None
    return Position(latitude, longitude)


@dataclass(frozen=True, kw_only=True)
class Coordinates(Location):
    """A position that the article gives in degrees."""

    kind = "coordinates"

    @classmethod
    def mention_pattern(cls, lang: str) -> str:
        return "coordinates_mention"

    @classmethod
    def parse(cls, start: int, end: int, context: Context) -> Self:
        return cls(position=_position(start, end, context))

    @classmethod
    def from_json(cls, filler: Mapping[str, Any]) -> Self:
        return cls(text=filler.get("text", ""), position=position_from_json(filler.get("value")))

    @property
    def value(self) -> Fields | None:
        return self.position.as_json() if self.position else None

    @property
    def label(self) -> str:
        return f"{self.position.latitude}, {self.position.longitude}" if self.position else self.wording

    @property
    def search_terms(self) -> tuple[float | str, ...]:
        return ()
