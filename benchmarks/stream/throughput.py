"""Articles a second through the queue into Neo4j, against one `kg extract` held to one core (Linux).

python -m benchmarks.stream.throughput NEWS... [--articles 2000] [--articles 20000]
"""

import os
import subprocess
import time
from pathlib import Path

import click
import psutil

from benchmarks.stream.rig import KG, Worker, count, own_servers, read_news, write_copies
from kg.graph.connection import connect
from kg.services.neo4j import LocalNeo4j
from kg.settings import load_settings


def _seconds(*arguments: str | Path, core: int | None = None) -> float:
    pin = [] if core is None else ["taskset", "--cpu-list", str(core)]
    started = time.perf_counter()
    subprocess.run([*pin, KG, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def _cpu_seconds(process: psutil.Process) -> float:
    return float(sum(process.cpu_times()[:2]))


@click.command()
@click.argument("inputs", metavar="NEWS...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--articles", "sizes", multiple=True, default=[2000], show_default=True, help="Repeat for more runs."
)
@click.option("--warm-up", default=2000, show_default=True, help="Articles that warm the server first.")
def main(inputs: tuple[Path, ...], sizes: tuple[int, ...], warm_up: int) -> None:
    cores = sorted(os.sched_getaffinity(0))[:2]
    os.sched_setaffinity(0, cores)  # servers, worker and submitter all inherit this
    news = read_news(inputs)
    with own_servers() as folder, connect() as graph, Worker(folder / "worker.log") as worker:
        worker.ready()
        server = LocalNeo4j(load_settings()).process()
        file = folder / "news.jsonl"
        _seconds("submit", write_copies(news, warm_up, file, "warm-up"), "--wait")
        alone = _seconds("extract", write_copies(news, sizes[0], file), "--format", "jsonl", core=cores[0])
        print(f"kg extract, one core: {sizes[0] / alone:.1f} articles/s")
        for run, size in enumerate(sizes):
            before = _cpu_seconds(server)
            seconds = _seconds("submit", write_copies(news, size, file, f"run {run}"), "--wait")
            print(
                f"stream, {size:,} articles: {size / seconds:.1f} articles/s, "
                f"{size / seconds / (sizes[0] / alone):.2f} times kg extract, "
                f"{1000 * seconds / size:.1f} ms an article, "
                f"Neo4j {1000 * (_cpu_seconds(server) - before) / size:.1f} ms of CPU an article, "
                f"worker {worker.megabytes():.0f} MB"
            )
        assert count(graph, "done") + count(graph, "skipped") == warm_up + sum(sizes)


if __name__ == "__main__":
    main()
