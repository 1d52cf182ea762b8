"""Readers of official catalogues of hazards: USGS, EMSC, GDACS and NASA's EONET."""

from extract.readers.catalogues.inputs import is_catalogue, read_catalogue
from extract.readers.catalogues.recognition import recognise_catalogue
from extract.readers.catalogues.records import Agency, CatalogueRecord, Hazard, Skipped

__all__ = [
    "Agency",
    "CatalogueRecord",
    "Hazard",
    "Skipped",
    "is_catalogue",
    "read_catalogue",
    "recognise_catalogue",
]
