"""How long each of the dashboard's pages takes to answer, with many articles stored.

python -m benchmarks.dashboard [NEWS...] [--articles 20000] [--corpus CORPUS]

The news is extracted once. Its copies are moved to other days, so that they are other events, and stored by
the workers' own writer. A twentieth of them report one event.
"""

import re
import statistics
import subprocess
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import cycle
from pathlib import Path
from typing import Any

import click
import httpx
import psutil

from benchmarks.stream.servers import own_servers
from extract.documents import Article
from extract.pipeline.model import Model
from extract.pipeline.run import extract
from extract.readers.corpora.sample import write_sample
from extract.templates import Extraction, Filler
from kg.events import link
from kg.graph import connect
from kg.services.neo4j import LocalNeo4j
from kg.settings import load_settings
from kg.store.connection import Graph
from kg.stream.articles import store_articles
from kg.stream.batches import chunks
from kg.stream.jobs import Lease, Outcome
from tests.support.volume import read_news
from tests.support.workers import KG

LIMIT_MS = 300
MODEL_WRITTEN = Path(__file__).parents[1] / "training_data" / "hazards" / "quakes.jsonl"


def _later(value: Any, days: int) -> Any:
    if isinstance(value, str) and re.match(r"\d{4}-\d\d-\d\d", value):
        return (date.fromisoformat(value[:10]) + timedelta(days)).isoformat() + value[10:]
    return value


def _moved(filler: Filler, days: int) -> Filler:
    return replace(
        filler,
        value=_later(filler.value, days),
        details={name: _later(value, days) for name, value in filler.details.items()},
        alternatives=tuple(_moved(rival, days) for rival in filler.alternatives),
    )


def copies(read: Sequence[tuple[Article, Extraction]], count: int) -> Iterator[tuple[Article, Extraction]]:
    crowded = max(
        read, key=lambda pair: bool(pair[0].published) * sum(len(e.slots) for e in pair[1].events[:1])
    )
    for number, (article, found) in zip(range(count), cycle(read)):
        days = 20 * (number // len(read))
        if number % 20 == 0:
            (article, found), days = crowded, 0
        events = tuple(
            replace(e, slots={name: tuple(_moved(f, days) for f in some) for name, some in e.slots.items()})
            for e in found.events
        )
        changes = {
            "id": str(number),
            "source": f"source {number % 50}",
            "published": _later(article.published, days),
        }
        yield article.model_copy(update=changes), replace(found, events=events)


def store(graph: Graph, model: Model, batch: Sequence[tuple[Article, Extraction]]) -> None:
    keys = [key for key, _ in store_articles(graph, [article for article, _ in batch])]
    found = dict(zip(keys, (extraction for _, extraction in batch), strict=True))
    lease = Lease(graph, keys, {model.domain.name: model.digest}, seconds=600)
    lease.finish(
        [Outcome.of(job, found[job.key], model.domain) for job in lease.claim([model.domain.name]).jobs]
    )


def addresses(client: httpx.Client, graph: Graph) -> dict[str, str]:
    [largest] = graph.read("MATCH (e:KGEvent) RETURN e.id AS id, e.articles AS n ORDER BY n DESC LIMIT 1")
    events, articles = client.get("/api/events").json(), client.get("/api/articles").json()
    print(f"{articles['total']:,} articles, {events['total']:,} events")
    return {
        "events": "/",
        "events, last page": f"/?offset={events['total'] - 1}",
        "events by type, date, confidence": "/?type=Earthquake&since=2015&until=2020&min_confidence=0.5",
        "events by place": "/?place=San",
        "events by condition": "/?where=magnitude>=6",
        "events by deaths": "/?sort=deaths",
        "search": "/search?q=earthquake",
        "related events": f"/related?to={largest['id']}&top=5",
        "an event": f"/events/{events['items'][0]['id']}",
        f"an event of {largest['n']:,} articles": f"/events/{largest['id']}",
        "articles": "/articles",
        "articles, last page": f"/articles?offset={articles['total'] - 1}",
        "an article": f"/articles/{articles['items'][0]['key']}",
        "queue": "/queue",
        "a network": "/networks",
        "a matrix": "/matrices/paper",
        "API, 500 events": "/api/events?limit=500",
    }


def time_page(client: httpx.Client, address: str, servers: Sequence[psutil.Process], repeats: int) -> str:
    def milliseconds() -> float:
        started = time.perf_counter()
        client.get(address).raise_for_status()
        return 1000 * (time.perf_counter() - started)

    def processor_seconds() -> float:
        return float(sum(sum(server.cpu_times()[:2]) for server in servers))

    first, before = milliseconds(), processor_seconds()
    times = [milliseconds() for _ in range(repeats)]
    processor = 1000 * (processor_seconds() - before) / repeats
    high = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return (
        f"{first:.0f} | {statistics.median(times):.0f} | {high:.0f} | {high / LIMIT_MS:.2f} | {processor:.0f}"
    )


def measure(graph: Graph, repeats: int) -> None:
    with subprocess.Popen([KG, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            base, token = server.stdout.readline().strip().split("?token=")
            servers: list[psutil.Process] = [
                psutil.Process(server.pid),
                LocalNeo4j(load_settings()).process(),
            ]
            with httpx.Client(base_url=base, timeout=120, trust_env=False) as client:
                client.headers["Authorization"] = f"Bearer {token}"
                pages = addresses(client, graph)
                print(
                    f"| page, in ms | first | median | 95th percentile | that over {LIMIT_MS} | processor |"
                )
                print("|---" * 6 + "|")
                for name, address in pages.items():
                    print(f"| {name} | {time_page(client, address, servers, repeats)} |", flush=True)
            print(f"kg serve holds {servers[0].memory_info().rss / 1e6:.0f} MB")
        finally:
            server.terminate()


def fill(graph: Graph, inputs: Sequence[Path], count: int) -> None:
    model = Model.load()
    news = read_news(inputs or [MODEL_WRITTEN])
    read = [(article, extract(model, article)) for article in news[:count]]
    for batch in chunks(list(copies(read, count)), 256):
        store(graph, model, batch)
    link(graph)


@click.command()
@click.argument("inputs", metavar="[NEWS]...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--articles", "count", default=20_000, show_default=True)
@click.option("--corpus", type=click.Path(path_type=Path), help="For the network.  [default: the sample]")
@click.option("--repeats", default=20, show_default=True)
def main(inputs: tuple[Path, ...], count: int, corpus: Path | None, repeats: int) -> None:
    with own_servers() as folder, connect() as graph:
        fill(graph, inputs, count)
        subprocess.run([KG, "build-hin", corpus or write_sample(folder / "sample").corpus], check=True)
        measure(graph, repeats)


if __name__ == "__main__":
    main()
