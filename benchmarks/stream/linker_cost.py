"""What linking costs an article, as one event grows and as the graph does. The reports are made up.

python -m benchmarks.stream.linker_cost [--reports 1000] [--events 20000]
"""

import random
import time
from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

import click

from benchmarks.stream.servers import own_servers
from extract.documents import Article
from extract.domains.schema import Domain
from extract.templates import Filler, Quote, Template
from kg.events import link, list_events
from kg.graph import connect
from kg.store.connection import Graph
from tests.support.graphs import empty, write_extractions

QUAKES = Domain.read("earthquake")
_BATCH = 128

Report = tuple[Article, Template]


def _report(number: int, day: date, country: int, dated: bool = True, **values: Any) -> Report:
    spot = {"latitude": country + random.random() / 2, "longitude": 3 * country + random.random() / 2}
    values["location"] = {"name": f"Town {random.randrange(30)}", "country": f"C{country}", **spot}
    values["date"] = str(day) if dated else None
    slots = {name: (Filler("Text", 0, 4, 0.9, value),) for name, value in values.items()}
    published = f"{day + timedelta(days=1)}T{number // 60 % 24:02}:{number % 60:02}:00" if dated else None
    article = Article(source="made up", id=str(number), published=published, text=f"Text {number}")
    return article, Template("Earthquake", True, 0.9, (Quote("Text", 0, 4, 0.9),), slots)


def _of_one_event(number: int) -> Report:
    return _report(number, date(2031, 3, 3), 0, magnitude=random.choice([7.7, 7.8, 7.9]), deaths=number // 10)


def _of_its_own_event(number: int) -> Report:
    """Twenty events a day, in 50 countries. One report in twenty has no date at all."""
    day = date(2031, 1, 1) + timedelta(days=number // 20)
    return _report(
        number, day, random.randrange(50), number % 20 > 0, magnitude=random.randrange(40, 80) / 10
    )


def _milliseconds(graph: Graph, make: Callable[[int], Report], numbers: range, batch: int) -> float:
    seconds = 0.0
    for start in numbers[::batch]:
        write_extractions(graph, QUAKES, [make(n) for n in range(start, min(start + batch, numbers.stop))])
        started = time.perf_counter()
        link(graph)
        seconds += time.perf_counter() - started
    return 1000 * seconds / len(numbers)


def _compare(graph: Graph, label: str, make: Callable[[int], Report], total: int, batch: int) -> None:
    """The last tenth comes first, so that the server is as warm for the small graph as for the large."""
    tenth = total // 10
    empty(graph)
    _milliseconds(graph, make, range(total - tenth), _BATCH)
    _milliseconds(graph, make, range(total, total + 20), batch)
    last = _milliseconds(graph, make, range(total - tenth, total), batch)
    events = list_events(graph).total
    empty(graph)
    first = _milliseconds(graph, make, range(tenth), batch)
    print(f"{label}, {events:,} events: first tenth {first:.2f} ms, last {last:.2f} ms, × {last / first:.2f}")


@click.command()
@click.option("--reports", default=1000, show_default=True, help="Of one event, linked one at a time.")
@click.option(
    "--events", default=20_000, show_default=True, help=f"Reports of many, linked {_BATCH} at a time."
)
def main(reports: int, events: int) -> None:
    random.seed(0)
    with own_servers(), connect() as graph:
        _compare(graph, f"{events:,} reports", _of_its_own_event, events, _BATCH)
        _compare(graph, f"{reports:,} reports", _of_one_event, reports, 1)


if __name__ == "__main__":
    main()
