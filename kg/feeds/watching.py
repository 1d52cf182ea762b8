"""Watching feeds: polling each of them, and queueing the articles that their entries link to."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from extract.errors import KgError
from extract.readers.news.parsers import Parsers
from kg.feeds.addresses import is_public
from kg.feeds.fetching import Fetcher
from kg.feeds.polling import Feed, Watch
from kg.store.connection import Graph
from kg.stream.signals import Signals

_PARSER_THREADS = 32


def check_addresses(urls: Sequence[str]) -> None:
    for url in urls:
        if not url.lower().startswith(("http://", "https://")):
            raise KgError(f"{url!r} is not an http or https address. For a saved feed, use `kg submit`.")


async def _poll_once(feed: Feed) -> None:
    await feed.poll()
    await feed.finish()


async def _run(feeds: Sequence[Feed], once: bool) -> None:
    tasks = [asyncio.create_task(_poll_once(feed) if once else feed.follow()) for feed in feeds]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*(feed.stop() for feed in feeds))


def watch_feeds(
    graph: Graph,
    signals: Signals,
    urls: Sequence[str],
    *,
    interval: float,
    timeout: float,
    once: bool,
    allow_private: bool,
) -> None:
    """Watch until `KeyboardInterrupt` or, with `once`, until each feed has been read."""
    fetcher = Fetcher(timeout, None if allow_private else is_public)
    # The parsers are closed first, which frees the threads that wait for them.
    with ThreadPoolExecutor(_PARSER_THREADS) as threads, Parsers() as parsers:
        watch = Watch(graph, signals, fetcher, parsers, threads, interval)
        feeds = [Feed(url, watch) for url in dict.fromkeys(urls)]
        asyncio.run(_run(feeds, once))
    if failed := sum(bool(feed.state.failures or feed.has_unfinished_entries) for feed in feeds):
        raise KgError(f"{failed} feed(s) could not be read: see above.")
