"""The European-Mediterranean Seismological Centre's earthquakes, as GeoJSON and RSS."""

import re

from extract.readers.catalogues.countries import countries_of_place
from extract.readers.catalogues.fields import Entry, moment, number, point, text, web_address
from extract.readers.catalogues.records import CatalogueRecord, Skipped

# The second letter of an event type of the IASPEI Seismic Format. The first is how sure it is, or "felt".
_OTHER_KINDS = {
    "h": "chemical explosion",
    "m": "mine explosion",
    "n": "nuclear explosion",
    "r": "rock burst",
    "x": "experimental explosion",
}
_EARTHQUAKES = ("ke", "se", "fe", "de", "ue", "ki", "si", "uk")
_EVENT_PAGE = "https://www.seismicportal.eu/eventdetails.html?unid="
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def _record(entry: Entry, event_id: str, url: str | None, others: tuple[str, ...] = ()) -> CatalogueRecord:
    latitude, longitude = point(entry)
    region = text(entry.get("flynn_region"))
    is_quake = entry.get("evtype") != "ls"
    return CatalogueRecord(
        agency="EMSC",
        id=event_id,
        other_ids=others,
        url=url,
        hazard="Earthquake" if is_quake else "Landslide",
        time=moment(entry.get("time")),
        updated=moment(entry.get("lastupdate")),
        latitude=latitude,
        longitude=longitude,
        countries=countries_of_place(region, latitude, longitude),
        place=region,
        magnitude=number(entry.get("mag")) if is_quake else None,
        depth_km=number(entry.get("depth")) if is_quake else None,
    )


def read_feature(feature: Entry) -> CatalogueRecord | Skipped:
    """`source_id` is the id that the RSS feed gives the same event, if it comes from EMSC's own system."""
    event_id = text(feature.get("unid") or feature.get("id")) or ""
    code = text(feature.get("evtype")) or "ke"
    if code not in (*_EARTHQUAKES, "ls"):
        return Skipped("EMSC", event_id, _OTHER_KINDS.get(code[1:], code))
    feed_id = text(feature.get("source_id")) if feature.get("source_catalog") == "EMSC-RTS" else None
    return _record(feature, event_id, _EVENT_PAGE + event_id, (feed_id,) if feed_id else ())


def _number_in(value: object) -> str | None:
    """The number of "ML 4.2", or of "10 f", which is a depth that was fixed and not measured."""
    found = _NUMBER.search(text(value) or "")
    return found[0] if found else None


def read_rss_item(item: Entry) -> CatalogueRecord:
    """The title is the magnitude and then the region."""
    link = web_address(item.get("link") or item.get("guid"))
    event_id = re.search(r"[?&]id=(\w+)", link or "")
    as_feature = {
        **item,
        "flynn_region": _NUMBER.split(text(item.get("title")) or "", maxsplit=1)[-1],
        "lastupdate": item.get("pubDate"),
        "mag": _number_in(item.get("magnitude")),
        "depth": _number_in(item.get("depth")),
    }
    return _record(as_feature, event_id[1] if event_id else "", link)
