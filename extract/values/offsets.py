"""The distance and direction from a named place to the event, as in "73 km north of Lima"."""

from dataclasses import dataclass

from extract.values.context import Context
from extract.values.measures import Measure

_POINTS = ("N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE", "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW")
_POINT_WIDTH = 360 / len(_POINTS)
_LONGEST_OFFSET = 140  # characters from the distance to the name


@dataclass(frozen=True, slots=True)
class Offset:
    """`direction` is one of the 16 points of the compass, such as "NNE", if the article gives one."""

    km: float
    direction: str | None = None

    @property
    def bearing(self) -> float | None:
        return None if self.direction is None else _POINTS.index(self.direction) * _POINT_WIDTH


def _bearing(compass: str, context: Context) -> float | None:
    """Each further point halves the angle: north-northeast lies between north and northeast."""
    letters = compass.upper().replace("O", "W")
    if letters in _POINTS:
        return _POINTS.index(letters) * _POINT_WIDTH
    *outer, bearing = (
        context.meaning("bearing", part) for part in context.pattern("point_of_compass").findall(compass)
    )
    for point in reversed(outer):
        turn = (point - bearing + 180) % 360 - 180
        if abs(turn) > 90:  # "north-south" is an axis
            return None
        bearing += turn / 2
    return float(bearing % 360)


def offset_before(start: int, context: Context, length: type[Measure]) -> Offset | None:
    """The offset before the place name at `start`. `length` is the kind that reads its distance."""
    found = None
    lengths = context.mentions(length.mention_pattern(context.lang), start - _LONGEST_OFFSET, start)
    for first, last in reversed(lengths):
        between = " " + context.words(last, start).lstrip(")] ")
        if not (link := context.pattern("offset_before").fullmatch(between)):
            break
        # Of "73 km (45 miles)", the first is the source's figure and the second its conversion.
        if (kilometres := length.parse(first, last, context).amount) is not None:
            bearing = _bearing(link["compass"], context) if link["compass"] else None
            point = None if bearing is None else _POINTS[round(bearing / _POINT_WIDTH) % len(_POINTS)]
            found = Offset(kilometres, point)
    return found
