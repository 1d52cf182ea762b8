"""The graph as py2neo objects, read-only. py2neo is no longer maintained, so nothing else imports it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from py2neo import Graph
from py2neo.ogm import Model, Property, RelatedFrom, RelatedTo, Repository

from extract.errors import KgError
from kg.graph import connect

__all__ = ["Article", "Event", "Filler", "Template", "repository"]


def _refuse(*_: object, **__: object) -> NoReturn:
    raise KgError("This view only reads. Change the graph with `kg submit` and `kg delete`.")


class _Field(Property):  # type: ignore[misc]
    __set__ = _refuse


class _Node(Model):  # type: ignore[misc]
    @property
    def properties(self) -> dict[str, Any]:
        """All of them, such as an event's fused values by slot."""
        return dict(self.__node__)


class Article(_Node):
    __primarylabel__, __primarykey__ = "KGArticle", "key"

    key, id, source, url = _Field(), _Field(), _Field(), _Field()
    title, published, language, text = _Field(), _Field(), _Field(), _Field()
    status, reason = _Field(), _Field()
    templates = RelatedTo("Template", "REPORTS")


class Filler(_Node):
    __primarylabel__ = "KGFiller"

    text, start, end, value, confidence = _Field(), _Field(), _Field(), _Field(), _Field()


class Template(_Node):
    __primarylabel__, __primarykey__ = "KGTemplate", "id"

    id, domain, model, type, main, confidence = _Field(), _Field(), _Field(), _Field(), _Field(), _Field()
    articles = RelatedFrom("Article", "REPORTS")
    fillers = RelatedTo("Filler", "SLOT")
    events = RelatedTo("Event", "DESCRIBES")

    @property
    def slots(self) -> dict[str, list[Filler]]:
        """Each slot's fillers, best first."""
        found: dict[str, list[Filler]] = {}
        for _, (_, link), filler in sorted(self.fillers.triples(), key=lambda triple: triple[1][1]["rank"]):
            found.setdefault(link["name"], []).append(filler)
        return found


class Event(_Node):
    __primarylabel__, __primarykey__ = "KGEvent", "id"

    id, domain, type, title, date = _Field(), _Field(), _Field(), _Field(), _Field()
    place, country, latitude, longitude = _Field(), _Field(), _Field(), _Field()
    main, confidence, sources = _Field(), _Field(), _Field()
    _described_by = RelatedFrom("Template", "DESCRIBES")

    @property
    def templates(self) -> list[Template]:
        """A catalogue's record describes an event too, and py2neo would take it for a template."""
        return [one for one in self._described_by if one.__node__.has_label("KGTemplate")]


class _ReadOnlyGraph(Graph):  # type: ignore[misc]
    """Every transaction is a reading one, so the server itself refuses a write."""

    def auto(self, readonly: bool = True) -> Any:
        return super().auto(readonly=True)

    def begin(self, readonly: bool = True) -> Any:
        return super().begin(readonly=True)


class _ReadOnlyRepository(Repository):  # type: ignore[misc]
    save = delete = create = merge = push = _refuse

    def __init__(self, graph: Graph) -> None:
        self.graph = graph


@contextmanager
def repository() -> Iterator[Repository]:
    """A py2neo repository, for `match` and `get`. Related objects load while it is open."""
    with connect() as ours:
        login = ours.login
    # py2neo's routing predates Neo4j 5, and any member of a cluster can answer a read.
    uri = login.uri.replace("neo4j", "bolt", 1) if login.uri.startswith("neo4j") else login.uri
    graph = _ReadOnlyGraph(uri, name=login.database, auth=(login.username, login.password or ""))
    try:
        yield _ReadOnlyRepository(graph)
    finally:
        graph.service.connector.close()
