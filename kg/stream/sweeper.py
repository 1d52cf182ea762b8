"""Each worker's heartbeat, its sweep for work that no message will bring, and its linker."""

import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

from cypher import query
from extract.errors import KgError
from kg.events import link
from kg.store.connection import RETRY_SECONDS, Graph, Unavailable
from kg.stream.jobs import Digests
from kg.stream.log import log
from kg.stream.pacing import PacedLinker
from kg.stream.replacing import retire_domains
from kg.stream.signals import NEW_ARTICLES, Signals, domain_queue

_LIMIT = 1024
_GRACE_MS = 1000
_ALIVE_MS = 15_000
_LINK_SECONDS = 1.5
_LONGEST_REST_SECONDS = 60  # since alerts wait for the linker


class RepeatingThread(threading.Thread):
    """Repeats a step whatever goes wrong, since a worker without it would leave articles unfinished."""

    def __init__(self, step: Callable[[], object], seconds: float) -> None:
        super().__init__(daemon=True)
        self._step, self._seconds = step, seconds
        self._stopped = threading.Event()

    def run(self) -> None:
        trouble = None
        while not self._stopped.is_set():
            try:
                self._step()
            except Exception as error:
                if type(error) is not trouble:
                    log("waiting", reason=str(error))
                trouble = type(error)
            else:
                if trouble:
                    log("resumed")
                trouble = None
            self._stopped.wait(self._seconds)

    def stop(self) -> None:
        self._stopped.set()
        if self.is_alive():
            self.join(5)


class Linker(RepeatingThread):
    """The thread that links new reports, many batches at once, so that no child waits for linking."""

    def __init__(self, graph: Graph, has_backlog: Callable[[], bool]) -> None:
        super().__init__(self._tick, _LINK_SECONDS)
        self._graph, self._has_backlog = graph, has_backlog
        self._pace = PacedLinker(graph, _LONGEST_REST_SECONDS)

    def _tick(self) -> None:
        is_busy = False
        with suppress(Unavailable):  # Linking needs no Redis.
            is_busy = self._has_backlog()
        self._pace.link(has_backlog=is_busy)

    def stop(self) -> None:
        super().stop()
        with suppress(KgError):
            link(self._graph)


class Sweeper(RepeatingThread):
    """The thread that says that this worker is alive, and sends again the messages that were lost."""

    def __init__(
        self,
        graph: Graph,
        signals: Signals,
        worker: str,
        models: Digests,
        lease_seconds: float,
        replaced: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(self._tick, min(2, lease_seconds / 4))
        self._graph, self._signals, self._worker, self._models = graph, signals, worker, models
        self._lease_seconds, self._replaced = lease_seconds, replaced or {}
        self._no_takeover_until = 0.0

    def heartbeat(self, alive_ms: int = _ALIVE_MS) -> None:
        domains = sorted(self._models)
        models = [self._models[domain] for domain in domains]
        # Not retried, so that an outage is noticed.
        self._graph.run(
            query("stream/heartbeat"), id=self._worker, domains=domains, models=models, ttl_ms=alive_ms
        )

    def sweep(self) -> None:
        """Open work may just be waiting its turn in a queue, so only an empty queue is refilled."""
        if self._signals.is_empty(NEW_ARTICLES):
            forgotten = self._graph.read(query("stream/forgotten"), grace_ms=_GRACE_MS, limit=_LIMIT)
            self._signals.send([row["key"] for row in forgotten])
        for domain, model in self._models.items():
            queue = domain_queue(domain)
            if self._signals.is_empty(queue):
                due = self._graph.read(query("stream/due"), domain=domain, model=model, limit=_LIMIT)
                self._signals.send([row["key"] for row in due if not row["attempts"]], queue)
                if time.monotonic() > self._no_takeover_until:
                    self._signals.send([row["key"] for row in due if row["attempts"]], queue, batch=1)

    def _tick(self) -> None:
        try:
            self.heartbeat()
        except KgError:
            # Leases lapse in an outage. Their holders get time to reconnect before others take the jobs.
            self._no_takeover_until = time.monotonic() + RETRY_SECONDS + self._lease_seconds
            raise
        retire_domains(self._graph, self._replaced)
        self.sweep()

    def stop(self) -> None:
        super().stop()
        with suppress(KgError):
            self.heartbeat(alive_ms=0)
