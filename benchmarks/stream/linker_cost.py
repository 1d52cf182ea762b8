"""What linking costs a report: as one event grows, as the graph does, and in a backfill.

python -m benchmarks.stream.linker_cost [--reports 5000] [--events 10000]
"""

import random
import time
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Any

import click

from benchmarks.stream.servers import own_servers
from extract.documents import Article
from extract.pipeline.model import Model
from extract.templates import Filler, Quote, Template
from kg.events import link, list_events
from kg.graph import connect
from kg.reports.rules import DomainRules
from kg.store.chunks import chunks
from kg.store.connection import Graph
from tests.support.graphs import empty, write_extractions

_BATCH = 128
_TIMED = 100
_START = datetime(2031, 3, 4)

News = tuple[Article, Template]
Make = Callable[[int], News]


def _news(number: int, published: datetime, struck: datetime, country: int, **values: Any) -> News:
    town = random.Random(number).randrange(30)
    spot = {"latitude": country + town / 60, "longitude": 3 * country + town / 60}
    values["location"] = {"name": f"Town {town} of {country}", "country": f"C{country}", **spot}
    values["date"] = str(struck.date())
    slots = {
        name: (Filler("Text" if name != "location" else value["name"], 0, 4, 0.9, value),)
        for name, value in values.items()
    }
    article = Article(
        source="made up", id=str(number), published=published.isoformat(), text=f"Text {number}"
    )
    return article, Template("Earthquake", True, 0.9, (Quote("Text", 0, 4, 0.9),), slots)


def _of_one_event(number: int) -> News:
    """A report every two minutes, with a toll that keeps rising."""
    published = _START + timedelta(minutes=2 * number)
    return _news(number, published, _START, 0, magnitude=7.7 + number % 3 / 10, deaths=number // 10)


def _of_many_events(number: int) -> News:
    """Twenty reports a day, in 50 countries."""
    published, draw = _START + timedelta(days=number / 20), random.Random(number)
    return _news(number, published, published, draw.randrange(50), magnitude=draw.randrange(40, 80) / 10)


class Timer:
    """Writes made-up news with the packaged model's rules, and times the linking alone."""

    def __init__(self, graph: Graph) -> None:
        model = Model.load()
        self.graph, self.domain = graph, model.domain
        self.rules = DomainRules.of(model.domain, model.linking)

    def milliseconds(self, make: Make, numbers: Sequence[int], batch: int, *, goes_on: bool = False) -> float:
        """The time for each report, linked as `kg ingest` does: after every batch, and at the end.

        A stream that `goes_on`, as a worker's does, has no end.
        """
        seconds = 0.0
        for some in [*chunks(numbers, batch), *([] if goes_on else [[]])]:
            write_extractions(self.graph, self.domain, list(map(make, some)), self.rules)
            started = time.perf_counter()
            link(self.graph, patient=bool(some))
            seconds += time.perf_counter() - started
        return 1000 * seconds / len(numbers)

    def compare(self, label: str, make: Make, total: int, batch: int, timed: int) -> None:
        """The small graph comes last, so that the server is as warm for it as for the large one."""
        empty(self.graph)
        self.milliseconds(make, range(2 * _BATCH)[::-1], _BATCH // 4)
        empty(self.graph)
        forward = self.milliseconds(make, range(total), _BATCH)
        self.milliseconds(make, range(total, total + timed), batch, goes_on=True)
        large = self.milliseconds(make, range(total + timed, total + 2 * timed), batch, goes_on=True)
        events = list_events(self.graph).total
        empty(self.graph)
        backward = self.milliseconds(make, range(total)[::-1], _BATCH)
        empty(self.graph)
        self.milliseconds(make, range(total // 10), _BATCH)
        small = self.milliseconds(make, range(total // 10, total // 10 + timed), batch, goes_on=True)
        print(f"{total:,} reports of {label} ({events:,} listed), in ms a report")
        print(f"  {batch} at a time: after a tenth {small:.2f}, after all {large:.2f}, × {large / small:.2f}")
        print(f"  backfill: forward {forward:.2f}, in reverse {backward:.2f}, × {backward / forward:.2f}")


@click.command()
@click.option("--reports", default=5000, show_default=True, help="Of one event.")
@click.option("--events", default=3000, show_default=True, help="Reports of many events.")
def main(reports: int, events: int) -> None:
    with own_servers(), connect() as graph:
        timer = Timer(graph)
        if reports:
            timer.compare("one event", _of_one_event, reports, 1, _TIMED)
        if events:
            timer.compare("many events", _of_many_events, events, _BATCH, 4 * _BATCH)


if __name__ == "__main__":
    main()
