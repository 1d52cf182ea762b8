"""Kill each part of a working desk several times, and compare its events with those of a clean run.

python -m benchmarks.stream.faults DATA [--articles 20000] [--times 3]

DATA is as for benchmarks.scale.year. Before each fault, a share of the year's news is submitted, the file of
the catalogue grows, and an analyst makes a correction. The clean run is `kg ingest` with those corrections.
"""

import json
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import click

from benchmarks.scale.year import write_year
from benchmarks.stream.desk import RunningDesk, read_through_outages
from benchmarks.stream.servers import own_servers
from cypher import query
from extract.errors import KgError
from kg.events import corrections, link
from kg.events.storing import URGENT
from kg.graph import connect
from kg.reports.report import Report
from kg.reports.templates import report_properties
from kg.store.connection import Graph, Row
from tests.support.graphs import count, empty
from tests.support.receivers import serving
from tests.support.workers import KG, until

_PATIENCE = 1800
_OPEN_WORK = """RETURN COUNT { MATCH (a:KGArticle) WHERE a.status = 'queued' AND a.received >= 0 } AS queued,
  COUNT { MATCH (j:KGJob) WHERE j.domain = 'hazards' AND j.due >= 0 AND j.lease IS NOT NULL } AS held,
  COUNT { MATCH (r:KGReport) WHERE r.waiting >= '' } AS unlinked, COUNT { (:KGRecord) } AS records,
  COUNT { MATCH (e:KGEvent) WHERE e.unconnected >= 0 } AS unconnected"""
_LATEST = """MATCH (e:KGEvent {type: 'Flood', listed: true}) WHERE e.articles > 1
RETURN e.id AS id, [(e)<-[:DESCRIBES]-()<-[:REPORTS]-(a) | a.key] AS articles,
  [(e)<-[:DESCRIBES]-(t) | elementId(t)] AS sources ORDER BY e.day DESC LIMIT 2"""
_EVENTS = """MATCH (e:KGEvent) RETURN e.group AS group, e.record AS record,
  COLLECT { MATCH (e)<-[:DESCRIBES]-(t) RETURN coalesce(t.key, t.id) AS source ORDER BY source } AS sources,
  [(e)-[r]->(n) | [type(r), coalesce(n.key, n.group), properties(r)]] AS links"""
# No part of an event that an analyst has split is news.
_DUE = """MATCH (e:KGEvent) WHERE e.urgency = $urgent
  AND NOT EXISTS { (e)<-[:DESCRIBES]-(t) WHERE elementId(t) IN $split }
RETURN [e.id] + COLLECT { MATCH (r:KGRedirect {to: e.id}) RETURN r.id } AS ids"""


def _open_work(graph: Graph) -> Row:
    return read_through_outages(graph, _OPEN_WORK)[0]


def _correct(graph: Graph, action: str) -> list[str]:
    """Correct the latest floods, while more news of them is coming in. Returns the sources that it splits."""
    with suppress(KgError, ValueError):  # There may be too few, or they may have changed meanwhile.
        first, second = graph.read(_LATEST)
        if action == "set":
            corrections.set_values(graph, first["id"], {"deaths": 77})
        elif action == "merge":
            corrections.merge_events(graph, first["id"], second["id"])
        elif action == "split":
            corrections.split_event(graph, first["id"], first["articles"][:1])
            return list(first["sources"])
        else:
            corrections.hide_event(graph, second["id"])
    return []


def _events(graph: Graph) -> set[str]:
    """Each event with its sources and connections. Its id, which depends on arrival, is left out."""
    return {
        json.dumps(
            row
            | {"record": json.loads(row["record"]) | {"id": None}}
            | {"links": sorted(json.dumps(one, sort_keys=True) for one in row["links"])}
        )
        for row in graph.read(_EVENTS)
    }


def _strike_in_turn(
    graph: Graph, desk: RunningDesk, news: Sequence[bytes], records: Sequence[bytes], times: int
) -> list[str]:
    """Returns the sources of the events that were split."""
    split = []
    faults, actions = list(desk.faults.items()) * times, cycle(["set", "merge", "split", "hide"])
    for turn, (name, strike) in enumerate(faults):
        first, last = (len(news) * n // len(faults) for n in (turn, turn + 1))
        known = 1 + (len(records) - 1) * (turn + 1) // len(faults)
        desk.wait_for_parts()
        desk.write_catalogue(records[:known])
        desk.submit(news[first:last])
        until(lambda: desk.is_submitted or _open_work(graph)["held"], _PATIENCE, pause=0.2)
        work, struck = _open_work(graph), time.monotonic()
        strike()
        until(lambda: desk.is_submitted, _PATIENCE)
        split += _correct(graph, next(actions))
        until(lambda: not _open_work(graph)["queued"], _PATIENCE, pause=1)
        seconds = time.monotonic() - struck
        print(f"{name:22} {work['queued']:5} queued {work['held']:4} held {seconds:6.1f} s", flush=True)
    idle = {"queued": 0, "held": 0, "unlinked": 0, "unconnected": 0, "records": len(records) - 1}
    until(lambda: _open_work(graph) == idle, _PATIENCE, pause=1)
    return split


def _clean_run(graph: Graph, files: Sequence[Path]) -> set[str]:
    made = [Report.model_validate_json(row["record"]) for row in graph.read(query("corrections/list"))]
    empty(graph)
    subprocess.run([KG, "ingest", *files], check=True)
    for correction in made:
        graph.write(query("corrections/write"), report=report_properties(correction, is_news=False))
    link(graph)
    print(f"Corrections made: {len(made)}.")
    return _events(graph)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--articles", default=20_000, show_default=True)
@click.option("--times", default=3, show_default=True, help="How often each fault strikes.")
def main(data: Path, articles: int, times: int) -> None:
    with own_servers() as folder, connect() as graph, serving() as site:
        files = write_year(data, folder / "year", articles)
        news = [line for file, _ in files for line in file.read_bytes().splitlines(keepends=True)]
        tables = [file.read_bytes().splitlines(keepends=True) for _, file in files]
        records = [tables[0][0], *(row for table in tables for row in table[1:])]

        def untold() -> list[list[str]]:
            told = {post["id"] for _, post in site.posts}
            return [ids for ids in due if told.isdisjoint(ids)]

        with RunningDesk(folder, site.url) as desk:
            split = _strike_in_turn(graph, desk, news, records, times)
            due = [row["ids"] for row in graph.read(_DUE, urgent=URGENT, split=split)]
            with suppress(TimeoutError):
                until(lambda: not untold(), pause=1)
        repeats = len(site.posts) - len({post["id"] for _, post in site.posts})
        print(f"Alerts: {len(due):,} due, {len(untold())} lost, {repeats} repeated.")
        print(f"Articles: {len(news):,}, {count(graph, 'failed')} failed. Records: {len(records) - 1:,}.")
        found = _events(graph)
        clean = _clean_run(graph, [file for pair in files for file in pair])
        print(f"Events: {len(found):,}; clean run {len(clean):,}; equal {len(found & clean):,}.")
        if wrong := [*untold(), *sorted(found ^ clean)]:
            raise click.ClickException("\n".join(map(str, ["These were lost, or differ:", *wrong[:10]])))


if __name__ == "__main__":
    main()
