"""Commands that read the graph: events, query."""

import json
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from kg.cli.output import format_option, note, print_jsonl, print_line, print_rows, write_csv

if TYPE_CHECKING:
    from kg.events import Event, EventDetail, EventFilter
    from kg.store.connection import Graph

Row = dict[str, Any]
_TABLE_ROWS = 50
_TABLE_COLUMNS = ("id", "date", "event", "sources", "values")
_CHANGE_COLUMNS = ("change_slot", "change_reason", "change_old", "change_new", "change_sentence")
_EVIDENCE_COLUMNS = ("slot", "value", "chosen", "sources", "article", "published", "sentence")


def _overview(event: "Event") -> Row:
    from kg.events.exports import labels

    values = {slot: some[:3] for slot, some in event.values.items() if slot != "date" or not event.date}
    remarks = {
        "recalled": not (event.current or event.catalogue),
        "doubtful": event.current and event.doubtful,
        "hidden": event.hidden,
        "disputed": event.disputed,
    }
    remark = "".join(f" ({word})" for word, holds in remarks.items() if holds)
    cells = (event.id, event.day, event.title + remark, event.sources, labels(values))
    return dict(zip(_TABLE_COLUMNS, cells, strict=True))


def _list(graph: "Graph", wanted: "EventFilter", limit: int | None, output_format: str) -> None:
    from kg.events import exports, listing

    if output_format == "table":
        page = listing.list_events(graph, wanted, limit=limit or _TABLE_ROWS)
        if not page.total:
            note(
                "No event matches. `kg ingest` and `kg submit` add articles, and --all adds recalled events."
            )
            return
        print_rows(_TABLE_COLUMNS, map(_overview, page.events), output_format)
        if page.total > len(page.events) and not limit:
            note(f"The latest {_TABLE_ROWS} of {page.total:,}. Give --limit or --format csv for more.")
        return
    columns = (
        [] if output_format == "jsonl" else exports.flat_columns(listing.slots_in_use(graph, wanted.type))
    )
    found = listing.stream_events(graph, wanted, limit=limit or listing.ALL)
    if not (first := list(islice(found, 1))):
        listing.check_slots(graph, wanted)
    convert = exports.as_record if output_format == "jsonl" else exports.as_row
    rows = (convert(*pair) for pair in chain(first, found))
    if output_format == "geojson":
        exports.write_geojson(columns, rows, sys.stdout)
    else:
        print_rows(columns, rows, output_format)


def _evidence_rows(detail: "EventDetail", quotes: int | None) -> Iterator[Row]:
    for slot, values in detail.slots.items():
        for supported in values:
            for evidence in supported.evidence[:quotes]:
                article, value = evidence.article, supported.value
                cells = (slot, value.label, supported.chosen, value.sources, article.id or article.key)
                sentence = " ".join(evidence.sentence.split())
                yield dict(zip(_EVIDENCE_COLUMNS, (*cells, article.published, sentence), strict=True))


def _show(graph: "Graph", event_id: str, output_format: str) -> None:
    from dataclasses import asdict

    from kg.events import read_event

    if (detail := read_event(graph, event_id)) is None:
        raise click.ClickException(f"No event has the id {event_id!r}. `kg events` lists them.")
    event = detail.event
    if event.id != event_id:
        note(f"{event_id} has become {event.id}.")
    if output_format == "jsonl":
        print_jsonl([asdict(detail)])
    elif output_format == "csv":
        print_rows(_EVIDENCE_COLUMNS, _evidence_rows(detail, None), output_format)
    else:
        print_line([event.title, event.date, f"{event.articles:,} article(s), {event.sources:,} source(s)"])
        print_rows(_EVIDENCE_COLUMNS, _evidence_rows(detail, 1), output_format)
        for entry in event.catalogue:
            print_line([f"{entry.name} record", entry.id, entry.url])
        for one in event.corrections:
            print_line([f"Correction {one.id}:", f"{one.action} {one.what}", one.who, one.when, one.note])
        for slot, value in event.disputed.items():
            print_line([f"Later news disagrees with the corrected {slot}:", value.label])
        for slot, steps in detail.history.items():
            print_line([f"{slot} over time:", "; ".join(f"{s.value.label} ({s.published})" for s in steps)])


