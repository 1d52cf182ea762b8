"""Kill every part of the stream while it works, and compare the graph with that of a clean run.

python -m benchmarks.stream.faults NEWS... [--articles 2000]
"""

import subprocess
from pathlib import Path

import click

from benchmarks.stream.servers import own_servers
from kg.events import list_events
from kg.graph import connect
from tests.support.faults import fault_run
from tests.support.graphs import count, empty, picture
from tests.support.volume import read_news, write_copies
from tests.support.workers import KG


@click.command()
@click.argument("inputs", metavar="NEWS...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--articles", default=2000, show_default=True)
def main(inputs: tuple[Path, ...], articles: int) -> None:
    with own_servers() as folder, connect() as graph:
        news = write_copies(read_news(inputs), range(articles), folder / "news.jsonl")
        subprocess.run([KG, "ingest", news], check=True)
        clean = picture(graph)
        empty(graph)
        for fault in fault_run(graph, news, folder):
            print(
                f"{fault.name:18} {fault.queued:5} queued {fault.held:3} held {fault.recovery_seconds:6.1f} s"
            )
        if picture(graph) != clean:
            raise click.ClickException("The graph differs from that of the clean run.")
        events, failed = list_events(graph).total, count(graph, "failed")
        print(f"The graph equals the clean run's: {len(clean):,} nodes, {events:,} events, {failed} failed.")


if __name__ == "__main__":
    main()
