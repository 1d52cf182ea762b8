"""Asking before data is lost."""

import sys

import click

from kg.cli.terminal import printable

yes_option = click.option("--yes", is_flag=True, help="Do not ask first.")


def confirm(consequence: str, yes: bool) -> None:
    """Return only if the user accepts the consequence, now or with --yes."""
    if yes:
        return
    if not sys.stdin.isatty():
        raise click.ClickException(f"{consequence} Give --yes to go ahead.")
    click.confirm(printable(f"{consequence} Go ahead?"), abort=True, err=True)
