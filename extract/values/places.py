"""Place names as a country and a position, moved by any "73 km north of"."""

import math

from pydantic import JsonValue

from extract.text.folding import fold
from extract.values.context import Context, Reading
from extract.values.gazetteer import Place, place_key, places_named
from extract.values.namesakes import (
    EARTH_RADIUS,
    announced_kind,
    bordering_country,
    resolve,
    surrounding_country,
)
from extract.values.quantities import read_length

_POINTS = ("N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE", "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW")
_POINT_WIDTH = 360 / len(_POINTS)
_LARGEST_WITH_CENTRE = 3000  # km: the middle of an ocean or a continent says nothing of an event in it
_LONGEST_OFFSET = 140  # characters from the distance to the name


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


def _offset(start: int, context: Context) -> tuple[float, float | None] | None:
    """The distance in km, and the bearing if given, from the place to where the event was."""
    found = None
    for first, last in reversed(context.mentions("length", start - _LONGEST_OFFSET, start)):
        between = " " + context.words(last, start).lstrip(")] ")
        if not (link := context.pattern("offset_before").fullmatch(between)):
            break
        length = read_length(first, last, context).value
        # Of "73 km (45 miles)", the first is the source's figure and the second its conversion.
        if isinstance(length, float):
            found = length, _bearing(link["compass"], context) if link["compass"] else None
    return found


def _moved(place: Place, kilometres: float, bearing: float) -> tuple[float, float]:
    arc, course, north = kilometres / EARTH_RADIUS, math.radians(bearing), math.radians(place.latitude)
    sine = math.sin(north) * math.cos(arc) + math.cos(north) * math.sin(arc) * math.cos(course)
    east = math.atan2(
        math.sin(course) * math.sin(arc) * math.cos(north), math.cos(arc) - math.sin(north) * sine
    )
    return round(math.degrees(math.asin(sine)), 2), round(
        (place.longitude + math.degrees(east) + 180) % 360 - 180, 2
    )


def read_place(start: int, end: int, context: Context) -> Reading:
    written = context.text[start:end]
    if not place_key(written):
        return Reading()
    details: dict[str, JsonValue] = {}
    offset = _offset(start, context)
    kilometres, bearing = offset or (0.0, None)
    if offset:
        point = None if bearing is None else _POINTS[round(bearing / _POINT_WIDTH) % len(_POINTS)]
        details["offset"] = {"km": kilometres, "direction": point}
    place = resolve((start, end), context)
    if place is None:
        name = " ".join("".join(c for c in written if fold(c) or c.isprintable()).split())
        country = surrounding_country((start, end), context)
        value: JsonValue = {"name": name, "country": country, "latitude": None, "longitude": None}
        return Reading(value, details | {"precision": "country"} if country else details)

    latitude, longitude = place.latitude, place.longitude
    if place.country is None and place.radius > _LARGEST_WITH_CENTRE:
        nowhere: JsonValue = {"name": place.name, "country": None, "latitude": None, "longitude": None}
        return Reading(nowhere, details | {"precision": place.kind})
    if place.radius:
        # A distance from a region is measured from its edge, which the gazetteer does not hold.
        details |= {"precision": place.kind, "radius_km": place.radius}
    else:
        # "Napa Valley" and "the district of Napa" are placed at the town, but are larger.
        is_town = announced_kind((start, end), context)
        if is_town is None:
            is_town = not place_key(written).partition(" ")[2] or bool(places_named(place_key(written)))
        details["precision"] = "town" if is_town else "region"
        if bearing is not None:
            details["anchor"] = {"latitude": latitude, "longitude": longitude}
            latitude, longitude = _moved(place, kilometres, bearing)
    country = place.country or bordering_country(place, context)
    return Reading(
        {"name": place.name, "country": country, "latitude": latitude, "longitude": longitude}, details
    )
