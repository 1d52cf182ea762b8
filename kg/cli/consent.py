"""Asking before data is lost."""

import sys

import click

yes_option = click.option("--yes", is_flag=True, help="Do not ask first.")


def confirm(consequence: str, yes: bool) -> None:
    if yes:
        return
    if not sys.stdin.isatty():
        raise click.ClickException(f"{consequence} Give --yes to go ahead.")
    click.confirm(f"{consequence} Go ahead?", abort=True, err=True)
