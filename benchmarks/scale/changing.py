"""Time the features that change a graph: more news through each interface, corrections and deletions.

python -m benchmarks.scale.changing DATA FOLDER

DATA and FOLDER are as for benchmarks.scale.build. Each graph is copied first. Everything is done twice, and
the second round is timed, since Neo4j plans its queries in the first.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import islice
from pathlib import Path

import click

from benchmarks.scale.build import KEPT, graph_of
from benchmarks.scale.homes import Home
from benchmarks.scale.upkeep import Steps, print_costs
from benchmarks.scale.year import ARTICLES, Year
from extract.documents import Article
from kg import api
from kg.graph import connect
from kg.store.connection import Row
from tests.support.workers import Worker

_FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)
_ADDED = 500
_LAST_PUBLISHED = "MATCH (a:KGArticle) RETURN max(a.published) AS published"
_SUBJECT = """
    MATCH (e:KGEvent {listed: true}) WHERE e.articles >= 3
    WITH e ORDER BY $order * e.articles, e.day DESC LIMIT 1
    MATCH (other:KGEvent {listed: true, type: e.type, only: 'news'}) WHERE other <> e
    WITH e, other ORDER BY other.articles, other.day DESC LIMIT 1
    MATCH (a:KGArticle)-->(:KGTemplate)-->(e)
    RETURN e.id AS id, other.id AS other, min(a.key) AS article
"""


def _read(query: str, **parameters: object) -> Row:
    with connect() as graph:
        return graph.read(query, **parameters)[0]


def _timed(call: Callable[..., object], *arguments: object, **options: object) -> str:
    started = time.perf_counter()
    call(*arguments, **options)
    return f"{time.perf_counter() - started:,.2f} s"


def _adding(home: Home, news: Iterator[Article]) -> Steps:
    def next_file() -> Path:
        file = home.folder.with_name("news.jsonl")
        file.write_text("".join(f"{one.model_dump_json()}\n" for one in islice(news, _ADDED)), "utf-8")
        return file

    yield f"{_ADDED} more articles by `kg ingest`", _timed(home.run, "ingest", next_file())
    yield f"{_ADDED} more by Python", _timed(api.ingest, api.read(next_file()))
    with Worker(home.folder.with_name("worker.log")) as worker:
        worker.ready()
        yield f"{_ADDED} more by the queue", _timed(home.run, "submit", next_file(), "--wait")
        worker.stop()


def _correcting(home: Home, name: str, event: Row) -> Steps:
    def undo() -> str:
        [correction] = api.corrections()
        return _timed(api.undo, correction["id"])

    yield f"`kg correct set`, {name}", _timed(home.run, "correct", "set", event["id"], "deaths=77")
    undo()
    yield f"Set a value, {name}", _timed(api.set_values, event["id"], {"deaths": 77})
    undo()
    yield f"Hide {name}", _timed(api.hide, event["id"])
    undo()
    yield f"Split {name}", _timed(api.split, event["id"], event["article"])
    yield f"Undo the split of {name}", undo()
    yield f"Merge {name}", _timed(api.merge, event["id"], event["other"])
    undo()
    yield f"Delete an article of {name}", _timed(api.delete, event["article"])


@click.command()
@click.argument("data", type=_FOLDER)
@click.argument("folder", type=_FOLDER)
@click.option("--articles", "sizes", multiple=True, type=int, default=(*KEPT, ARTICLES), show_default=True)
def main(data: Path, folder: Path, sizes: Sequence[int]) -> None:
    def one_round(home: Home, news: Iterator[Article]) -> Steps:
        yield from _adding(home, news)
        for name, order in ("a small event", 1), ("the largest event", -1):
            yield from _correcting(home, name, _read(_SUBJECT, order=order))

    def steps(articles: int, copy: Home) -> Steps:
        original, backup = graph_of(folder, articles), copy.folder.with_name("backup.dump")
        original.run("backup", backup)
        original.run("down")
        copy.run("restore", backup)
        start = datetime.fromisoformat(_read(_LAST_PUBLISHED)["published"])
        news = Year(data, seed=1, start=start).articles()
        list(one_round(copy, news))
        yield from one_round(copy, news)

    print_costs(folder, sizes, steps)


if __name__ == "__main__":
    main()
