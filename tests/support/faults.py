"""Killing each part of the stream in turn while it works."""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import redis

from kg.events import waiting_reports
from kg.services.broker import broker_url
from kg.services.neo4j import LocalNeo4j
from kg.services.server import LocalServer
from kg.services.valkey import LocalValkey
from kg.settings import load_settings
from kg.store.connection import Graph
from tests.support.graphs import count
from tests.support.workers import KG, Worker, until


@dataclass(frozen=True)
class Fault:
    """`queued` articles were unfinished when it struck, `held` of them under a lease."""

    name: str
    queued: int
    held: int
    recovery_seconds: float


def _crash(server: LocalServer) -> None:
    process = server.process()
    assert process is not None
    process.kill()
    until(lambda: not process.is_running() or (process.status() == "zombie" and process.num_threads() <= 1))
    server.start()


def _empty_redis() -> None:
    with redis.Redis.from_url(broker_url()) as client:
        client.flushall()


def _queued(graph: Graph) -> tuple[set[str], set[str]]:
    rows = graph.read(
        "MATCH (a:KGArticle {status: 'queued'}) "
        "RETURN a.key AS key, EXISTS { (a)-->(j:KGJob) WHERE j.lease IS NOT NULL } AS held"
    )
    return {row["key"] for row in rows}, {row["key"] for row in rows if row["held"]}


def _run_until_held(graph: Graph, workers: Sequence[int]) -> tuple[set[str], set[str]]:
    """The workers run in short steps, or they could finish between two looks at the graph."""

    def send(number: int) -> None:
        for pid in workers:
            os.killpg(pid, number)

    def step() -> tuple[set[str], set[str]] | None:
        send(signal.SIGCONT)
        time.sleep(0.01)
        send(signal.SIGSTOP)
        queued, held = _queued(graph)
        return (queued, held) if held else None

    _queued(graph)  # so that Neo4j plans the query while no lease is running out
    state = until(step, pause=0)
    send(signal.SIGCONT)
    assert state is not None
    return state


def _is_linked(graph: Graph) -> bool:
    return not waiting_reports(graph)


def _is_connected(graph: Graph) -> bool:
    return not graph.read("MATCH (e:KGEvent) WHERE e.unconnected IS NOT NULL RETURN e.id LIMIT 1")


def fault_run(graph: Graph, news: Path, folder: Path, options: Sequence[object] = ()) -> list[Fault]:
    """Submit a fifth of the news before each fault. Recovery lasts until all of that fifth is linked."""
    settings = load_settings()
    with ExitStack() as running:
        workers: list[Worker] = []

        def start_worker() -> None:
            log = folder / f"worker-{len(workers)}.log"
            workers.append(running.enter_context(Worker(log, "--concurrency", 1, *options)))

        def kill_child() -> None:
            os.kill(workers[0].events("child")[-1]["pid"], signal.SIGKILL)

        def kill_worker() -> None:
            workers[1].kill()
            start_worker()

        faults: dict[str, Callable[[], None]] = {
            "kill -9 a child": kill_child,
            "kill -9 a worker": kill_worker,
            "kill -9 Redis": lambda: _crash(LocalValkey(settings)),
            "empty Redis": _empty_redis,
            "kill -9 Neo4j": lambda: _crash(LocalNeo4j(settings)),
        }
        start_worker()
        start_worker()
        lines = news.read_bytes().splitlines(keepends=True)
        results = []
        for turn, (name, strike) in enumerate(faults.items()):
            # The workers are held still while the articles go in, so that the fault finds work in hand.
            live = [worker.ready().process.pid for worker in workers if worker.process.poll() is None]
            for pid in live:
                os.kill(pid, signal.SIGSTOP)
            share = b"".join(lines[turn :: len(faults)])
            subprocess.run([KG, "submit", "-"], input=share, check=True, capture_output=True)
            queued, held = _run_until_held(graph, live)
            struck = time.monotonic()
            strike()
            until(lambda: not count(graph, "queued") and _is_linked(graph), 900, pause=0.25)
            results.append(Fault(name, len(queued), len(held), time.monotonic() - struck))
        until(lambda: _is_connected(graph), pause=0.25)
        return results
