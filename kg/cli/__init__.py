"""The `kg` command. Commands import what they need when they run, so that `kg --help` is instant."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

import click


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


for module in (
    "services",
    "corpus",
    "network",
    "browse",
    "train",
    "evaluate",
    "extract",
    "stream",
    "watch",
    "queue",
    "events",
    "backup",
    "demo",
):
    if find_spec(f"kg.cli.{module}"):
        for command in import_module(f"kg.cli.{module}").COMMANDS:
            main.add_command(command)
