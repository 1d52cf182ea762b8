"""Time every reading feature, through each of its interfaces, on the three graphs that were built.

python -m benchmarks.scale.reading FOLDER [--only WORDS] [--interface page] [--processor]

Each cell gives the median milliseconds at each size, and the ratio of the last two. The graphs take turns, so
that a busy moment weighs on all alike.
"""

import re
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import click
import httpx
import psutil

from benchmarks.scale.build import KEPT, graph_of
from benchmarks.scale.features import Feature, features
from benchmarks.scale.homes import KG, Home, processor_seconds
from benchmarks.scale.year import ARTICLES
from kg.graph import connect

INTERFACES = ("command", "python", "page", "json")
_WARM_UPS = 2


@dataclass(frozen=True)
class Served:
    """A graph with its dashboard running. `processes` are all that work on a request."""

    home: Home
    client: httpx.Client
    processes: Sequence[psutil.Process | None]
    features: Sequence[Feature]

    def _ask(self, feature: Feature, interface: str) -> None:
        asked = getattr(feature, interface)
        if interface == "command":
            subprocess.run([*KG, *map(str, asked)], check=True, capture_output=True)
        elif interface == "python":
            asked()
        else:
            self.client.get(asked).raise_for_status()

    def processor_time(self) -> float:
        finished = psutil.Process().cpu_times()
        commands: float = finished.children_user + finished.children_system
        return commands + sum(map(processor_seconds, self.processes))

    def milliseconds(self, number: int, interface: str, clock: Callable[["Served"], float]) -> float:
        self.home.enter()
        started = clock(self)
        self._ask(self.features[number], interface)
        return 1000 * (clock(self) - started)


@contextmanager
def served(folder: Path, articles: int) -> Iterator[Served]:
    home = graph_of(folder, articles)
    with (
        connect() as graph,
        subprocess.Popen([*KG, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            assert server.stdout is not None
            base, token = server.stdout.readline().strip().split("?token=")
            headers = {"Authorization": f"Bearer {token}"}
            with httpx.Client(base_url=base, headers=headers, timeout=300, trust_env=False) as client:
                processes = (psutil.Process(), psutil.Process(server.pid), home.neo4j())
                yield Served(home, client, processes, list(features(graph)))
        finally:
            server.terminate()


def _cell(graphs: Sequence[Served], number: int, interface: str, repeats: int, by_processor: bool) -> str:
    """The processor's clock ticks too seldom for a median. A command is timed last, when Neo4j is warm."""
    clock = Served.processor_time if by_processor else lambda _: time.perf_counter()
    skipped, counted = (0, max(1, repeats // 5)) if interface == "command" else (_WARM_UPS, repeats)
    turns = [[one.milliseconds(number, interface, clock) for one in graphs] for _ in range(skipped + counted)]
    typical = statistics.mean if by_processor else statistics.median
    times = [typical(some) for some in zip(*turns[skipped:], strict=True)]
    return f"{', '.join(f'{ms:,.0f}' for ms in times)} (× {times[-1] / max(times[-2], 1):.1f})"


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", default="", help="The features whose names match this regular expression.")
@click.option("--interface", "interfaces", multiple=True, type=click.Choice(INTERFACES), default=INTERFACES)
@click.option(
    "--articles", "sizes", multiple=True, type=int, default=(*KEPT, ARTICLES), help="Give two or more."
)
@click.option("--repeats", default=5, show_default=True)
@click.option("--processor", is_flag=True, help="Give processor time, which a busy machine disturbs less.")
def main(
    folder: Path, only: str, interfaces: Sequence[str], sizes: Sequence[int], repeats: int, processor: bool
) -> None:
    with ExitStack() as stack:
        graphs = [stack.enter_context(served(folder, articles)) for articles in sizes]
        print(f"| ms at {', '.join(f'{size:,}' for size in sizes)} articles | {' | '.join(interfaces)} |")
        print("|---" * (len(interfaces) + 1) + "|")
        for number, feature in enumerate(graphs[0].features):
            if re.search(only, feature.name):
                cells = {
                    interface: _cell(graphs, number, interface, repeats, processor)
                    for interface in reversed(interfaces)
                    if getattr(feature, interface)
                }
                print(
                    f"| {feature.name} | {' | '.join(cells.get(one, '') for one in interfaces)} |", flush=True
                )


if __name__ == "__main__":
    main()
