"""Made-up reports, written to the graph as a worker would write them."""

from extract.documents import Article
from extract.domains.schema import Domain
from extract.templates import Filler, Quote, Template
from kg.events import link
from kg.events.reporting import reports_of
from kg.linking.matching import assign_all
from tests.support.graphs import write_extractions

QUAKES = Domain.read("earthquake")
PLACES = {
    "Lorca": ("ES", 37.67, -1.7),
    "Murcia": ("ES", 37.99, -1.13),
    "Vigo": ("ES", 42.23, -8.72),
    "Tui": ("ES", 42.05, -8.64),
    "Valença": ("PT", 42.03, -8.63),
    "Lima": ("PE", -12.04, -77.03),
    "Spain": ("ES", 40.2, -3.6),
}


def filler(value, text=None, **details):
    return Filler(text or str(value), 0, 4, 0.9, value, details)


def place(name):
    value = dict(zip(("name", "country", "latitude", "longitude"), (name, *PLACES[name]), strict=True))
    details = {"precision": "country", "radius_km": 500} if name == "Spain" else {"precision": "town"}
    return filler(value, name, **details)


def quake(date="2031-03-03", where="Lorca", magnitude=6.0, *, main=True, kind="Earthquake", **others):
    slots = {"date": date, "location": where and place(where), "magnitude": magnitude, **others}
    fillers = {
        name: (v if isinstance(v, Filler) else filler(v),) for name, v in slots.items() if v is not None
    }
    return Template("Earthquake", main, 0.9, (Quote("Text", 0, 4, 0.9, type=kind),), fillers)


def article(id, published="2031-03-04", text=None, **fields):
    text = text or f"Text number {id} is a report of its own."
    return Article(source="wire", id=str(id), lang="en", published=published, text=text, **fields)


def write(graph, *reports, domain=QUAKES, linked=True):
    """Each report is an article followed by its templates."""
    keys = write_extractions(graph, domain, reports)
    if linked:
        link(graph)
    return keys


def defined_events(reports, domain=QUAKES):
    """The event of each (article id, position), by the definition and with no graph."""
    profiles = {
        (one.id, position): report.profile
        for one, *templates in reports
        for position, report in enumerate(reports_of(templates, domain, one, ""))
    }
    assignments = assign_all(profiles.values())
    return {name: assignments[profile.id].event for name, profile in profiles.items()}


def stored_events(graph):
    rows = graph.read("MATCH (a:Article)-->(t:Template)-[:DESCRIBES]->(e) RETURN a.id, t.position, e.id")
    return {(row["a.id"], row["t.position"]): row["e.id"] for row in rows}
