"""Events: one from many reports. The linker derives them from the stored reports."""

from kg.events.evidence import event_sources, events_of_article, read_event
from kg.events.filters import EventFilter
from kg.events.linker import link, waiting_reports
from kg.events.listing import list_events
from kg.fusion.records import Event, EventDetail, Evidence, Page, Place, Source, Step, Supported, Value

__all__ = [
    "Event",
    "EventDetail",
    "EventFilter",
    "Evidence",
    "Page",
    "Place",
    "Source",
    "Step",
    "Supported",
    "Value",
    "event_sources",
    "events_of_article",
    "link",
    "list_events",
    "read_event",
    "waiting_reports",
]
