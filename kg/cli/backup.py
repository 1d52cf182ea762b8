"""`kg backup` and `kg restore`."""

from pathlib import Path

import click

from kg.cli.consent import confirm, yes_option
from kg.cli.output import note


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@yes_option
def backup(file: Path, yes: bool) -> None:
    """Write the local graph to FILE. Neo4j stops meanwhile, and workers wait for it."""
    from rich.filesize import decimal

    from kg.backups import back_up

    if not file.absolute().parent.is_dir():
        raise click.ClickException(f"The folder {file.parent} does not exist. Make it first.")
    if file.exists():
        confirm(f"This overwrites {file}.", yes)
    back_up(file)
    note(f"Wrote {file} ({decimal(file.stat().st_size)}).")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@yes_option
def restore(file: Path, yes: bool) -> None:
    """Replace the local graph with the backup in FILE."""
    from kg import backups

    backups.restore(file, lambda loss: confirm(f"This replaces {loss}.", yes))
    note(f"Restored {file}.")


COMMANDS = (backup, restore)
