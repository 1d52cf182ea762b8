"""NASA's Earth Observatory Natural Event Tracker, as its JSON and GeoJSON."""

import cmath
import math
import re
from functools import reduce
from statistics import fmean

from extract.errors import InputError
from extract.readers.catalogues.countries import countries_of_place
from extract.readers.catalogues.fields import Entry, moment, number, point, storm_name, text, web_address
from extract.readers.catalogues.records import Agency, CatalogueRecord, Hazard, Skipped

_HAZARDS: dict[str, Hazard] = {
    "earthquakes": "Earthquake",
    "floods": "Flood",
    "landslides": "Landslide",
    "severe storms": "Storm",
    "volcanoes": "Eruption",
    "wildfires": "Wildfire",
}
_KMH_IN_A_KNOT = 1.852
_KM2_IN = {"acres": 0.0040468564224, "hectare": 0.01}
_STORM = re.compile(r".*\b(?:Storm|Cyclone|Typhoon|Hurricane|Depression) (\S+)")
# "Wildfires - Natales, Chile", or "Flood in Peru 1103845", which ends in GDACS's number.
_KIND_AND_PLACE = re.compile(
    r"(?:Wildfires?|Flood(?:s|ing)?|Landslides?|Earthquake)(?: -| in|,) (.+?)(?: \d+)?"
)


def _name_and_place(title: str, hazard: Hazard) -> tuple[str | None, str | None]:
    if hazard == "Storm":
        storm = _STORM.fullmatch(title)
        return storm_name(storm[1]) if storm else None, None
    if unnamed := _KIND_AND_PLACE.fullmatch(title):
        return None, unnamed[1]
    name, _, place = title.partition(", ")
    if hazard == "Eruption":
        return name.removesuffix(" Volcano") or None, title or None
    return (name or None) if hazard == "Wildfire" else None, place or None


def _other_records(event: Entry) -> tuple[tuple[Agency, str], ...]:
    found: list[tuple[Agency, str]] = []
    for source in event.get("sources") or ():
        url = text(source.get("url")) or ""
        code, event_number = re.search(r"eventtype=(\w+)", url), re.search(r"eventid=(\d+)", url)
        if "gdacs.org" in url and code and event_number:
            found.append(("GDACS", code[1] + event_number[1]))
        elif quake := re.search(r"usgs\.gov/earthquakes/eventpage/(\w+)", url):
            found.append(("USGS", quake[1]))
    return tuple(found)


def _position(geometry: Entry, is_from_gdacs: bool) -> tuple[float | None, float | None]:
    """A point, a track's last point, or a polygon's middle."""
    if geometry.get("type") == "LineString":
        geometry = {"type": "Point", "coordinates": geometry["coordinates"][-1]}
    # The polygons that come from GDACS have been published with the latitude first, and nothing says when.
    elif geometry.get("type") == "Polygon" and not is_from_gdacs:
        corners = geometry["coordinates"][0][:-1]
        # Longitudes are averaged as directions, which also holds across the date line.
        direction = sum(cmath.rect(1, math.radians(corner[0])) for corner in corners)
        return round(fmean(corner[1] for corner in corners), 4), round(
            math.degrees(cmath.phase(direction)), 4
        )
    return point({"geometry": geometry})


def read_feature(feature: Entry) -> CatalogueRecord | Skipped:
    """One observation of an event, or its track. The observation's time is the only time of update."""
    event_id, title = text(feature.get("id")) or "", text(feature.get("title")) or ""
    kinds = [(text(category.get("title")) or "").lower() for category in feature.get("categories") or ()]
    if not kinds:
        raise InputError("it has no category. Download the list of events, and not one event.")
    hazard = next((_HAZARDS[kind] for kind in kinds if kind in _HAZARDS), None)
    if hazard is None:
        return Skipped("EONET", event_id, kinds[0])
    if re.search(r"\bPrescribed (Fire|Burn)\b|\bRX\b", title):
        return Skipped("EONET", event_id, "prescribed fire")
    times = sorted(filter(None, map(moment, feature.get("geometryDates") or [feature.get("date")])))
    others = _other_records(feature)
    latitude, longitude = _position(feature.get("geometry") or {}, "GDACS" in dict(others))
    name, place = _name_and_place(title, hazard)
    size, unit = number(feature.get("magnitudeValue")), text(feature.get("magnitudeUnit")) or ""
    return CatalogueRecord(
        agency="EONET",
        id=event_id,
        same_as=others,
        url=web_address(feature.get("link")),
        hazard=hazard,
        time=times[0] if times else None,
        # Midnight stands for a time that the source did not give.
        has_clock=bool(times) and (times[0].hour, times[0].minute) != (0, 0),
        end=moment(feature.get("closed")),
        updated=times[-1] if times else None,
        latitude=latitude,
        longitude=longitude,
        countries=countries_of_place(place, latitude, longitude),
        place=place,
        name=name,
        magnitude=size if hazard == "Earthquake" and unit.startswith("M") else None,
        wind_kmh=round(size * _KMH_IN_A_KNOT) if size and unit == "kts" else None,
        area_km2=round(size * _KM2_IN[unit], 4) if size and unit in _KM2_IN else None,
    )


def read_event(event: Entry) -> CatalogueRecord | Skipped:
    """An event of the plain JSON, which lists its observations. Version 2 calls them `geometries`."""
    observations = event.get("geometry") or event.get("geometries") or [{}]
    found = [read_feature({**event, **one, "id": event.get("id"), "geometry": one}) for one in observations]
    records = [record for record in found if isinstance(record, CatalogueRecord)]
    return reduce(merge, records) if records else found[0]


def merge(one: CatalogueRecord, other: CatalogueRecord) -> CatalogueRecord:
    """The first observation's time, the last one's position, and the highest wind and area."""
    both = (one, other)
    first = min(both, key=lambda record: record.time or 0)
    last = max(both, key=lambda record: record.updated or 0)
    return last.model_copy(
        update={
            "time": first.time,
            "has_clock": first.has_clock,
            "same_as": one.same_as or other.same_as,
            "wind_kmh": max(filter(None, (one.wind_kmh, other.wind_kmh)), default=None),
            "area_km2": max(filter(None, (one.area_km2, other.area_km2)), default=None),
        }
    )
