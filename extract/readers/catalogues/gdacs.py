"""The Global Disaster Alert and Coordination System's events, as RSS and as both its kinds of GeoJSON."""

import re

from extract.errors import InputError
from extract.readers.catalogues.countries import countries_of_place, listed_countries
from extract.readers.catalogues.fields import Entry, alert_level, moment, number, point, storm_name, text
from extract.readers.catalogues.records import CatalogueRecord, Hazard, Skipped

_HAZARDS: dict[str, Hazard] = {
    "EQ": "Earthquake",
    "FL": "Flood",
    "TC": "Storm",
    "VO": "Eruption",
    "WF": "Wildfire",
}
_OTHER_KINDS = {"DR": "drought", "TS": "tsunami"}
_HECTARES_IN_A_KM2 = 100


def _event_number(entry: Entry) -> str:
    """A polygon has its event's number only in its link."""
    linked = re.search(r"eventid=(\d+)", text(entry.get("link")) or "")
    if found := text(entry.get("eventid")) or (linked and linked[1]):
        return found
    raise InputError("it has no event id.")


def _name(entry: Entry, hazard: Hazard) -> str | None:
    """A storm's name ends in its year. A flood's is only its country."""
    name = text(entry.get("eventname"))
    if hazard == "Storm":
        return storm_name(re.sub(r"-\d+$", "", name or ""))
    return name if hazard == "Eruption" else None


def _record(entry: Entry, severity: object, severity_text: object) -> CatalogueRecord | Skipped:
    """The severity is a quake's magnitude, a storm's highest wind in km/h, or a fire's area in hectares."""
    code = (text(entry.get("eventtype")) or "").upper()
    event_number = _event_number(entry)
    if code not in _HAZARDS:
        return Skipped("GDACS", code + event_number, _OTHER_KINDS.get(code, code))
    hazard, size = _HAZARDS[code], number(severity) or None
    is_quake = hazard == "Earthquake"
    depth = re.search(r"Depth: ?(-?[\d.]+) ?km", text(severity_text) or "")
    latitude, longitude = point(entry)
    place = text(entry.get("country"))
    usgs_id = text(entry.get("sourceid")) if is_quake and entry.get("source") == "NEIC" else None
    return CatalogueRecord(
        agency="GDACS",
        id=code + event_number,
        same_as=(("USGS", usgs_id),) if usgs_id else (),
        url=f"https://www.gdacs.org/report.aspx?eventtype={code}&eventid={event_number}",
        hazard=hazard,
        time=moment(entry.get("fromdate")),
        has_clock=is_quake or hazard == "Storm",
        end=None if is_quake else moment(entry.get("todate")),
        updated=moment(entry.get("datemodified") or entry.get("pubDate")),
        latitude=latitude,
        longitude=longitude,
        countries=listed_countries(place, text(entry.get("iso3")))
        or countries_of_place(place, latitude, longitude),
        place=place,
        name=_name(entry, hazard),
        magnitude=size if is_quake else None,
        depth_km=number(depth[1]) if depth and is_quake else None,
        wind_kmh=round(size) if size and hazard == "Storm" else None,
        area_km2=size / _HECTARES_IN_A_KM2 if size and hazard == "Wildfire" else None,
        alert=alert_level(entry.get("alertlevel")),
    )


def read_rss_item(item: Entry) -> CatalogueRecord | Skipped:
    return _record(item, item.get("severity@value"), item.get("severity"))


def read_feature(feature: Entry) -> CatalogueRecord | Skipped:
    """The API nests the severity. Only the centroid is the event's position, and no forecast point."""
    if feature.get("Class", "Point_Centroid") != "Point_Centroid":
        feature = {**feature, "geometry": None}
    severity = feature.get("severitydata") or feature
    return _record(feature, severity.get("severity"), severity.get("severitytext"))


def merge(one: CatalogueRecord, other: CatalogueRecord) -> CatalogueRecord:
    """Each feature describes the whole event, so take the latest that has a position."""

    def rank(record: CatalogueRecord) -> tuple[float, ...]:
        times = (time.timestamp() if time else 0 for time in (record.updated, record.end))
        return (record.latitude is not None, *times)

    return max(one, other, key=rank)
