"""The `kg` command. Commands import what they need when they run, so that `kg --help` is instant."""

import atexit
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from kg.cli import (
    asking,
    backup,
    browse,
    corpus,
    correct,
    demo,
    evaluate,
    events,
    extract,
    label,
    network,
    queue,
    run,
    serve,
    services,
    stream,
    train,
    watch,
)
from kg.cli.terminal import printable, set_up_output
from kg.collector import collect_seldom, skip_last_collection

_JOBS = {
    "Get started": ("demo", "run"),
    "Read the events": ("events", "search", "related", "serve", "browse", "query", "correct"),
    "Bring news in": ("ingest", "submit", "watch", "worker", "queue", "extract", "reprocess", "delete"),
    "Train a model": ("label", "corpus", "train", "evaluate"),
    "Explore a corpus's network": ("build-hin", "metapaths", "paths", "export-matrix", "export-network"),
    "Look after the servers": ("up", "down", "status", "backup", "restore"),
}


@contextmanager
def _printable_errors() -> Iterator[None]:
    """Error messages quote articles, arguments and file names."""
    try:
        yield
    except click.ClickException as error:
        error.message = printable(error.message)  # type: ignore[misc]
        raise


class _Kg(click.Group):
    """The group of all commands. It gives one line for a mistake that the user can put right."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _printable_errors():
            return super().parse_args(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        listed = {name for names in _JOBS.values() for name in names}
        others = [name for name in self.commands if name not in listed]
        width = max(map(len, self.commands))
        for job, names in {**_JOBS, "Other commands": others}.items():
            commands = {name: self.commands[name] for name in names if name in self.commands}
            if rows := [(name.ljust(width), one.get_short_help_str(200)) for name, one in commands.items()]:
                with formatter.section(job):
                    formatter.write_dl(rows)

    def invoke(self, ctx: click.Context) -> Any:
        from extract.errors import KgError

        with _printable_errors():
            try:
                return super().invoke(ctx)
            except KgError as error:
                raise click.ClickException(str(error)) from error
            except OSError as error:
                if error.filename is None:
                    raise
                raise click.ClickException(f"{error.filename}: {error.strerror}.") from error


@click.group(cls=_Kg, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="news-kg")
def main() -> None:
    """Turn a stream of news into a graph of events."""
    set_up_output()
    collect_seldom()
    atexit.register(skip_last_collection)


MODULES = (
    asking,
    backup,
    browse,
    corpus,
    correct,
    demo,
    evaluate,
    events,
    extract,
    label,
    network,
    queue,
    run,
    serve,
    services,
    stream,
    train,
    watch,
)
for module in MODULES:
    for command in module.COMMANDS:
        main.add_command(command)
