"""The United States Geological Survey's earthquakes, as GeoJSON, CSV and Atom."""

import re
from collections.abc import Sequence

from extract.readers.catalogues.countries import countries_of_place
from extract.readers.catalogues.fields import Entry, alert_level, moment, number, point, text, web_address
from extract.readers.catalogues.records import CatalogueRecord, Hazard, Skipped

_HAZARDS: dict[str, Hazard] = {
    "earthquake": "Earthquake",
    "induced or triggered event": "Earthquake",
    "landslide": "Landslide",
    "volcanic eruption": "Eruption",
}
_COLUMNS = frozenset({"time", "latitude", "longitude", "depth", "mag", "id", "place"})
_EVENT_PAGE = "https://earthquake.usgs.gov/earthquakes/eventpage/"
# "M 1.4 Quarry Blast - 5 km N of Boron, CA". An earthquake's title does not say what it is.
_TITLE = re.compile(r"M (?P<mag>-?[\d.]+|\?)(?P<type>[^-–—]*)(?:[-–—] ?(?P<place>.*))?")


def known_columns(names: Sequence[str]) -> int:
    """How many of the columns that we need these names give, or 0 unless they give all."""
    return len(_COLUMNS) if _COLUMNS.issubset(map(str.lower, names)) else 0


def read_row(row: Entry) -> CatalogueRecord | Skipped:
    """A row of the CSV. The other two formats are put under its names."""
    event_id = text(row.get("id")) or ""
    kind = (text(row.get("type")) or "earthquake").lower()
    is_deleted = (text(row.get("status")) or "").lower() == "deleted"
    if kind not in _HAZARDS and not is_deleted:
        return Skipped("USGS", event_id, kind)
    hazard = _HAZARDS.get(kind, "Earthquake")
    latitude, longitude = point(row)
    place = text(row.get("place"))
    ids = (text(row.get("ids")) or "").split(",")
    return CatalogueRecord(
        agency="USGS",
        id=event_id,
        other_ids=tuple(other for other in ids if other and other != event_id),
        url=web_address(row.get("url")) or _EVENT_PAGE + event_id,
        hazard=hazard,
        time=moment(row.get("time")),
        updated=moment(row.get("updated")),
        latitude=latitude,
        longitude=longitude,
        countries=countries_of_place(place, latitude, longitude),
        place=place,
        magnitude=number(row.get("mag")) if hazard == "Earthquake" else None,
        depth_km=number(row.get("depth")) if hazard == "Earthquake" else None,
        alert=alert_level(row.get("alert")),
        deleted=is_deleted,
    )


def read_feature(feature: Entry) -> CatalogueRecord | Skipped:
    """The third coordinate is the depth, in km and downwards."""
    coordinates = (feature.get("geometry") or {}).get("coordinates") or []
    return read_row({**feature, "depth": coordinates[2] if len(coordinates) > 2 else None})


def read_atom_entry(entry: Entry) -> CatalogueRecord | Skipped:
    """The origin time is only in the summary's HTML, and the elevation is in metres and upwards."""
    title = _TITLE.fullmatch(text(entry.get("title")) or "")
    summary = entry.get("summary") or ""
    time = re.search(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(?:\.\d+)?(?= UTC)", summary)
    alert = re.search(r"\bpager-([a-z]+)", summary)
    elevation = number(entry.get("elev"))
    network_and_code = (text(entry.get("id")) or "").split(":")[2:]
    return read_row(
        {
            **entry,
            **(title.groupdict() if title else {}),
            "id": "".join(network_and_code),
            "url": entry.get("link@href"),
            "time": time and time[0],
            "depth": None if elevation is None else round(0 - elevation / 1000, 3),
            "alert": alert and alert[1],
        }
    )
