"""Commands that read the graph: events, query."""

import json
import sys
from contextlib import suppress
from typing import Any

import click

from kg.cli.output import format_option, note, print_rows

Row = dict[str, Any]
_TABLE_ROWS = 50


def _shown(filler: Row) -> Any:
    """The value if the article settles it, else the words."""
    value = filler["value"]
    if isinstance(value, dict):
        value = value.get("name") or ", ".join(str(part) for part in value.values() if part is not None)
    if value is None or value == "":
        return filler["text"]
    return f"{filler['qualifier']} {value}" if filler.get("qualifier") else value


def _slots(template: Row) -> Row:
    shown = {name: list(map(_shown, fillers)) for name, fillers in template["slots"].items()}
    return {
        name: values[0] if len(values) == 1 else "; ".join(map(str, values)) for name, values in shown.items()
    }


def _overview(template: Row) -> Row:
    article = template["article"]
    return {
        "article": article["id"] or article["key"],
        "published": article["published"],
        "type": template["type"],
        "main": template["main"],
        "confidence": template["confidence"],
        "title": article["title"],
        "url": article["url"],
    }


@click.command()
@click.option("--type", "event_type", help="Only events of this type.")
@click.option(
    "--limit", type=click.IntRange(1, 10**12), help=f"[default: {_TABLE_ROWS} in a table, else all]"
)
@format_option
def events(event_type: str | None, limit: int | None, output_format: str) -> None:
    """List the stored templates, the latest publication first."""
    from kg.graph.connection import connect
    from kg.graph.templates import list_templates, slot_names

    with connect() as graph:
        if output_format == "jsonl":
            print_rows((), list_templates(graph, event_type, limit), output_format)
        elif output_format == "csv":
            fixed = ["article", "published", "type", "main", "confidence", "title", "url"]
            names = {
                slot: f"slot_{slot}" if slot in fixed else slot for slot in slot_names(graph, event_type)
            }
            rows = (
                _overview(template)
                | {names.get(slot, slot): value for slot, value in _slots(template).items()}
                for template in list_templates(graph, event_type, limit)
            )
            print_rows([*fixed, *names.values()], rows, output_format)
        else:
            most = limit or _TABLE_ROWS
            found = list(list_templates(graph, event_type, most + 1))
            if not found:
                note("No stored template matches. `kg ingest` and `kg submit` add articles.")
                return
            rows = (
                _overview(template) | {"slots": ", ".join(f"{k}: {v}" for k, v in _slots(template).items())}
                for template in found[:most]
            )
            print_rows(["article", "published", "type", "slots"], rows, output_format)
            if len(found) > most and not limit:
                note(f"These are the latest {most}. Give --limit or --format csv for more.")


def _parameters(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> Row:
    parameters: Row = {}
    for name, equals, value in (pair.partition("=") for pair in pairs):
        if not equals:
            raise click.BadParameter("write NAME=VALUE.")
        parameters[name] = value
        with suppress(ValueError):
            parameters[name] = json.loads(value)
    return parameters


@click.command()
@click.argument("cypher")
@click.option(
    "--param",
    "parameters",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_parameters,
    help="The value of $NAME: JSON, or else text.",
)
@click.option(
    "--timeout", type=click.FloatRange(0.001, 86_400), default=60, show_default=True, help="Seconds."
)
@format_option
def query(cypher: str, parameters: Row, timeout: float, output_format: str) -> None:
    """Run a read-only Cypher query. With -, read it from standard input."""
    from kg.graph.connection import connect
    from kg.graph.reading import read_only_query

    text = sys.stdin.read() if cypher == "-" else cypher
    if not text.strip():
        raise click.UsageError("The query is empty.")
    with connect() as graph, read_only_query(graph, text, parameters, timeout) as (columns, rows):
        print_rows(columns, rows, output_format)


COMMANDS = (events, query)
