"""Showing how each feed's polls have gone, for `kg queue` and `kg status`."""

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING

import click

from kg.cli.output import print_rows

if TYPE_CHECKING:
    from kg.feeds.state import FeedStatus

_COLUMNS = ("feed", "state", "last success (UTC)", "last error")


def _minute(moment: datetime | None) -> str:
    return f"{moment:%Y-%m-%d %H:%M}" if moment else "never"


def print_feeds(feeds: Sequence["FeedStatus"]) -> None:
    """A table below another, if there are any feeds."""
    rows = (
        (
            feed.source,
            "failing" if feed.is_failing else "ok",
            _minute(feed.last_success),
            feed.last_error and f"{_minute(feed.last_error_at)}: {feed.last_error}",
        )
        for feed in feeds
    )
    if feeds:
        click.echo()
        print_rows(_COLUMNS, (dict(zip(_COLUMNS, row, strict=True)) for row in rows), "table")
