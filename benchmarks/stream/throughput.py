"""Articles a second through the queue into linked events, against one `kg extract` on one core (Linux).

python -m benchmarks.stream.throughput NEWS... [--articles 2000] [--total 20000]

A first lot of articles warms the server. The second is timed, and so is the last, which brings the graph to
the total. Times run from the start of `kg submit --wait` to its end.
"""

import os
import subprocess
import time
from pathlib import Path

import click
import psutil

from benchmarks.stream.servers import own_servers
from kg.events import list_events
from kg.graph import connect
from kg.services.neo4j import LocalNeo4j
from kg.settings import load_settings
from tests.support.graphs import count
from tests.support.volume import read_news, write_copies
from tests.support.workers import KG, Worker


def _run(*arguments: str | Path, core: int | None = None) -> tuple[float, float]:
    """The seconds that a command takes, and its seconds of CPU."""
    pin = [] if core is None else ["taskset", "--cpu-list", str(core)]
    started, used = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run([*pin, KG, *arguments], check=True, capture_output=True)
    return time.perf_counter() - started, sum(os.times()[2:4]) - used


def _cpu_seconds(parts: dict[str, list[psutil.Process]]) -> dict[str, float]:
    return {name: sum(sum(process.cpu_times()[:2]) for process in some) for name, some in parts.items()}


@click.command()
@click.argument("inputs", metavar="NEWS...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--articles", default=2000, show_default=True, help="In each timed lot.")
@click.option("--total", default=20_000, show_default=True, help="In the graph at the end.")
def main(inputs: tuple[Path, ...], articles: int, total: int) -> None:
    cores = sorted(os.sched_getaffinity(0))[:2]
    os.sched_setaffinity(0, cores)  # servers, worker and submitter all inherit this
    news = read_news(inputs)
    with own_servers() as folder, connect() as graph, Worker(folder / "worker.log") as worker:
        leader = psutil.Process(worker.ready().process.pid)
        file = folder / "news.jsonl"
        _run("submit", write_copies(news, range(articles), file), "--wait")
        server = LocalNeo4j(load_settings()).process()
        parts = {"children": leader.children(), "linker and sweeps": [leader], "Neo4j": [server]}

        write_copies(news, range(articles, 2 * articles), file)
        alone, used = (1000 * s / articles for s in _run("extract", file, "--format", "jsonl", core=cores[0]))
        print(f"kg extract, one core: {1000 / alone:.1f} articles/s, {alone:.1f} ms, {used:.1f} ms of CPU")

        start = articles
        for end in sorted({2 * articles, max(2 * articles, total - articles), max(2 * articles, total)}):
            write_copies(news, range(start, end), file)
            before = _cpu_seconds(parts)
            seconds, submitting = _run("submit", file, "--wait")
            cpu = {name: after - before[name] for name, after in _cpu_seconds(parts).items()}
            each = 1000 / (end - start)
            shares = ", ".join(f"{name} {s * each:.1f}" for name, s in (cpu | {"submit": submitting}).items())
            print(
                f"stream, articles {start:,} to {end:,}: {1000 / each / seconds:.1f} articles/s, "
                f"{alone / each / seconds:.2f} times kg extract, {seconds * each:.1f} ms, "
                f"worker {worker.megabytes():.0f} MB, {list_events(graph).total:,} events\n"
                f"  ms of CPU an article: {shares}",
                flush=True,
            )
            start = end
        assert count(graph, "done") + count(graph, "skipped") == start


if __name__ == "__main__":
    main()
