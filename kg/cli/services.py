"""Starting, stopping and describing the local servers."""

from typing import TYPE_CHECKING

import click

from kg.cli.feeds import print_feeds
from kg.cli.output import format_option, note, print_rows

if TYPE_CHECKING:
    from kg.feeds.state import FeedStatus

_FEED_COLUMNS = ("last_success", "last_error", "last_error_at")


def _feed_row(feed: "FeedStatus") -> dict[str, object]:
    """A feed among the servers, for programs."""
    state, problem = ("failing", feed.last_error) if feed.is_failing else ("ok", None)
    row = {"service": "feed", "state": state, "address": feed.source, "pid": None, "folder": None}
    return {**row, "problem": problem, **feed.model_dump(mode="json", include=set(_FEED_COLUMNS))}


def _print_status(output_format: str, *, with_feeds: bool = False) -> bool:
    """True if both servers run, and every part of a desk."""
    from dataclasses import asdict, fields

    from kg.status import Status, known_feeds, statuses

    found = statuses()
    feeds = known_feeds() if with_feeds and found[0].state == "running" else []
    columns, rows = [field.name for field in fields(Status)], list(map(asdict, found))
    if output_format == "table":
        print_rows([column for column in columns if any(row[column] for row in rows)], rows, output_format)
        print_feeds(feeds)
    else:
        print_rows(
            [*columns, *(_FEED_COLUMNS if feeds else ())], [*rows, *map(_feed_row, feeds)], output_format
        )
    return all(status.state == "running" for status in found)


@click.command()
@format_option
def up(output_format: str) -> None:
    """Start the local Neo4j and Redis, fetching them the first time.

    They keep running until `kg down`. Any command that needs one starts it too.
    """
    from kg.graph import connect
    from kg.services import broker_url

    broker_url()
    connect().close()
    _print_status(output_format)


@click.command()
def down() -> None:
    """Stop the local Neo4j and Redis. Their data stays."""
    from kg.services.desk_record import running_desk
    from kg.services.neo4j import LocalNeo4j
    from kg.services.valkey import LocalValkey
    from kg.settings import load_settings

    if desk := running_desk():
        raise click.ClickException(
            f"`kg run` would start them again. Stop it first: it is process {desk.pid}."
        )
    settings = load_settings()
    for server in (LocalValkey(settings), LocalNeo4j(settings)):
        note(f"Stopped {server.name}." if server.stop() else f"The local {server.name} was not running.")


@click.command()
@click.option("--check", is_flag=True, help="Exit with 1 unless both servers run, and every part of a desk.")
@format_option
def status(check: bool, output_format: str) -> None:
    """Say whether the servers, a desk and each feed work. Starts nothing."""
    if not _print_status(output_format, with_feeds=True) and check:
        raise click.exceptions.Exit(1)


COMMANDS = (up, down, status)
