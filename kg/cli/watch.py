"""`kg watch`."""

import click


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
    """Poll RSS and Atom feeds, and queue the articles that they link to."""
    for feed in feeds:
        if not feed.lower().startswith(("http://", "https://")):
            raise click.UsageError(
                f"{feed!r} is not an http or https address. For a saved feed, use `kg submit`."
            )

    import asyncio

    from kg.cli.output import note
    from kg.feeds.addresses import is_public
    from kg.feeds.fetching import Fetcher
    from kg.feeds.watching import Watch
    from kg.services.broker import broker_url
    from kg.store.connection import connect
    from kg.stream.signals import Signals
    from kg.stream.waiting import obstacle

    with Signals(broker_url()) as signals, connect() as graph:
        if missing := obstacle(graph):
            note(missing)
        fetcher = Fetcher(timeout, None if allow_private else is_public)
        if failed := asyncio.run(Watch(graph, signals, fetcher, interval).run(feeds, once)):
            raise click.ClickException(f"{failed} feed(s) could not be read: see above.")


COMMANDS = (watch,)
