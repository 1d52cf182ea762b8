"""Polling feeds, and queueing the articles that their entries link to."""

import asyncio
import re
import signal
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from extract.documents import Article
from extract.errors import InputError
from extract.readers.news import ReadOptions, Summary
from extract.readers.news.feeds import feed_source
from extract.readers.news.pages import read_page
from extract.readers.news.pdf import read_pdf
from extract.readers.news.records import to_article
from extract.readers.news.xml import read_feed_only
from kg.feeds.fetching import Fetcher, FetchError, Reply
from kg.feeds.state import FeedState, Retry, load_state, save_state
from kg.store.connection import Graph, Unavailable
from kg.store.statements import digest
from kg.stream.intake import enqueue
from kg.stream.log import log
from kg.stream.signals import Signals

LINK_TRIES = 4
MAX_BACKOFF_SECONDS = 6 * 3600
_REMEMBERED = 2000
# A consent form, or the front page that a dead link leads to, shares hardly a word with the entry.
_ENOUGH_STEMS, _SHARED = 8, 0.25
_VALIDATORS = {b"etag": "If-None-Match", b"last-modified": "If-Modified-Since"}


def _entries(body: bytes, url: str) -> list[Article]:
    entries = []
    for _, record in read_feed_only(body, url):
        try:
            if isinstance(record, InputError):
                raise record
            # An entry may be a bare link.
            entries.append(to_article({**record, "text": record["text"] or record["url"]}, ReadOptions()))
        except InputError as error:
            log("refused", feed=feed_source(url), reason=str(error))
    return entries


def _stems(text: str) -> set[str]:
    return set(re.findall(r"\b[a-zà-ÿ]{5}", text.casefold()))


def _with_page(entry: Article, body: bytes) -> Article:
    try:
        page = (read_pdf if body.startswith(b"%PDF-") else read_page)(body)
    except InputError:
        raise
    except Exception as error:  # or one odd page would hold up every later entry of its feed, for good
        raise InputError(f"the page cannot be read ({type(error).__name__}: {error})") from error
    # With some slack, as a "summary" may be the whole article and a line such as "Read more".
    if len(page["text"]) < 0.9 * len(entry.text):
        raise InputError("the page has less text than the feed")  # as a paywall or a consent form does
    promised = _stems(entry.text) if entry.text != entry.url else set()
    if len(promised) >= _ENOUGH_STEMS and len(promised & _stems(page["text"])) < _SHARED * len(promised):
        raise InputError("the page is not about the entry")
    ours = entry.model_dump(exclude_none=True, exclude={"text"})
    return to_article({**page, **ours}, ReadOptions())


@dataclass
class Watch:
    graph: Graph
    signals: Signals
    fetcher: Fetcher
    interval: float

    def _backoff(self, failures: int) -> float:
        seconds = min(self.interval * 2.0 ** min(failures - 1, 30), max(MAX_BACKOFF_SECONDS, self.interval))
        return time.time() + seconds

    async def _take(self, entry: Article, tries: int, state: FeedState) -> None:
        article, reason, retry = entry, None, None
        try:
            if entry.url:
                article = await asyncio.to_thread(_with_page, entry, (await self.fetcher.get(entry.url)).body)
        except (FetchError, InputError) as error:
            reason = str(error)
            if isinstance(error, FetchError) and error.retry_at is not None and tries < LINK_TRIES:
                retry = Retry(entry=entry, tries=tries, at=max(error.retry_at, self._backoff(tries)))
        if reason is None or tries == 1:
            [(key, arrival)] = await asyncio.to_thread(
                enqueue, self.graph, self.signals, [article], revive=False
            )
            summary_only = isinstance(article, Summary)
            log("entry", id=entry.id, key=key, arrival=arrival, summary_only=summary_only, reason=reason)
        state.retries = [old for old in state.retries if old.entry.id != entry.id] + (
            [retry] if retry else []
        )

    async def _take_new(self, url: str, reply: Reply, state: FeedState) -> None:
        entries = await asyncio.to_thread(_entries, reply.body, url)
        listed = {digest(entry.id, entry.updated, entry.url, entry.text): entry for entry in entries}
        seen = set(state.seen)
        # Feeds list the newest first, and the later arrival counts as the correction.
        for fingerprint in reversed(listed):
            if fingerprint not in seen:
                await self._take(listed[fingerprint], 1, state)
                state.seen.append(fingerprint)
        state.seen = [old for old in state.seen if old not in listed][-_REMEMBERED:] + list(listed)
        # Only now, or a restart would be told "not modified" about entries that it has not taken.
        headers = ((name.lower(), value) for name, value in reply.headers.raw)
        state.validators = {
            _VALIDATORS[n]: value.decode("latin-1") for n, value in headers if n in _VALIDATORS
        }

    async def poll(self, url: str) -> FeedState:
        """Read the feed once, unless its server or a backoff says to wait."""
        state = await asyncio.to_thread(load_state, self.graph, url)
        if (wait := state.not_before - time.time()) > 0:
            log("paused", feed=feed_source(url), seconds=round(wait))
            return state
        allow_private = self.fetcher.permits is None
        if allow_private and not state.allow_private:  # links that were refused can now be followed
            state.validators, state.seen = {}, []
        state.allow_private = allow_private
        try:
            validators = {name: value.encode("latin-1") for name, value in state.validators.items()}
            reply = await self.fetcher.get(url, validators, typed=True)
            due = [retry for retry in state.retries if retry.at <= time.time()]
            for retry in due:
                await self._take(retry.entry, retry.tries + 1, state)
            if reply.status != 304:
                await self._take_new(url, reply, state)
            state.failures = 0
            log("poll", feed=feed_source(url), status=reply.status)
        except (FetchError, InputError) as error:
            state.failures += 1
            state.not_before = (error.retry_at or 0) if isinstance(error, FetchError) else 0
            log("poll", feed=feed_source(url), reason=str(error), failures=state.failures)
        finally:
            await asyncio.to_thread(save_state, self.graph, url, state)
        return state

    async def follow(self, url: str) -> None:
        while True:
            next_poll = time.time() + self.interval
            try:
                state = await self.poll(url)
                next_poll = max(self._backoff(state.failures + 1), state.not_before)
            except Unavailable as error:
                log("waiting", reason=str(error))
            except Exception as error:  # one odd feed must not end the watch of the others
                log("poll", feed=feed_source(url), reason=f"{type(error).__name__}: {error}")
            await asyncio.sleep(next_poll - time.time())

    async def run(self, urls: Sequence[str], once: bool) -> int:
        """Returns how many feeds could not be read, which is 0 when a signal ends the watch."""
        work = asyncio.gather(*(self.poll(url) if once else self.follow(url) for url in dict.fromkeys(urls)))
        for stop in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(stop, work.cancel)
        with suppress(asyncio.CancelledError):
            return sum(bool(state and state.failures) for state in await work)
        return 0
