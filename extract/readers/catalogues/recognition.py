"""Telling a catalogue from news by how it starts, whatever its name."""

import re
from typing import Literal, NamedTuple

from extract.errors import InputError
from extract.readers.catalogues.records import Agency
from extract.readers.catalogues.usgs import known_columns
from extract.readers.decoding import BYTE_ORDER_MARK
from extract.readers.tables import HEADER_WITHIN, header_in

_ROOT = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)*+<(?:\w+:)?(\w+)([^>]*)>", re.DOTALL)
_USGS_ATOM = re.compile(
    r"<(?:\w+:)?id>\s*(?:urn:earthquake-usgs-gov:|https?://earthquake\.usgs\.gov/\S*\.atom)"
)
_GEOJSON = re.compile(r'"type"\s*:\s*"Feature(?:Collection)?"|"features"\s*:\s*\[')
_EONET = re.compile(r'"id"\s*:\s*"EONET_\d|"title"\s*:\s*"EONET Events')
# Only what a feed says of itself counts, since news may link to EONET.
_EONET_FEED = re.compile(r"<title[^>]*>\s*(?:<!\[CDATA\[)?(?:NASA )?EONET\b|//eonet\.[a-z.]*nasa\.gov/api/")
_FIRST_ENTRY = re.compile(r"<(?:\w+:)?(?:item|entry)\b")
_GEOJSON_SIGNS: dict[Agency, re.Pattern[str]] = {
    "EONET": _EONET,
    "GDACS": re.compile(r'"eventtype"\s*:\s*"[A-Z]{2}"'),
    "EMSC": re.compile(r'"flynn_region"\s*:'),
    "USGS": re.compile(r'"magType"\s*:|"url"\s*:\s*"https?:[\\/]+earthquake\.usgs\.gov'),
}


class Layout(NamedTuple):
    """Whose catalogue a file is, and its format. GeoJSON with no feature may not show whose it is."""

    agency: Agency | None
    format: Literal["geojson", "json", "xml", "csv"]


def _xml_layout(head: str) -> Layout | None:
    root = _ROOT.match(head)
    if root is None:
        return None
    name, attributes = root.groups()
    if name == "alert" and "emergency:cap" in attributes:
        raise InputError(
            "it is a CAP alert, which is a warning and not an event. Use the agency's catalogue."
        )
    if name in ("rss", "feed") and _EONET_FEED.search(_FIRST_ENTRY.split(head, maxsplit=1)[0]):
        raise InputError(
            "it is EONET's RSS or Atom feed, and kg reads EONET's events as JSON or GeoJSON. "
            "End the address in /events or /events/geojson."
        )
    if name == "rss" and "xmlns:gdacs" in head:
        return Layout("GDACS", "xml")
    if name == "rss" and "xmlns:emsc" in head:
        return Layout("EMSC", "xml")
    return Layout("USGS", "xml") if name == "feed" and _USGS_ATOM.search(head) else None


def _json_layout(head: str) -> Layout | None:
    if not _GEOJSON.search(head):
        return (
            Layout("EONET", "json")
            if _EONET.search(head) and re.search(r'"(events|categories)"', head)
            else None
        )
    agency = next((agency for agency, sign in _GEOJSON_SIGNS.items() if sign.search(head)), None)
    return Layout(agency, "geojson") if agency or re.search(r'"features"\s*:\s*\[\s*\]', head) else None


def recognise_catalogue(head: str) -> Layout | None:
    """The layout of the catalogue that starts so, or None if it is none.

    An agency's file that is neither news nor a catalogue that we read raises `InputError`.
    """
    head = head.lstrip(BYTE_ORDER_MARK + " \t\r\n")
    if head.startswith("<"):
        return _xml_layout(head)
    if head.startswith(("{", "[")):
        return _json_layout(head)
    lines = head.splitlines()[:HEADER_WITHIN]
    return Layout("USGS", "csv") if any(header_in(line, known_columns) for line in lines) else None
