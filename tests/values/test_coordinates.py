import pytest

from extract.values import Coordinates
from tests.values.marked import read


@pytest.mark.parametrize(
    ("lang", "words", "latitude", "longitude"),
    [
        ("en", "38.297°N, 142.373°E", 38.297, 142.373),
        ("en", "N38.3 W142.4", 38.3, -142.4),
        ("en", "33.4S 70.6W", -33.4, -70.6),
        ("en", "-33.45, −70.66", -33.45, -70.66),
        ("en", "18.4 degrees north latitude and 72.5 degrees west longitude", 18.4, -72.5),
        ("en", "latitude 18.4 south, longitude 72.5 east", -18.4, 72.5),
        ("en", "56.1 degrees in longitude and 27.2 degrees in latitude", 27.2, 56.1),
        ("en", "142.4°E, 38.3°N", 38.3, 142.4),
        ("en", "38°19′N 142°22′E", 38.31667, 142.36667),
        ("en", "0°30'36\"S, 78°15'00\"W", -0.51, -78.25),
        ("en", "38 degrees 30 minutes north, 142 degrees 15 minutes east", 38.5, 142.25),
        ("fr", "46,72° N et 0,65° O", 46.72, -0.65),
        ("fr", "18,4 degrés de latitude nord et 72,533 degrés de longitude ouest", 18.4, -72.533),
        ("es", "latitud 16.2, longitud -98.5", 16.2, -98.5),
        ("es", "33,5 grados de latitud sur y 71,6 grados de longitud oeste", -33.5, -71.6),
        ("es", "37º 42' N, 1º 42' O", 37.7, -1.7),
    ],
)
def test_coordinates_are_found_and_read(lang, words, latitude, longitude):
    assert Coordinates.find_spans(f"({words}).", lang) == [(1, 1 + len(words))]
    assert read("coordinates", f"[{words}]", lang).value == {"latitude": latitude, "longitude": longitude}


@pytest.mark.parametrize("words", ["98.2°N, 10.1°E", "38.2°N, 40.1°S", "38°75′N 142°22′E", "38.2°N"])
def test_impossible_coordinates_are_null(words):
    assert read("coordinates", f"[{words}]").value is None
