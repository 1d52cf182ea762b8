"""The `kg` command. Commands import what they need when they run, so that `kg --help` is instant."""

import io
import sys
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


class _Kg(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        from extract.errors import KgError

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
    # Data is UTF-8 in any locale, as articles hold letters that others lack.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)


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
