"""The `kg` command. Commands import what they need when they run, so that `kg --help` is instant."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from kg.cli import (
    backup,
    browse,
    corpus,
    demo,
    evaluate,
    events,
    extract,
    network,
    queue,
    serve,
    services,
    stream,
    train,
    watch,
)
from kg.cli.terminal import printable, set_up_output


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
    # The last collection would walk every object of every library, and take a quarter of a short command.
    atexit.register(gc.freeze)


MODULES = (
    backup,
    browse,
    corpus,
    demo,
    evaluate,
    events,
    extract,
    network,
    queue,
    serve,
    services,
    stream,
    train,
    watch,
)
for module in MODULES:
    for command in module.COMMANDS:
        main.add_command(command)
