"""The place that a user means by `--near`."""

import re
from dataclasses import dataclass

from extract.errors import InputError
from extract.values.gazetteer import Entry, country_name, place_key, places_named
from extract.values.globe import Position

_POSITION = re.compile(r"\s*([-+]?\d+(?:\.\d+)?)\s*[,\s]\s*([-+]?\d+(?:\.\d+)?)\s*")


@dataclass(frozen=True, slots=True)
class Centre:
    """A place from which distances are measured. A region or a country reaches `radius_km` around it."""

    label: str
    position: Position
    radius_km: float = 0


def _lies_in(place: Entry, area: str) -> bool:
    named = [entry for entry, _ in places_named(place_key(area))]
    countries = {area.upper(), *(entry.country for entry in named if entry.kind == "country")}
    return place.country in countries or any(region in named for region in place.regions)


def _best_known(namesakes: list[tuple[Entry, bool]]) -> Entry:
    """A country, or else the largest. A city is meant rather than the province that is named after it."""
    best, _ = max(namesakes, key=lambda pair: (not pair[1], pair[0].kind == "country", pair[0].weight))
    seats = (
        place
        for place, _ in namesakes
        if not place.radius and best in place.regions and place.weight >= best.weight - 1
    )
    return max(seats, key=lambda place: place.weight, default=best)


def find_centre(text: str) -> Centre:
    """`text` is a latitude and a longitude, or a name, perhaps with a comma and its region or country."""
    if numbers := _POSITION.fullmatch(text):
        latitude, longitude = map(float, numbers.groups())
        if abs(latitude) > 90 or abs(longitude) > 180:
            raise InputError(f"{text!r} is not on the globe. Give the latitude, and then the longitude.")
        return Centre(f"{latitude:g}, {longitude:g}", Position(latitude, longitude))
    name, *areas = (part.strip() for part in text.split(","))
    namesakes = [
        (place, is_seldom)
        for place, is_seldom in places_named(place_key(name))
        if all(_lies_in(place, area) for area in areas)
    ]
    if not namesakes:
        raise InputError(
            f"No place is known as {text!r}. Write it like 'Lorca', 'Valencia, Venezuela' or '37.67,-1.70'."
        )
    place = _best_known(namesakes)
    names = [place.name, *(region.name for region in place.regions[-1:]), country_name(place.country or "")]
    return Centre(", ".join(dict.fromkeys(filter(None, names))), place.position, place.radius)
