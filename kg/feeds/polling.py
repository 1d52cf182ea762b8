"""Polling one feed. Each entry is taken in a task of its own, so that a slow one holds up no other."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeVar

from extract.documents import Article
from extract.errors import InputError, KgError
from extract.readers.catalogues import is_catalogue, read_catalogue
from extract.readers.news import BadRecord, Summary
from extract.readers.news.fields import Fields
from extract.readers.news.parsers import Parsers
from extract.readers.news.records import feed_source
from kg.feeds.entries import fingerprint, index_links, to_entry, with_page
from kg.feeds.fetching import Fetcher, FetchError, Reply
from kg.feeds.state import FeedState, Retry, load_state, save_state
from kg.store.connection import Graph, Unavailable
from kg.stream.catalogues import Records
from kg.stream.intake import enqueue
from kg.stream.log import log
from kg.stream.signals import Signals

T = TypeVar("T")
LINK_TRIES = 4
MAX_BACKOFF_SECONDS = 6 * 3600
_LINKS_AT_ONCE = 6
_REMEMBERED = 2000
# How long the parsing of one entry may hold up the rest of its feed.
_PATIENCE_SECONDS = 2
_VALIDATORS = {b"etag": "If-None-Match", b"last-modified": "If-Modified-Since"}


@dataclass(frozen=True)
class Watch:
    """What all the feeds of one watch share. `parser_threads` only wait for `parsers`."""

    graph: Graph
    signals: Signals
    fetcher: Fetcher
    parsers: Parsers
    parser_threads: Executor
    interval: float

    def backoff(self, failures: int) -> float:
        """The Unix time of the next try."""
        seconds = min(self.interval * 2.0 ** min(failures - 1, 30), max(MAX_BACKOFF_SECONDS, self.interval))
        return time.time() + seconds

    def parse(self, work: Callable[[], T]) -> "asyncio.Future[T]":
        return asyncio.get_running_loop().run_in_executor(self.parser_threads, work)


def _validators(reply: Reply) -> dict[str, str]:
    headers = ((name.lower(), value) for name, value in reply.headers.raw)
    return {_VALIDATORS[name]: value.decode("latin-1") for name, value in headers if name in _VALIDATORS}


class Feed:
    """One feed of a watch. A poll only starts the work on its entries; `finish` waits for it."""

    def __init__(self, url: str, watch: Watch) -> None:
        self._url, self._watch = url, watch
        self.state = FeedState()
        self._is_loaded = False
        self.has_unfinished_entries = False
        self._listings: dict[bytes, asyncio.Task[None]] = {}  # by the feed's body
        self._entries: dict[str, asyncio.Task[None]] = {}  # by fingerprint
        self._links = asyncio.Semaphore(_LINKS_AT_ONCE)
        self._saving = asyncio.Lock()

    async def poll(self) -> None:
        """Read the feed once, unless its server or a backoff says to wait."""
        if not (self._listings or self._entries):
            self.state = await asyncio.to_thread(load_state, self._watch.graph, self._url)
            self._is_loaded = True
        state = self.state
        if (wait := state.not_before - time.time()) > 0:
            self._log("paused", seconds=round(wait))
            return
        allow_private = self._watch.fetcher.permits is None
        if allow_private and not state.allow_private:  # links that were refused can now be followed
            state.validators, state.seen = {}, []
        state.allow_private = allow_private
        try:
            validators = {name: value.encode("latin-1") for name, value in state.validators.items()}
            reply = await self._watch.fetcher.get(self._url, validators, typed=True)
            if reply.body not in self._listings:
                await self._start_listing(reply)
            state.failures, state.last_success = 0, datetime.now(UTC)
            self._log("poll", status=reply.status)
        except (FetchError, InputError) as error:
            state.failures += 1
            state.record_error(str(error))
            state.not_before = (error.retry_at or 0) if isinstance(error, FetchError) else 0
            self._log("poll", reason=str(error), failures=state.failures)
        await self._save()

    async def follow(self) -> None:
        """Poll for ever."""
        while True:
            next_poll = time.time() + self._watch.interval
            try:
                await self.poll()
                next_poll = max(self._watch.backoff(self.state.failures + 1), self.state.not_before)
            except Exception as error:  # one odd feed must not end the watch of the others
                await self._report_failure(error)
            await asyncio.sleep(next_poll - time.time())

    async def finish(self) -> None:
        await asyncio.gather(*self._listings.values())

    async def stop(self) -> None:
        """Give up the entries in hand, for the next watch to take, and record those that are finished."""
        if tasks := [*self._listings.values(), *self._entries.values()]:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            try:
                await self._save()
            except KgError as error:
                self._log_failure(error)

    def _log(self, event: str, **fields: object) -> None:
        log(event, feed=feed_source(self._url), **fields)

    def _log_failure(self, error: BaseException) -> None:
        if isinstance(error, Unavailable):
            log("waiting", reason=str(error))
        else:
            self._log("poll", reason=f"{type(error).__name__}: {error}")

    async def _report_failure(self, error: Exception) -> None:
        """Log it and, if the graph can be reached, record it as the feed's last error."""
        self._log_failure(error)
        # Saving a state that was never loaded would empty the stored one.
        if self._is_loaded and not isinstance(error, Unavailable):
            self.state.record_error(f"{type(error).__name__}: {error}")
            with suppress(Exception):
                await self._save()

    async def _save(self) -> None:
        async with self._saving:
            await asyncio.to_thread(
                save_state, self._watch.graph, self._url, self.state.model_copy(deep=True)
            )

    @staticmethod
    def _start(tasks: dict[T, asyncio.Task[None]], name: T, work: Coroutine[Any, Any, None]) -> None:
        tasks[name] = asyncio.create_task(work)
        tasks[name].add_done_callback(lambda _: tasks.pop(name))

    def _take_catalogue(self, body: bytes) -> None:
        """Store a catalogue's records. One that it no longer lists stays, since such a feed is a window."""
        found = list(read_catalogue(body, feed_source(self._url)))
        faults = [one.problem for one in found if isinstance(one, BadRecord)]
        if faults and len(faults) == len(found):
            raise InputError(faults[0])
        for fault in faults:
            self._log("refused", reason=fault)
        records = Records(self._watch.graph)
        records.store([one for one in found if not isinstance(one, BadRecord)])
        self._log("records", counts=dict(records.fates), skipped=dict(records.kinds))

    async def _start_listing(self, reply: Reply) -> None:
        readers = None
        if reply.status != 304 and is_catalogue(reply.body):
            await self._watch.parse(partial(self._take_catalogue, reply.body))
            self.state.validators = _validators(reply)
            return
        if reply.status != 304:
            readers = await self._watch.parse(
                partial(self._watch.parsers.feed_entries, reply.body, self._url, str(reply.url))
            )
        self._start(self._listings, reply.body, self._take_listing(reply, readers))

    async def _take_listing(self, reply: Reply, readers: Sequence[Callable[[], Fields]] | None) -> None:
        """Take the retries that are due and the feed's new entries. `readers` is None if it is unchanged."""
        try:
            tasks = [
                self._task_for(retry.entry, tries=retry.tries + 1)
                for retry in self.state.retries
                if retry.at <= time.time()
            ]
            if readers is not None:
                tasks += await self._start_new_entries(readers)
            if errors := list(filter(None, await asyncio.gather(*tasks, return_exceptions=True))):
                raise errors[0]
            if readers is not None:
                # Only now, or a restart would be told "not modified" about entries that it has not taken.
                self.state.validators = _validators(reply)
            await self._save()
        except Exception as error:
            self.has_unfinished_entries = True
            await self._report_failure(error)

    def _read(self, reader: Callable[[], Fields]) -> Article | None:
        try:
            return to_entry(reader())
        except InputError as error:
            self._log("refused", reason=str(error))
            return None

    async def _start_new_entries(self, readers: Sequence[Callable[[], Fields]]) -> list[asyncio.Task[None]]:
        parsing = []
        try:
            # Feeds list the newest first, and of two undated versions the later arrival wins.
            for reader in reversed(readers):
                parsing.append(self._watch.parse(partial(self._read, reader)))
                await asyncio.wait(parsing[-1:], timeout=_PATIENCE_SECONDS)
            slow = [future for future in parsing if not future.done()]
            tasks = self._start_unseen([future.result() for future in parsing if future.done()])
            for future in slow:
                tasks += self._start_unseen([await future])
        finally:
            for future in parsing:
                future.cancel()
        listed = dict.fromkeys(fingerprint(entry) for future in parsing if (entry := future.result()))
        # What the feed still lists is never forgotten, however long the list.
        seen = self.state.seen
        self.state.seen = [old for old in seen if old not in listed][-_REMEMBERED:]
        self.state.seen += [old for old in seen if old in listed]
        return tasks

    def _start_unseen(self, parsed: Sequence[Article | None]) -> list[asyncio.Task[None]]:
        entries = [entry for entry in parsed if entry]
        seen, indexes = set(self.state.seen), index_links(entries)
        tasks_by_id: defaultdict[str | None, list[asyncio.Task[None]]] = defaultdict(list)
        for entry in entries:
            if fingerprint(entry) not in seen:
                earlier = tasks_by_id[entry.id]
                earlier.append(self._task_for(entry, has_page=entry.url not in indexes, after=earlier[-1:]))
        return [task for tasks in tasks_by_id.values() for task in tasks]

    def _task_for(
        self,
        entry: Article,
        *,
        tries: int = 1,
        has_page: bool = True,
        after: Sequence[asyncio.Task[None]] = (),
    ) -> asyncio.Task[None]:
        """An entry that an earlier poll found may still be in hand. Versions of one id are taken in turn."""
        if (name := fingerprint(entry)) not in self._entries:
            self._start(self._entries, name, self._take(entry, tries, has_page, after))
        return self._entries[name]

    async def _with_page(self, entry: Article, url: str) -> Article:
        async with self._links:
            body = (await self._watch.fetcher.get(url)).body
            return await self._watch.parse(lambda: with_page(entry, self._watch.parsers.page_or_pdf(body)))

    async def _take(
        self, entry: Article, tries: int, has_page: bool, after: Sequence[asyncio.Task[None]]
    ) -> None:
        article, reason, retries = entry, None, []
        try:
            if entry.url and has_page:
                article = await self._with_page(entry, entry.url)
        except (FetchError, InputError) as error:
            reason = str(error)
            if isinstance(error, FetchError) and error.retry_at is not None and tries < LINK_TRIES:
                retries = [
                    Retry(entry=entry, tries=tries, at=max(error.retry_at, self._watch.backoff(tries)))
                ]
        if after:
            await asyncio.wait(after)
        if reason is None or tries == 1:
            [(key, arrival)] = await asyncio.to_thread(
                enqueue, self._watch.graph, self._watch.signals, [article], revive=False
            )
            summary_only = isinstance(article, Summary)
            log("entry", id=entry.id, key=key, arrival=arrival, summary_only=summary_only, reason=reason)
        self.state.retries = [old for old in self.state.retries if old.entry.id != entry.id] + retries
        if tries == 1:
            self.state.seen.append(fingerprint(entry))
