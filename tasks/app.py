"""The Celery app and its two tasks. Each pool child opens its own models and connections."""

import logging
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from celery import Celery, current_app
from celery.exceptions import Reject
from celery.loaders.app import AppLoader
from celery.signals import setup_logging, worker_process_init
from celery.utils.log import get_multiprocessing_logger

from extract.errors import InputError
from extract.pipeline.model import load_models
from extract.readers.news import ReadOptions
from extract.readers.news.records import to_article
from kg.collector import collect_seldom
from kg.services import Login
from kg.store.connection import Graph, Unavailable
from kg.stream.batches import article_batches
from kg.stream.intake import enqueue
from kg.stream.jobs import KeysByDomain
from kg.stream.log import LibraryErrors, log, log_outcome
from kg.stream.signals import PROCESS_TASK, SUBMIT_TASK, Signals, domain_queue
from kg.stream.work import Processor
from tasks.acks import free_slots_on_failure

# How the main process asks a child to end its task after the article in hand.
STOP_SIGNAL = signal.SIGUSR2


@dataclass(frozen=True)
class ChildSettings:
    """What the main process hands to its children. They never start a server, so `kg down` holds."""

    login: Login
    broker_url: str
    models: tuple[Path, ...]
    lease_seconds: float
    time_limit: float


class Loader(AppLoader):  # type: ignore[misc]
    """Celery would import from the current folder first, where a user may have a tasks.py."""

    def import_from_cwd(self, module: str, imp: Any = None, package: str | None = None) -> ModuleType:
        return import_module(module, package)


free_slots_on_failure()
app = Celery("kg", loader=Loader, fixups=[])
app.conf.update(
    task_acks_late=True,
    worker_prefetch_multiplier=1,
    # Fresh interpreters, as on macOS: the main process has threads and connections that a fork would break.
    worker_pool_start_method="spawn",
    worker_proc_alive_timeout=120,
    worker_lost_wait=1,
    worker_enable_remote_control=False,
    worker_redirect_stdouts=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
)


@setup_logging.connect  # type: ignore[untyped-decorator]
def _log_as_json(**_: object) -> None:
    logging.basicConfig(level=logging.ERROR, handlers=[LibraryErrors()], force=True)
    get_multiprocessing_logger().propagate = True


@cache
def _child() -> tuple[Processor, Signals]:
    settings: ChildSettings = current_app.conf.kg_child_settings
    signals = Signals(settings.broker_url)

    def forward(work: KeysByDomain) -> None:
        with suppress(Unavailable):
            for domain, keys in work.items():
                signals.send(keys, domain_queue(domain))

    processor = Processor(
        Graph(settings.login),
        load_models(settings.models),
        on_outcome=log_outcome,
        forward=forward,
        lease_seconds=settings.lease_seconds,
        time_limit=settings.time_limit,
        waits_for_outages=True,
    )
    return processor, signals


def _stop(*_: object) -> None:
    _child()[0].stopping = True


@worker_process_init.connect  # type: ignore[untyped-decorator]
def _start_child(**_: object) -> None:
    collect_seldom()
    _child()
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.signal(STOP_SIGNAL, _stop)
    log("child", models=_child()[0].digests)


@contextmanager
def _task() -> Iterator[tuple[Processor, Signals]]:
    """A service manager sends SIGTERM to every process, and a child should then end its task cleanly too."""
    idle_handler = signal.signal(signal.SIGTERM, _stop)
    try:
        yield _child()
    finally:
        signal.signal(signal.SIGTERM, idle_handler)
        _child()[0].stopping = False


@app.task(name=PROCESS_TASK)  # type: ignore[untyped-decorator]
def process(keys: list[str]) -> None:
    with _task() as (processor, _), suppress(Unavailable):
        processor.process(keys)


@app.task(name=SUBMIT_TASK, reject_on_worker_lost=True)  # type: ignore[untyped-decorator]
def submit(*records: Any) -> None:
    """Accept articles from a program that can reach only Redis."""
    articles = []
    for position, record in enumerate(records):
        try:
            if not isinstance(record, dict):
                raise InputError('it is not an object like {"text": "..."}.')
            articles.append(to_article(record, ReadOptions()))
        except InputError as error:
            log("refused", position=position, reason=str(error), record=str(record)[:200])
    with _task() as (processor, signals):
        try:
            for batch in filter(None, article_batches(articles)):
                processor.retry(partial(enqueue, processor.graph, signals, batch))
        except Exception as error:
            log("waiting", reason=str(error))
            time.sleep(1)
            raise Reject(error, requeue=True) from error
