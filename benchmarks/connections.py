"""What connecting events costs, and whether `kg related` and `kg search` slow down as the graph grows.

python -m benchmarks.connections CORPUS [--domain hazards] [--more 200000]

The corpus's labels are stored and linked. Then bare articles and events are added by Cypher, all in the
busiest country and all with the words that are searched for, which is the worst case for both commands.
"""

import statistics
import time
from collections.abc import Callable
from pathlib import Path

import click

from benchmarks.stream.servers import own_servers
from extract.domains.schema import Domain
from extract.readers.corpora import read_corpus
from kg.connections import connect_events
from kg.graph import connect
from kg.related import find_related
from kg.search import search
from kg.store.connection import Graph
from kg.stream.labelled import domain_of, ingest_labelled

_BUSIEST = """
MATCH (hub:KGCountry) WITH hub ORDER BY COUNT { (hub)<-[:LOCATED_IN]-() } DESC LIMIT 1
MATCH (hub)<-[:LOCATED_IN]-(e:KGEvent)
RETURN hub.key AS hub, hub.name AS country, e.id AS event, e.type AS type
ORDER BY e.articles DESC, e.id LIMIT 1
"""
_GROW = """
MATCH (hub:KGShared {key: $hub}), (model:KGEvent {id: $event})
WITH hub, model {.record, .title, .type, .updated, .sources,
                 listed: true, hidden: false, doubtful: false} AS usual
UNWIND range(1, $more) AS number
CALL (hub, usual, number) {
  WITH toString(date('2000-01-01') + duration({days: number % 10000})) AS day,
       $type + ' ' + $country + ' ' + number AS words
  CREATE (e:KG:KGEvent {id: 'more' + number, day: day, keywords: words})
  CREATE (e)-[:LOCATED_IN {to: hub.key, day: day}]->(hub)
  SET e += usual
  CREATE (:KG:KGArticle {key: 'more' + number, text: words})
} IN TRANSACTIONS OF 5000 ROWS
"""


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _questions(graph: Graph, busiest: dict[str, str]) -> dict[str, float]:
    asked: dict[str, Callable[[], object]] = {
        "related, an event": lambda: find_related(graph, busiest["event"]),
        "related, a country": lambda: find_related(graph, busiest["hub"]),
        "search": lambda: search(graph, f"{busiest['type']} {busiest['country']}"),
    }
    return {name: statistics.median(_seconds(work) for _ in range(9)) for name, work in asked.items()}


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@click.option("--domain", default="hazards", show_default=True)
@click.option("--more", default=200_000, show_default=True)
def main(corpus: Path, domain: str, more: int) -> None:
    documents = read_corpus(corpus).documents
    completed, rules, _ = domain_of(corpus.stem, documents, Domain.read(domain))
    with own_servers(), connect() as graph:
        whole = _seconds(lambda: list(ingest_labelled(graph, documents, completed, rules)))
        graph.write("MATCH (n:KGShared) DETACH DELETE n")
        graph.write("MATCH (:KGEvent)-[r:RECALLS|AFTERSHOCK_OF]->() DELETE r")
        [marked] = graph.write("MATCH (e:KGEvent) SET e.unconnected = 0 RETURN count(e) AS events")
        again = _seconds(lambda: connect_events(graph))
        click.echo(f"{len(documents):,} articles stored, linked and connected in {whole:.1f} s.")
        click.echo(f"Connecting their {marked['events']:,} events anew: {again:.1f} s ({again / whole:.0%}).")
        [busiest] = graph.read(_BUSIEST)
        before = _questions(graph, busiest)
        graph.run(_GROW, more=more, **busiest)
        for name, after in _questions(graph, busiest).items():
            click.echo(f"{name}: {1000 * before[name]:.0f} ms, then {1000 * after:.0f} ms with {more:,} more")


if __name__ == "__main__":
    main()
