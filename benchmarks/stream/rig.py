"""What the stream's benchmarks and tests share: real workers, made-up volume, and a picture of the graph."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self, TypeVar

import psutil

from extract.documents import Article
from extract.domains.schema import Domain
from extract.readers.news import read_articles
from extract.templates import Extraction
from kg.services.neo4j import LocalNeo4j
from kg.services.valkey import LocalValkey
from kg.settings import load_settings
from kg.store.connection import Graph
from kg.stream.articles import store_articles
from kg.stream.jobs import Lease, Outcome

T = TypeVar("T")
KG = Path(sys.executable).with_name("kg")
_VARIES = ("received", "finished", "attempts", "sequence", "witnesses")


def until(condition: Callable[[], T], seconds: float = 180, pause: float = 0.1) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s.")
        time.sleep(pause)
    return result


class Worker:
    """A `kg worker` process, with its log in a file."""

    def __init__(self, log: Path, *options: object, **popen: Any) -> None:
        self.log = log
        with log.open("w") as file:
            command = list(map(str, (KG, "worker", *options)))
            self.process = subprocess.Popen(
                command, stdout=file, stderr=file, start_new_session=True, **popen
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def events(self, kind: str) -> list[dict[str, Any]]:
        lines = self.log.read_text().splitlines(keepends=True)
        records = (json.loads(line) for line in lines if line.startswith("{") and line.endswith("\n"))
        return [record for record in records if record["event"] == kind]

    def ready(self) -> Self:
        until(lambda: self.events("ready") or self.process.poll() is not None)
        if self.process.poll() is not None:
            raise RuntimeError(self.log.read_text())
        return self

    def megabytes(self) -> float:
        main = psutil.Process(self.process.pid)
        return float(sum(process.memory_info().rss for process in (main, *main.children())) / 1e6)

    def stop(self) -> int:
        self.process.terminate()
        return self.process.wait(120)

    def kill(self) -> None:
        if self.process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


@contextmanager
def own_servers() -> Iterator[Path]:
    """A home that is thrown away, since benchmarks empty the graph and kill its servers."""
    for name in [name for name in os.environ if name.startswith(("NEO4J_", "CELERY_"))]:
        del os.environ[name]
    with TemporaryDirectory() as folder:
        os.environ["KG_HOME"] = folder
        try:
            yield Path(folder)
        finally:
            LocalValkey(load_settings()).stop()
            LocalNeo4j(load_settings()).stop()


def read_news(inputs: Sequence[Path]) -> list[Article]:
    return [article for article in read_articles(inputs) if isinstance(article, Article)]


def copies(news: Sequence[Article], numbers: range) -> Iterator[Article]:
    """Distinct articles from the same texts. Each round is dated five weeks later, for new events."""
    for number in numbers:
        turn, position = divmod(number, len(news))
        article = news[position]
        day = article.published_day
        published = day and f"{day + timedelta(weeks=5 * turn)}{str(article.published)[10:]}"
        yield article.model_copy(update={"source": "benchmark", "id": str(number), "published": published})


def write_copies(news: Sequence[Article], numbers: range, file: Path) -> Path:
    with file.open("w", encoding="utf-8") as lines:
        lines.writelines(f"{article.model_dump_json()}\n" for article in copies(news, numbers))
    return file


def write_extractions(graph: Graph, domain: Domain, reports: Sequence[tuple[Any, ...]]) -> list[str]:
    """Store articles, each followed by its templates, as a worker would. Returns their keys."""
    keys = [key for key, _ in store_articles(graph, [article for article, *_ in reports])]
    found = {key: Extraction(None, "en", report[1:]) for key, report in zip(keys, reports, strict=True)}
    lease = Lease(graph, keys, {domain.name: "model"}, 60)
    lease.finish([Outcome.of(job, found[job.key], domain) for job in lease.claim([domain.name]).jobs])
    return keys


def empty(graph: Graph) -> None:
    graph.run("MATCH (n) WHERE NOT n:KGFormat CALL (n) { DETACH DELETE n } IN TRANSACTIONS")


def count(graph: Graph, status: str) -> int:
    return int(graph.read("RETURN COUNT { (:KGArticle {status: $status}) } AS n", status=status)[0]["n"])


def picture(graph: Graph, *, exact: bool = False) -> list[str]:
    """Every node with its outgoing relationships, sorted. `exact` adds timestamps and attempt counts."""

    def plain(node: Any) -> object:
        properties = {name: value for name, value in node.items() if exact or name not in _VARIES}
        if not exact and "KGEvent" in node.labels:
            del properties["updated"]
        return sorted(node.labels), sorted(properties.items())

    with graph.session(read_only=True) as session:
        rows = session.run(
            "MATCH (n) WHERE NOT (n:KGFormat OR n:KGWorker OR n:KGDomain OR n:KGLinker OR n:KGRedirect) "
            "RETURN n, [(n)-[r]->(m) | [type(r), properties(r), m]] AS links"
        )
        return sorted(
            repr(
                (plain(node), sorted(repr((kind, sorted(on.items()), plain(end))) for kind, on, end in links))
            )
            for node, links in rows
        )
