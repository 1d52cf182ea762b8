"""Starting, stopping and describing the local servers."""

import click

from kg.cli.output import format_option, note, print_rows


def _print_status(output_format: str) -> bool:
    """True if both servers run."""
    from dataclasses import asdict, fields

    from kg.status import Status, statuses

    found = statuses()
    columns = [field.name for field in fields(Status)]
    if output_format == "table":
        columns = [column for column in columns if any(getattr(status, column) for status in found)]
    print_rows(columns, map(asdict, found), output_format)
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
    from kg.services.neo4j import LocalNeo4j
    from kg.services.valkey import LocalValkey
    from kg.settings import load_settings

    settings = load_settings()
    for server in (LocalValkey(settings), LocalNeo4j(settings)):
        note(f"Stopped {server.name}." if server.stop() else f"The local {server.name} was not running.")


@click.command()
@click.option("--check", is_flag=True, help="Exit with 1 unless both run.")
@format_option
def status(check: bool, output_format: str) -> None:
    """Say where Neo4j and Redis are and whether they run. Starts nothing."""
    if not _print_status(output_format) and check:
        raise click.exceptions.Exit(1)


COMMANDS = (up, down, status)
