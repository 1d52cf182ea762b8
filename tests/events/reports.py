"""Made-up reports of invented events, and ways to link them with a graph or without one."""

from extract.documents import Article
from extract.domains.schema import Domain
from extract.readers.catalogues import CatalogueRecord
from extract.templates import Filler, Quote, Template
from kg.events import link
from kg.fusion.fusing import fuse, summarise
from kg.linking.grouping import group_reports
from kg.reports.news import reports_of
from kg.reports.rules import DomainRules, rules_of
from kg.stream.identity import identity_of
from tests.support.graphs import write_extractions

QUAKES = Domain.read("earthquake")
_LASTING = {
    "slots": ["name", "date", "location", "deaths", "wind"],
    "same": {"name": 0, "date": 3, "location": 100},
}
DISASTERS = Domain.model_validate(
    {
        "name": "disasters",
        "current": {"recency": "now"},
        "events": {
            "Earthquake": QUAKES.events["Earthquake"],
            "Storm": _LASTING | {"causes": ["Flood"], "titles": ["Storm {name}"]},
            "Flood": _LASTING | {"titles": ["Floods in {place}"]},
            "Wildfire": _LASTING,
        },
        "slots": QUAKES.slots
        | {
            "name": {"accepts": ["NAME"]},
            "wind": {"accepts": ["WIND"], "normaliser": "number", "latest": True},
        },
    }
)
TOWNS = {
    "Lorca": ("ES", 37.67, -1.7),
    "Murcia": ("ES", 37.99, -1.13),
    "Vigo": ("ES", 42.23, -8.72),
    "Tui": ("ES", 42.05, -8.64),
    "Valença": ("PT", 42.03, -8.63),
    "Lima": ("PE", -12.04, -77.03),
    "Havana": ("CU", 23.13, -82.38),
}
COUNTRIES = {"Spain": ("ES", 40.2, -3.6), "Peru": ("PE", -9.2, -75.0)}


def filler(value, text=None, **details):
    return Filler(text or str(value), 0, 4, 0.9, value, details)


def place(name, where=None, **details):
    parts = (name, *(where or (TOWNS | COUNTRIES)[name]))
    value = dict(zip(("name", "country", "latitude", "longitude"), parts, strict=True))
    details |= {"precision": "country", "radius_km": 500} if name in COUNTRIES else {"precision": "town"}
    return filler(value, name, **details)


def event(
    type, date=None, where=None, *, main=True, trigger=None, recency=None, confidence=0.9, name=None, **others
):
    """A template. `where` is a place or a list of them, each a filler or the name of one."""
    wanted = where if isinstance(where, list) else [where] if where else []
    given = {"name": name and filler(None, name), "date": date, **others}
    slots = {slot: (v if isinstance(v, Filler) else filler(v),) for slot, v in given.items() if v is not None}
    if wanted:
        slots["location"] = tuple(one if isinstance(one, Filler) else place(one) for one in wanted)
    triggers = (Quote("Text", 0, 4, 0.9, type=trigger or type),)
    return Template(type, main, confidence, triggers, slots, {"recency": recency} if recency else {})


def quake(date="2031-03-03", where="Lorca", magnitude=6.0, **others):
    return event("Earthquake", date, where, magnitude=magnitude, **others)


def record(id, time="2031-03-03T17:47:00Z", where="Lorca", *, agency="USGS", hazard="Earthquake", **others):
    """A catalogue's record, at a town."""
    country, latitude, longitude = TOWNS[where]
    spot = {
        "latitude": latitude,
        "longitude": longitude,
        "countries": [country],
        "place": f"3 km N of {where}",
    }
    return CatalogueRecord(agency=agency, id=str(id), hazard=hazard, time=time, **spot | others)


def article(id, published="2031-03-04", text=None, **fields):
    text = text or f"Text number {id} is a report of its own."
    return Article(source="wire", id=str(id), lang="en", published=published, text=text, **fields)


def write(graph, *news, domain=QUAKES, linked=True, learned=None):
    """Store news as a worker would. Each piece is an article followed by its templates."""
    keys = write_extractions(graph, domain, news, DomainRules.of(domain, learned))
    if linked:
        link(graph)
    return keys


def as_reports(news, domain):
    return [r for one, *templates in news for r in reports_of(templates, domain, one, identity_of(one))]


def defined_groups(news, domain=QUAKES, learned=None):
    """The (article id, position) of each event's reports, by the definition and with no graph."""
    ids = {identity_of(one): one.id for one, *_ in news}
    groups = group_reports(as_reports(news, domain), rules_of([DomainRules.of(domain, learned)]))
    return {frozenset((ids[r.source], r.position) for r in reports) for reports in groups.values()}


def fused(*news, domain=DISASTERS):
    """The event that this news makes if it is all of one."""
    rules = rules_of([DomainRules.of(domain)])
    reports = sorted(as_reports(news, domain), key=lambda report: report.order)
    return fuse("id", summarise(reports, rules), rules)[0]


def stored_events(graph):
    """The id of the event of each (article id, position)."""
    rows = graph.read("MATCH (a:Article)-->(t:Template)-[:DESCRIBES]->(e) RETURN a.id, t.position, e.id")
    return {(row["a.id"], row["t.position"]): row["e.id"] for row in rows}


def stored_groups(graph):
    events = stored_events(graph)
    return {frozenset(name for name in events if events[name] == id) for id in set(events.values())}
