"""Spreading work over the cores, in forked copies of this process.

A fork has the loaded models and their warm caches, so it starts at once, shares their memory, and asks no
`__main__` guard of a Python program. Only Linux forks safely, so elsewhere this process does all the work.
"""

import gc
import multiprocessing
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Generic, Self, TypeVar

from extract.errors import KgError

T = TypeVar("T")
R = TypeVar("R")
# A process is given this many items at a time.
_SHARE = 8
# Until this much is done, the input may be too small to repay a fork.
_ITEMS_ALONE, _SECONDS_ALONE = 8, 0.25


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _serve(work: Callable[[T], R], parent: Connection, inherited: Iterable[Connection]) -> None:
    """Answer each list of items with their results, up to the first that raises. It ends with the parent."""
    for connection in inherited:
        connection.close()
    gc.freeze()  # or the collector would copy every page that it visits
    with suppress(EOFError, OSError):
        while True:
            results, items = [], parent.recv()
            with suppress(Exception):
                for item in items:
                    results.append(work(item))
            parent.send(results)
    os._exit(0)  # the parent's buffers are not ours to flush


class ProcessPool(Generic[T, R]):
    """Applies `work` to items in up to `size` processes, by default one a core. Results keep their order."""

    def __init__(self, work: Callable[[T], R], size: int | None = None) -> None:
        can_fork = sys.platform == "linux" and not multiprocessing.current_process().daemon
        self.size = (size or usable_cores()) if can_fork else 1
        self._work = work
        self._items_done, self._seconds_spent = 0, 0.0
        self._children: dict[Connection, BaseProcess] = {}
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._threads = ThreadPoolExecutor(self.size)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for child in self._children.values():
            child.kill()
        self._threads.shutdown(cancel_futures=True)
        for connection, child in self._children.items():
            child.join()
            connection.close()

    def _fork(self) -> None:
        # Ctrl-C is for this process, which then ends the others. They inherit the blocked signal.
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            for _ in range(self.size):
                ours, theirs = multiprocessing.Pipe()
                arguments = (self._work, theirs, [ours, *self._children])
                child = multiprocessing.get_context("fork").Process(
                    target=_serve, args=arguments, daemon=True
                )
                child.start()
                theirs.close()
                self._children[ours] = child
                self._idle.put(ours)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)

    def _ask(self, items: Sequence[T]) -> list[R]:
        child = self._idle.get()
        try:
            child.send(items)
            return list(child.recv())
        except (EOFError, OSError):
            raise KgError("A process that was reading articles has died. Memory may have run out.") from None
        finally:
            self._idle.put(child)

    def _results(self, first: list[R], shares: list[tuple[Sequence[T], Future[list[R]]]]) -> Iterator[R]:
        yield from first
        for items, future in shares:
            yield from (results := future.result())
            # An item that raised an error there raises it here, with its traceback.
            yield from map(self._work, items[len(results) :])

    def start(self, items: Sequence[T]) -> Iterator[R]:
        """Begin on these items. The iterator waits for each result."""
        if self.size == 1:
            return map(self._work, items)
        first: list[R] = []
        while len(first) < len(items) and (
            self._items_done < _ITEMS_ALONE or self._seconds_spent < _SECONDS_ALONE
        ):
            started = time.perf_counter()
            try:
                first.append(self._work(items[len(first)]))
            except Exception:
                break  # It raises again in its turn, after the results before it.
            # The first item also pays for whatever is loaded on first use.
            self._seconds_spent += time.perf_counter() - started if self._items_done else 0
            self._items_done += 1
        shares = [items[at : at + _SHARE] for at in range(len(first), len(items), _SHARE)]
        if shares and not self._children:
            self._fork()
        return self._results(first, [(share, self._threads.submit(self._ask, share)) for share in shares])

    def map(self, batches: Iterable[Sequence[T]]) -> Iterator[R]:
        """The results of all batches. Two are in hand at a time, and none once an empty one has come."""
        in_hand: deque[Iterator[R]] = deque()
        source = iter(batches)
        while True:
            try:
                batch = next(source, None)
            except Exception:
                for results in in_hand:
                    yield from results
                raise
            if batch:
                in_hand.append(self.start(batch))
            while len(in_hand) > bool(batch and self._children):
                yield from in_hand.popleft()
            if batch is None:
                return
