"""The countries that a catalogue's wording names, as ISO codes."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

import iso3166

# The gazetteer is imported where it is used, as telling a catalogue from news must not load it.
if TYPE_CHECKING:
    from extract.values.gazetteer import Entry

_BEARING = re.compile(
    r"(?:near|off|offshore|the|coast|of|central|[nsew]|(?:north|south)?(?:east|west)?(?:ern)?) "
)
_WIDE = ("region", "sea")
_ENDING = re.compile(r"(?: border)?(?: region| reg)?$")


@lru_cache(maxsize=4096)
def _areas(wording: str) -> tuple["Entry", ...]:
    """The countries, and the regions of one country, that "off the coast of northern Chile" may mean."""
    from extract.values.gazetteer import place_key, places_named

    key = _ENDING.sub("", place_key(wording), count=1)
    while True:
        named = places_named(key)
        areas = [
            one for one, is_rare in named if one.kind == "country" or (one.kind in _WIDE and not is_rare)
        ]
        if areas:
            return tuple(area for area in areas if area.country)
        if bearing := _BEARING.match(key):
            key = key[bearing.end() :]
        elif key.endswith(" islands"):
            key = key.removesuffix(" islands")
        else:
            return ()


def _country(wording: str, latitude: float | None, longitude: float | None) -> str | None:
    """Of namesakes, such as the two Georgias, the position chooses."""
    areas = _areas(wording)
    if len({area.country for area in areas}) > 1 and latitude is not None and longitude is not None:
        from extract.values.globe import Position

        here = Position(latitude, longitude)
        return min(areas, key=lambda area: here.distance(area.position) - area.radius).country
    countries = {area.country for area in [one for one in areas if one.kind == "country"] or areas}
    return countries.pop() if len(countries) == 1 else None


def countries_of_place(place: str | None, latitude: float | None, longitude: float | None) -> tuple[str, ...]:
    """The country that ends "12 km N of Arica, Chile", or the two of "Peru-Ecuador border region"."""
    last = re.split(r",| - ", place or "")[-1].strip()
    if last in ("CA", "NV", "MX"):  # as California's networks write them
        return ("MX" if last == "MX" else "US",)
    parts = last.split("-") if "border" in last.lower() else [last]
    return tuple(dict.fromkeys(filter(None, (_country(part, latitude, longitude) for part in parts))))


def listed_countries(names: str | None, iso3: str | None) -> tuple[str, ...]:
    """The countries of a list of names, and the one with a three-letter code."""
    coded = iso3166.countries_by_alpha3.get(iso3 or "")
    listed = (area for name in (names or "").split(",") for area in _areas(name) if area.kind == "country")
    codes = (*(area.country for area in listed), coded.alpha2 if coded else None)
    return tuple(dict.fromkeys(filter(None, codes)))