def _follow(
    graph: "Graph",
    wanted: "EventFilter",
    url: str | None,
    name: str,
    only_new: bool,
    changes: bool,
    minor: bool,
    output_format: str,
) -> None:
    from extract.errors import InputError
    from kg.alerts.following import Alert, Follower
    from kg.alerts.webhook import Webhook
    from kg.events import exports, listing

    try:
        listing.check_slots(graph, wanted)
    except InputError as error:  # its domain may be yet to come
        note(f"{error} Following all the same.")
    follower = Follower(graph, wanted, f"{name} {url or ''}", note, changes, minor)
    # The header comes before the events, which may be the first of their type.
    columns = [*exports.flat_columns(()), "values", *(_CHANGE_COLUMNS if changes else ())]

    def announce(alert: Alert) -> None:
        event, change = alert.event, alert.change
        if webhook:
            webhook.post(alert.as_json(), alert.key)
        if output_format == "jsonl":
            print_jsonl([alert.as_json()])
        elif output_format == "csv":
            row = exports.as_row(event, alert.reports) | {"values": exports.labels(event.values)}
            row |= {name: getattr(change, name.removeprefix("change_"), None) for name in _CHANGE_COLUMNS}
            write_csv(columns, [row], sys.stdout, header=False)
        elif change:
            old = "none" if change.old is None else change.old
            figures = f"{change.slot} {change.reason}: {old} → {change.new}"
            print_line([event.id, event.day, event.title, figures, change.sentence])
        else:
            print_line(_overview(event).values())
        sys.stdout.flush()

    with ExitStack() as stack:
        webhook = stack.enter_context(Webhook(url, follower.pause, note)) if url else None
        for stop in (signal.SIGINT, signal.SIGTERM):
            stack.callback(
                signal.signal, stop, signal.signal(stop, lambda *_: setattr(follower, "stopping", True))
            )
        if only_new:
            follower.skip_existing()
        if output_format == "csv":
            write_csv(columns, [], sys.stdout)
        note("Following. Ctrl-C stops.")
        follower.follow(announce)


@click.command()
@click.argument("event_id", metavar="[ID]", required=False)
@click.option("--where", multiple=True, metavar="CONDITION", help='Such as "magnitude>=6"; may be repeated.')
@click.option("--type", help="Only events of this type.")
@click.option("--since", metavar="DATE", help="From this year, month or day.")
@click.option("--until", metavar="DATE", help="Up to and including this year, month or day.")
@click.option("--place", help="Part of a place's name, a country, or a country code.")
@click.option("--main", is_flag=True, help="Leave out the events that no article is about.")
@click.option(
    "--only", type=click.Choice(["news", "catalogue"]), help="Events that no other kind of source has."
)
@click.option("--all", is_flag=True, help="Add the events that are only recalled, and the doubtful ones.")
@click.option(
    "--limit", type=click.IntRange(1, 10**12), help=f"[default: {_TABLE_ROWS} in a table, else all]"
)
@click.option(
    "--follow", is_flag=True, help="Keep running, and print each event once, when it first matches."
)
@click.option(
    "--webhook", metavar="URL", envvar="KG_WEBHOOK", show_envvar=True, help="With --follow: post it too."
)
@click.option(
    "--changes",
    is_flag=True,
    help="With --follow: also tolls that cross the filter, double or are corrected.",
)
@click.option("--minor", is_flag=True, help="With --follow: also small events that only a catalogue has.")
@click.option("--only-new", is_flag=True, help="With --follow: on the first run, skip what matches already.")
@click.option("--name", default="", help="With --follow: keep this follower apart from others like it.")
@click.option(
    "--templates", is_flag=True, help="Print each article's templates instead, as `kg extract` does."
)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "jsonl", "csv", "geojson"]),
    default="table",
    show_default=True,
    help="How to print the data.",
)
def events(
    event_id: str | None,
    limit: int | None,
    follow: bool,
    webhook: str | None,
    only_new: bool,
    changes: bool,
    minor: bool,
    name: str,
    templates: bool,
    output_format: str,
    **filters: Any,
) -> None:
    """List, export or follow current events, the latest first. With an ID, show the evidence for it."""
    from kg.events import EventFilter
    from kg.graph import connect
    from kg.reports.templates import stored_extractions

    typed_webhook = click.get_current_context().get_parameter_source("webhook") is ParameterSource.COMMANDLINE
    if not follow and (typed_webhook or only_new or changes or minor or name):
        raise click.UsageError("--webhook, --changes, --minor, --only-new and --name need --follow.")
    if follow and (limit or filters["all"] or output_format == "geojson"):
        raise click.UsageError("--follow takes no --limit, --all or --format geojson.")
    if (event_id or templates) and (follow or limit or any(filters.values()) or output_format == "geojson"):
        raise click.UsageError("An ID or --templates takes no filter, --limit, --follow or --format geojson.")
    wanted = EventFilter(**filters)
    with connect() as graph:
        if templates:
            print_jsonl(stored_extractions(graph))
        elif event_id:
            _show(graph, event_id, output_format)
        elif follow:
            _follow(graph, wanted, webhook, name, only_new, changes, minor, output_format)
        else:
            _list(graph, wanted, limit, output_format)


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
    from kg.graph import connect
    from kg.store.reading import read_only_query

    text = sys.stdin.read() if cypher == "-" else cypher
    if not text.strip():
        raise click.UsageError("The query is empty.")
    with connect() as graph, read_only_query(graph, text, parameters, timeout) as (columns, rows):
        print_rows(columns, rows, output_format)


COMMANDS = (events, query)
