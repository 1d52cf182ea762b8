"""Format 3: each event has facets, which an index holds, in place of the lists that filters had to scan."""

from collections.abc import Iterator

from cypher import query
from kg.connections import connect_events
from kg.events.facets import facets_of
from kg.services.progress import counting
from kg.store.chunks import chunks
from kg.store.connection import Graph, Row

_BATCH = 1000


def _terms(node: Row) -> Iterator[tuple[str, float | str]]:
    for term in node["terms"]:
        name, _, text = term.partition("=")
        yield name, text
    yield from zip(node["numbered"], node["numbers"], strict=True)


def _write_facets(graph: Graph) -> None:
    ids = [row["id"] for row in graph.read(query("migrations/3_old_events"))]
    with counting("Events indexed", len(ids)) as advance:
        for some in chunks(ids, _BATCH):
            nodes = (row["node"] for row in graph.read(query("migrations/3_read_events"), ids=some))
            rows = [{"id": one["id"], "facets": facets_of(one, _terms(one), one["places"])} for one in nodes]
            graph.write(query("migrations/3_write_facets"), rows=rows)
            advance(len(some))


def _index_by_days(graph: Graph) -> None:
    """The linker finds identities, and the main shocks of a quake, by their last day."""
    graph.run(query("migrations/3_drop_identity_index"))
    graph.run(query("migrations/3_mark_shocks"))
    connect_events(graph)


STEPS = (_write_facets, _index_by_days)
