"""`kg related` and `kg search`: asking the graph what is connected, and what has some words."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from kg.cli.output import format_option, note, print_jsonl, print_line, print_rows

if TYPE_CHECKING:
    from kg.related import Connected, Path

_MOST = click.IntRange(1, 10_000)
_RESULT = ("kind", "id", "name", "type", "day", "score", "count")


def _sentences(path: "Path") -> Iterator[str]:
    """Each distinct sentence, after its article's id or key."""
    cited = {
        step.sentence: step.article and (step.article["id"] or step.article["key"])
        for step in path.steps
        if step.sentence
    }
    return (f"[{article}] {sentence}" if article else sentence for sentence, article in cited.items())


def _result(kind: str, one: "Connected") -> dict[str, Any]:
    node = one.node
    return dict(
        zip(_RESULT, (kind, node.key, node.name, node.type, node.day, one.score, one.count), strict=True)
    )


def _print_results(heading: str, results: "list[Connected]") -> None:
    if results:
        print_line([])
        print_line([heading])
    for one in results:
        event_id = one.event and one.event.id
        print_line(
            [f"{one.score:.3f}", event_id, one.node.day or None, one.node.name, f"({one.count} path(s))"]
        )
        said: set[str] = set()
        for path in one.paths:
            print_line(["  ", path.text])
            for sentence in _sentences(path):
                if sentence not in said:
                    print_line(["      ", sentence])
                said.add(sentence)


@click.command()
@click.argument("start", metavar="EVENT-OR-NAME", nargs=-1, required=True)
@click.option(
    "--top", type=_MOST, default=10, show_default=True, help="How many events, and how many actors."
)
@click.option(
    "--paths", type=click.IntRange(0), default=3, show_default=True, help="How many to show for each."
)
@click.option("--damping", default=0.4, show_default=True, help="How much hubs are discounted, from 0 to 1.")
@format_option
def related(start: tuple[str, ...], top: int, paths: int, damping: float, output_format: str) -> None:
    """Rank the events and actors that are connected to an event, an actor or a place.

    The score is the degree-weighted path count, in which a path through a hub, such as a large country,
    counts for little. Each path is shown with its sentences.
    """
    from kg.graph import connect
    from kg.related import find_related

    with connect() as graph:
        found = find_related(graph, " ".join(start), top=top, paths=paths, damping=damping)
    results = [*(("event", one) for one in found.events), *(("actor", one) for one in found.actors)]
    if output_format == "jsonl":
        print_jsonl(_result(kind, one) | {"paths": list(map(asdict, one.paths))} for kind, one in results)
    elif output_format == "csv":
        rows = (
            _result(kind, one) | details
            for kind, one in results
            for details in [
                {
                    "pattern": p.pattern,
                    "path": p.text,
                    "weight": p.weight,
                    "sentences": "\n".join(_sentences(p)),
                }
                for p in one.paths
            ]
            or [{}]
        )
        print_rows([*_RESULT, "pattern", "path", "weight", "sentences"], rows, output_format)
    else:
        for node in found.start:
            print_line([node.key, node.day or None, node.name, f"({node.type})"])
        _print_results("Events", found.events)
        _print_results("Actors", found.actors)
    if not results:
        note("No other event shares a place or an actor with it, recalls it, or is recalled by it.")


@click.command()
@click.argument("words", nargs=-1, required=True)
@click.option(
    "--limit", type=_MOST, default=10, show_default=True, help="How many events, and how many articles."
)
@click.option("--all", "everything", is_flag=True, help="Add the hidden and the doubtful events.")
@format_option
def search(words: tuple[str, ...], limit: int, everything: bool, output_format: str) -> None:
    """Find the events and the articles that have all these words, whatever their case and accents.

    Words within '"double quotes"' must stand together, and 'evacu*' matches any word that starts so.
    """
    from kg.graph import connect
    from kg.search import search as find

    with connect() as graph:
        found = find(graph, " ".join(words), limit=limit, all=everything)
    events = [
        {"kind": "event", "id": one.event.id, "date": one.event.day, "title": one.event.title}
        | {"type": one.event.type, "articles": one.event.articles, "matching_articles": one.articles}
        for one in found.events
    ]
    articles = [{"kind": "article", "date": one.published} | asdict(one) for one in found.articles]
    if output_format != "table":
        columns = ["kind", "id", "key", "date", "title", "url", "sentence", "events"]
        print_rows(columns, [*events, *articles], output_format)
    else:
        if events:
            print_rows(["id", "date", "title", "articles"], events, output_format)
        if events and articles:
            print_line([])
        if articles:
            shown = (one | {"date": (one["date"] or "")[:10]} for one in articles)
            print_rows(["key", "date", "title", "sentence"], shown, output_format)
    if not (events or articles):
        note("Nothing has all these words.")
    elif found.has_more:
        note(f"These are the best {limit} of each. --limit N gives more.")


COMMANDS = (related, search)
