"""Parsing pages, PDFs, XML, mail and Office files under a time limit.

A parser that is stuck in a C library can only be stopped by ending its process. So parsing runs in a child
process, which starts with the first document and is kept for the next. The limit counts processor time, so a
busy machine refuses nothing that an idle one reads.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Self

from extract.errors import InputError, KgError
from extract.readers.decoding import without_byte_order_mark
from extract.readers.news.fields import Fields
from extract.readers.news.options import PARSE_SECONDS, Format, ReadOptions
from extract.readers.news.records import FeedEntry, Found, feed_source

MAX_PROCESSES = 8
# How long a document waits for a busy process before it gets one of its own, which takes as long to start.
_WAIT_SECONDS = 1.0
_PROGRAM = "from extract.readers.news.parser_process import serve; serve()"
_READERS = {"html": "pages:read_saved_page", "docx": "word:read_word", "eml": "mail:read_mail"}

_Process = subprocess.Popen[bytes]


class ParsingStopped(KgError):
    """Parsing was stopped from outside, which says nothing about the document."""

    def __init__(self) -> None:
        super().__init__("Parsing was stopped before it had finished.")


def _start() -> _Process:
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _PROGRAM],  # -P keeps the user's current folder out of the imports
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        start_new_session=True,  # Ctrl-C is for the parent, which then ends its children
    )


def _end(process: _Process) -> None:
    with suppress(BrokenPipeError), process:
        process.kill()
    process.wait()


class Parsers:
    """The child processes that parse documents. Many threads may call at once, and none waits for a slow one.

    A document that takes more than `seconds`, or crashes its parser, raises `InputError`. `remedy` ends the
    message about the time limit.
    """

    def __init__(self, seconds: float = PARSE_SECONDS, remedy: str = "") -> None:
        self._seconds, self._remedy = seconds, remedy
        self._changed = threading.Condition()
        self._idle: _Process | None = None
        self._busy_since: dict[_Process, float] = {}
        self._is_closed = False

    def page_or_pdf(self, data: bytes) -> Fields:
        """The one article that a link leads to."""
        return dict(self._call("pdf:read_pdf" if data.startswith(b"%PDF-") else "pages:read_page", data))

    def document(self, kind: Format, data: bytes) -> Iterable[Found]:
        """The records of a file that is parsed whole, under our own field names."""
        if kind == "xml":
            return self.xml(data)
        if kind == "pdf":
            return [(None, self._call("pdf:read_pdf", data))]
        return list(self._call(_READERS[kind], data))

    def workbook(self, data: bytes, options: ReadOptions) -> list[Found]:
        return list(self._call("workbooks:read_workbook", data, options))

    def xml(self, data: bytes) -> Iterator[Found]:
        """The records of an XML file. Each entry of a feed has its own time limit, and fails alone."""
        for line, item in self._call("xml:read_xml", data):
            try:
                record: Fields | InputError = self._record(item)
            except InputError as error:
                record = error
            yield line, record

    def feed_entries(self, data: bytes, url: str, found_at: str) -> list[Callable[[], Fields]]:
        """For each entry of a feed, a call that parses it or raises `InputError`.

        `url` names the feed, and `found_at` is where its redirects led, which its relative links start from.
        """
        is_json = without_byte_order_mark(data).lstrip().startswith(b"{")
        items = self._call("feeds:read_json_feed" if is_json else "xml:read_xml", data, url)
        base = feed_source(found_at)
        return [
            partial(self._record, replace(item, base=base) if isinstance(item, FeedEntry) else item)
            for _, item in items
        ]

    def close(self) -> None:
        """End every process at once. Calls that are under way, and later ones, raise `ParsingStopped`."""
        with self._changed:
            self._is_closed = True
            for process in self._busy_since:
                process.kill()
            if self._idle is not None:
                _end(self._idle)
                self._idle = None
            self._changed.notify_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _record(self, item: Fields | FeedEntry | InputError) -> Fields:
        if isinstance(item, InputError):
            raise item
        return dict(self._call("feeds:read_entry", item)) if isinstance(item, FeedEntry) else item

    def _call(self, function: str, *arguments: object) -> Any:
        """Call a function of this package in a child. It is named, so that only the child imports it."""
        process, has_answered = self._take(), False
        assert process.stdin is not None and process.stdout is not None
        try:
            pickle.dump((f"{__package__}.{function}", arguments, self._seconds), process.stdin)
            process.stdin.flush()
            answer, has_answered = pickle.load(process.stdout), True
        except (BrokenPipeError, EOFError, pickle.UnpicklingError):
            raise self._failure(process.wait()) from None
        finally:
            self._give_back(process, has_answered)
        if isinstance(answer, InputError):
            raise answer
        return answer

    def _failure(self, status: int) -> KgError:
        if self._is_closed or status == -signal.SIGTERM:
            return ParsingStopped()
        if status == -signal.SIGPROF:
            limit = f"parsing it takes longer than the limit of {self._seconds:g} seconds."
            return InputError(f"{limit} {self._remedy}".strip())
        return InputError(f"its parser crashed, or ran out of memory (exit status {status}).")

    def _take(self) -> _Process:
        """The idle process or, once every other is held by a slow document, a new one."""
        with self._changed:
            while not self._is_closed:
                process, self._idle = self._idle, None
                if process is not None and process.poll() is not None:
                    _end(process)
                    process = None
                now = time.monotonic()
                are_all_slow = all(now - since >= _WAIT_SECONDS for since in self._busy_since.values())
                if process is None and are_all_slow and len(self._busy_since) < MAX_PROCESSES:
                    process = _start()
                if process is not None:
                    self._busy_since[process] = now
                    return process
                self._changed.wait(_WAIT_SECONDS / 4)
        raise ParsingStopped

    def _give_back(self, process: _Process, is_usable: bool) -> None:
        """Keep one process for the next document, and end any other."""
        with self._changed:
            del self._busy_since[process]
            if is_usable and self._idle is None and not self._is_closed:
                self._idle = process
            else:
                _end(process)
            self._changed.notify()
