"""Mercator's projection, in which a circle on the ground stays a circle. y grows southwards, as in SVG."""

import math

UNITS_PER_DEGREE = 50
WORLD_WIDTH = 360 * UNITS_PER_DEGREE
_KM_PER_DEGREE = 111.2
_LAST_LATITUDE = 85.0


def _radians(latitude: float) -> float:
    return math.radians(max(-_LAST_LATITUDE, min(_LAST_LATITUDE, latitude)))


def project(latitude: float, longitude: float) -> tuple[float, float]:
    north = math.degrees(math.asinh(math.tan(_radians(latitude))))
    return longitude * UNITS_PER_DEGREE, -north * UNITS_PER_DEGREE


def units(kilometres: float, latitude: float) -> float:
    return kilometres / _KM_PER_DEGREE / math.cos(_radians(latitude)) * UNITS_PER_DEGREE
