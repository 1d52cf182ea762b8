"""Commands that read the graph: events, query."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

import click
from click.core import ParameterSource

from kg.cli.output import format_option, note, print_jsonl, print_line, print_rows

if TYPE_CHECKING:
    from kg.events import EventDetail, EventFilter
    from kg.store.connection import Graph

Row = dict[str, Any]
T = TypeVar("T")
_TABLE_ROWS = 50
_EVIDENCE_COLUMNS = ("slot", "value", "chosen", "sources", "article", "published", "sentence")


def _digest_title(wanted: "EventFilter", centre: str | None) -> str:
    from kg.events.filters import moment

    title = f"Events near {centre}" if centre else "Events"
    if wanted.changed_since:
        title += f" that changed since {moment(wanted.changed_since):%Y-%m-%d %H:%M %Z}"
    return title


def _counted(records: Iterable[T], total: int) -> Iterator[T]:
    """An export shows its progress, unless its records are themselves what the terminal shows."""
    from kg.services.progress import counting

    with counting("Exported", total) as advance:
        for record in records:
            yield record
            if not sys.stdout.isatty():
                advance(1)


def _list(
    graph: "Graph", wanted: "EventFilter", limit: int | None, output_format: str, centre: str | None
) -> None:
    from kg.events import exports, listing
    from kg.events.digest import write_digest
    from kg.events.finding import Matches

    if output_format == "table":
        page = listing.list_events(graph, wanted, limit=limit or _TABLE_ROWS)
        if not page.total:
            note(
                "No event matches. `kg ingest` and `kg submit` add articles, and --all adds recalled events."
            )
            return
        print_rows(exports.OVERVIEW_COLUMNS, map(exports.overview, page.events), output_format)
        if page.total > len(page.events) and not limit:
            end = "first" if wanted.sort else "latest"
            note(f"The {end} {_TABLE_ROWS} of {page.total:,}. Give --limit or --format csv for more.")
        return
    listing.check_slots(graph, wanted)
    matches = Matches.of(graph, wanted)
    ids = matches.ids(limit or listing.ALL)
    is_flat = output_format in ("csv", "geojson")
    found = _counted(listing.events_among(matches, ids, first_link=is_flat), len(ids))
    if output_format == "markdown":
        write_digest(_digest_title(wanted, centre), found, sys.stdout)
        return
    columns = exports.flat_columns(listing.slots_in_use(graph, wanted.type)) if is_flat else []
    convert = exports.as_row if is_flat else exports.as_record
    rows = (convert(*pair) for pair in found)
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


def _day(published: str | None) -> str | None:
    """A table leaves out the clock, to make room for the sentence."""
    return published and published[: len("2031-03-04")]


def _show(graph: "Graph", event_id: str, output_format: str) -> None:
    from dataclasses import asdict

    from kg.events import read_event

    if (detail := read_event(graph, event_id)) is None:
        raise click.ClickException(f"No event has the id {event_id!r}. `kg events` lists them.")
    event = detail.event
    if not event.id.startswith(event_id.lower()):
        note(f"{event_id} has become {event.id}.")
    if output_format == "jsonl":
        print_jsonl([asdict(detail)])
    elif output_format == "csv":
        print_rows(_EVIDENCE_COLUMNS, _evidence_rows(detail, None), output_format)
    else:
        print_line([event.title, event.date, f"{event.articles:,} article(s), {event.sources:,} source(s)"])
        rows = (row | {"published": _day(row["published"])} for row in _evidence_rows(detail, 1))
        print_rows(_EVIDENCE_COLUMNS, rows, output_format)
        for entry in event.catalogue:
            print_line([f"{entry.name} record", entry.id, entry.url])
        for one in event.corrections:
            print_line([f"Correction {one.id}:", f"{one.action} {one.what}", one.who, one.when, one.note])
        for slot, value in event.disputed.items():
            print_line([f"Later news disagrees with the corrected {slot}:", value.label])
        for slot, steps in detail.history.items():
            print_line([f"{slot} over time:", "; ".join(f"{s.value.label} ({s.published})" for s in steps)])


@click.command()
@click.argument("event_id", metavar="[ID]", required=False)
@click.option("--where", multiple=True, metavar="CONDITION", help='Such as "magnitude>=6"; may be repeated.')
@click.option("--type", help="Only events of this type.")
@click.option("--since", metavar="DATE", help="From this year, month or day.")
@click.option("--until", metavar="DATE", help="Up to and including this year, month or day.")
@click.option("--place", help="Part of a place's name, a country, or a country code.")
@click.option("--near", metavar="PLACE", help='Such as "Valencia, Spain", or latitude,longitude.')
@click.option("--within", type=float, metavar="KM", help="With --near: the distance. [default: 100]")
@click.option("--changed-since", metavar="WHEN", help="New or changed since 24h, 7d, or a time.")
@click.option(
    "--sort",
    metavar="KEY",
    help="date, changed, distance, sources, or a slot such as deaths, the highest first. [default: date]",
)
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
    "--webhook", metavar="URL", envvar="KG_WEBHOOK", show_envvar=True, help="With --follow: post its JSON."
)
@click.option(
    "--notify",
    metavar="URL",
    envvar="KG_NOTIFY",
    show_envvar=True,
    help="With --follow: tell Slack, Discord, Mattermost, Teams or a mailbox.",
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
    type=click.Choice(["table", "jsonl", "csv", "geojson", "markdown"]),
    default="table",
    show_default=True,
    help="How to print the data.",
)
def events(
    event_id: str | None,
    limit: int | None,
    follow: bool,
    webhook: str | None,
    notify: str | None,
    only_new: bool,
    changes: bool,
    minor: bool,
    name: str,
    templates: bool,
    output_format: str,
    **filters: Any,
) -> None:
    """List, export or follow current events, the latest first. With an ID, show the evidence for it.

    The start of an id is enough, if no other has it.
    """
    from kg.events import EventFilter
    from kg.graph import connect
    from kg.reports.templates import stored_extractions
    from kg.stream.backlog import count_articles

    source = click.get_current_context().get_parameter_source
    typed = [one for one in ("webhook", "notify") if source(one) is ParameterSource.COMMANDLINE]
    is_document = output_format in ("geojson", "markdown")
    if not follow and (typed or only_new or changes or minor or name):
        raise click.UsageError(
            "--webhook, --notify, --changes, --minor, --only-new and --name need --follow."
        )
    if follow and (limit or is_document or any(filters[one] for one in ("all", "sort", "changed_since"))):
        raise click.UsageError(
            "--follow takes no --limit, --all, --sort, --changed-since, or --format geojson or markdown."
        )
    if (event_id or templates) and (follow or limit or any(filters.values()) or is_document):
        raise click.UsageError(
            "An ID or --templates takes no filter, --limit, --follow, or --format geojson or markdown."
        )
    if len(typed) == 1:  # it overrides the other's variable
        webhook, notify = (webhook, None) if typed == ["webhook"] else (None, notify)
    if follow and webhook and notify:
        raise click.UsageError("Give --webhook or --notify. For both, run two followers, as `kg run` can.")
    wanted, centre = EventFilter(**filters), None
    if wanted.near:
        from kg.events.nearness import find_centre

        centre = find_centre(wanted.near).label
        note(f"Near {centre}.")
    with connect() as graph:
        if templates:
            counts = count_articles(graph)
            print_jsonl(_counted(stored_extractions(graph), counts["done"] + counts["skipped"]))
        elif event_id:
            _show(graph, event_id, output_format)
        elif follow:
            from kg.alerts.following import Follower
            from kg.cli.following import follow_events

            follower = Follower(graph, wanted, name, note, changes, minor, webhook or notify)
            follow_events(follower, webhook, notify, only_new, output_format)
        else:
            _list(graph, wanted, limit, output_format, centre)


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
