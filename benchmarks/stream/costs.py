"""The CPU time of the queue, the store and the linker, against that of extracting the same articles.

python -m benchmarks.stream.costs NEWS...

The articles go into an empty graph four times: by the queue on a server that has just started, and then by
the queue, by `kg ingest` and by Python. All CPU time beyond that of `kg extract` counts, Neo4j's included.
"""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import click
import psutil

from benchmarks.stream.servers import own_servers
from kg.graph import connect
from kg.services.neo4j import LocalNeo4j
from kg.services.valkey import LocalValkey
from kg.settings import load_settings
from tests.support.graphs import empty
from tests.support.volume import read_news
from tests.support.workers import KG, Worker

_PROGRAM = "import sys; from kg import api; api.ingest(api.read(*sys.argv[1:]))"

Running = Mapping[str, Sequence[psutil.Process | None]]


def _used(running: Running) -> dict[str, float]:
    ended = {"command": sum(os.times()[2:4])}
    return ended | {name: sum(sum(p.cpu_times()[:2]) for p in some if p) for name, some in running.items()}


def _cpu_seconds(command: Sequence[str | Path], running: Running) -> dict[str, float]:
    """What a command uses with its children, and what the running processes use meanwhile."""
    before = _used(running)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return {name: after - before[name] for name, after in _used(running).items()}


@click.command()
@click.argument("inputs", metavar="NEWS...", nargs=-1, required=True, type=click.Path(path_type=Path))
def main(inputs: tuple[Path, ...]) -> None:
    news = read_news(inputs)
    each = 1000 / len(news)
    with own_servers() as folder, connect() as graph:
        (first := folder / "first.jsonl").write_text(news[0].model_dump_json(), encoding="utf-8")
        start_up = _cpu_seconds([KG, "extract", first], {})["command"]
        whole = _cpu_seconds([KG, "extract", *inputs, "--format=jsonl", "--concurrency=1"], {})["command"]
        extraction = whole - start_up
        print(f"{len(news):,} articles, in ms of CPU for each. Extraction: {extraction * each:.2f}")

        def report(label: str, used: dict[str, float], reader: str, reading: float) -> None:
            """`reader` is the part that extracts, and `reading` what `kg extract` needs for the same."""
            used[reader] -= reading
            parts = ", ".join(f"{name} {seconds * each:.2f}" for name, seconds in used.items())
            print(f"{label}: {sum(used.values()) / extraction:.2f} times extraction ({parts})", flush=True)
            empty(graph)

        neo4j = {"Neo4j": [LocalNeo4j(load_settings()).process()]}
        for label in ("The queue, on a new server", "The queue"):
            with Worker(folder / "worker.log") as worker:
                leader = psutil.Process(worker.ready().process.pid)
                running = {"children": leader.children(), "linker": [leader], **neo4j}
                running["Redis"] = [LocalValkey(load_settings()).process()]
                used = _cpu_seconds([KG, "submit", *inputs, "--wait"], running)
                worker.stop()
            report(label, used, "children", extraction)
        report("kg ingest", _cpu_seconds([KG, "ingest", *inputs], neo4j), "command", whole)
        report("Python", _cpu_seconds([sys.executable, "-c", _PROGRAM, *inputs], neo4j), "command", whole)


if __name__ == "__main__":
    main()
