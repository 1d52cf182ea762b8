"""`kg watch`."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from kg.cli.output import note

_GRACE_SECONDS = 5


@contextmanager
def _stopped_by_signals() -> Iterator[None]:
    """SIGTERM acts as Ctrl-C does, and ends the process even if a server or a name look-up hangs."""

    def stop(*_: object) -> None:
        # Nothing is lost by that: an entry counts as taken only once it is stored.
        deadline = threading.Timer(_GRACE_SECONDS, os._exit, [0])
        deadline.daemon = True
        deadline.start()
        signal.raise_signal(signal.SIGINT)

    # A shell starts background jobs with SIGINT ignored, and asyncio only takes over the default handler.
    before_interrupt = signal.signal(signal.SIGINT, signal.default_int_handler)
    before_terminate = signal.signal(signal.SIGTERM, stop)
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        signal.signal(signal.SIGINT, before_interrupt)
        signal.signal(signal.SIGTERM, before_terminate)


@click.command()
@click.argument("feeds", metavar="FEED...", nargs=-1, required=True)
@click.option(
    "--interval",
    type=click.FloatRange(0.1, 10**7),
    default=300,
    show_default=True,
    help="Seconds between polls.",
)
@click.option(
    "--timeout",
    type=click.FloatRange(0.1, 3600),
    default=30,
    show_default=True,
    help="Seconds for a download.",
)
@click.option("--once", is_flag=True, help="Poll each feed once and exit.")
@click.option("--allow-private", is_flag=True, help="Follow links to private and loopback addresses.")
def watch(feeds: tuple[str, ...], interval: float, timeout: float, once: bool, allow_private: bool) -> None:
    """Poll RSS, Atom and JSON feeds, and queue the articles that they link to."""
    from kg.feeds.watching import check_addresses, watch_feeds
    from kg.graph import connect
    from kg.services.broker import broker_url
    from kg.stream.signals import Signals
    from kg.stream.waiting import obstacle

    check_addresses(feeds)
    with Signals(broker_url()) as signals, connect() as graph, _stopped_by_signals():
        if missing := obstacle(graph):
            note(missing)
        watch_feeds(
            graph, signals, feeds, interval=interval, timeout=timeout, once=once, allow_private=allow_private
        )


COMMANDS = (watch,)
