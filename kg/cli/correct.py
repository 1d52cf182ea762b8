"""`kg correct`: putting an event right for good."""

from collections.abc import Callable
from typing import Any

import click

from kg.cli.output import format_option, note, print_rows

_COLUMNS = ("id", "action", "event", "what", "who", "when", "note")


def _signed(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that say who makes a correction, and why."""
    who = click.option("--who", envvar="KG_ANALYST", show_envvar=True, help="[default: your login name]")
    return click.option("--note", help="Why.")(who(command))


def _done(correction_id: str) -> None:
    note(f"Recorded. `kg correct undo {correction_id}` takes it back.")


@click.group()
def correct() -> None:
    """Put an event right. A correction survives later reports and new models, until you undo it."""


@correct.command("set")
@click.argument("event")
@click.argument("pairs", metavar="SLOT=VALUE...", nargs=-1, required=True)
@_signed
def set_values(event: str, pairs: tuple[str, ...], **signature: Any) -> None:
    """Set values, such as deaths=251 or "location=Lorca, Spain". Nothing after = empties a slot."""
    from kg.events import corrections
    from kg.graph import connect

    if bare := next((pair for pair in pairs if "=" not in pair), None):
        raise click.UsageError(f"Write SLOT=VALUE, not {bare!r}, and put a value with spaces in quotes.")
    values = dict(pair.split("=", 1) for pair in pairs)
    with connect() as graph:
        _done(corrections.set_values(graph, event, values, **signature))


@correct.command()
@click.argument("events", metavar="EVENT EVENT", nargs=2)
@_signed
def merge(events: tuple[str, str], **signature: Any) -> None:
    """Make two events one. It keeps the older id."""
    from kg.events import corrections
    from kg.graph import connect

    with connect() as graph:
        _done(corrections.merge_events(graph, *events, **signature))


@correct.command()
@click.argument("event")
@click.argument("articles", metavar="ARTICLE...", nargs=-1, required=True)
@_signed
def split(event: str, articles: tuple[str, ...], **signature: Any) -> None:
    """Make some articles or catalogue records, by id, URL or key, into an event of their own."""
    from kg.events import corrections
    from kg.graph import connect

    with connect() as graph:
        _done(corrections.split_event(graph, event, articles, **signature))


@correct.command()
@click.argument("event")
@_signed
def hide(event: str, **signature: Any) -> None:
    """Keep an event out of lists and alerts. `kg events --all` still shows it."""
    from kg.events import corrections
    from kg.graph import connect

    with connect() as graph:
        _done(corrections.hide_event(graph, event, **signature))


@correct.command("list")
@format_option
def list_corrections(output_format: str) -> None:
    """List the corrections, the oldest first."""
    from kg.events import corrections
    from kg.graph import connect

    with connect() as graph:
        print_rows(_COLUMNS, corrections.list_corrections(graph), output_format)


@correct.command()
@click.argument("correction_id", metavar="ID")
def undo(correction_id: str) -> None:
    """Take a correction back, as if it had never been made."""
    from kg.events import corrections
    from kg.graph import connect

    with connect() as graph:
        corrections.undo_correction(graph, correction_id)
    note(f"Undid {correction_id}.")


COMMANDS = (correct,)
