"""Mercator's projection, in which a circle on the ground stays a circle. y grows southwards, as in SVG."""

import numpy as np
from numpy.typing import NDArray

UNITS_PER_DEGREE = 50
WORLD_WIDTH = 360 * UNITS_PER_DEGREE
_KM_PER_DEGREE = 111.2
_LAST_LATITUDE = 85.0

Numbers = NDArray[np.float64]


def _radians(latitudes: Numbers) -> Numbers:
    return np.clip(latitudes, -_LAST_LATITUDE, _LAST_LATITUDE) * (np.pi / 180)


def project(latitudes: Numbers, longitudes: Numbers) -> tuple[Numbers, Numbers]:
    north = np.degrees(np.arcsinh(np.tan(_radians(latitudes))))
    return longitudes * UNITS_PER_DEGREE, -north * UNITS_PER_DEGREE


def units(kilometres: Numbers, latitudes: Numbers) -> Numbers:
    return kilometres / _KM_PER_DEGREE / np.cos(_radians(latitudes)) * UNITS_PER_DEGREE
