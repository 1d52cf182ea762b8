"""Latitude and longitude, in decimal degrees or in degrees, minutes and seconds."""

import re

from extract.values.context import Context, Reading

_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")


def _degrees(angle: str) -> float | None:
    parts = [float(number.replace(",", ".")) for number in _NUMBER.findall(angle)]
    if any(part >= 60 for part in parts[1:]):
        return None
    size = sum(part / 60.0**power for power, part in enumerate(parts))
    return round(-size if angle.startswith("-") else size, 5)


def read_coordinates(start: int, end: int, context: Context) -> Reading:
    """Hemispheres say which angle is which; failing them, the labels; failing those, latitude comes first."""
    tokens = list(context.pattern("coordinate_token").finditer(context.words(start, end)))
    angles = [token for token in tokens if token["angle"]]
    if len(angles) < 2:
        return Reading()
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
        return Reading()
    return Reading({"latitude": latitude, "longitude": longitude})
