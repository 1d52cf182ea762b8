"""Running a worker: a main process that sweeps and links, and a pool of children that extract."""

import os
import socket
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from celery import signals as celery_signals
from celery.exceptions import SecurityWarning

from extract.pipeline.model import load_models
from kg.graph import connect
from kg.parallel import usable_cores
from kg.services.broker import broker_url, celery_settings
from kg.stream.log import log
from kg.stream.replacing import successors
from kg.stream.signals import NEW_ARTICLES, Signals, domain_queue
from kg.stream.sweeper import Linker, Sweeper
from kg.stream.work import digests
from tasks.app import STOP_SIGNAL, ChildSettings, app

_CHILD_ENVIRONMENT = {
    # One child a core, so a child's libraries must not start threads of their own.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
    # A child starts as `python -c`, which would import from the current folder.
    "PYTHONSAFEPATH": "1",
}


def _domains(folders: Sequence[Path]) -> tuple[dict[str, str], dict[str, str]]:
    """The hash of each domain's model, and the domains that these replace. Only the children keep models."""
    models = load_models(folders)
    return digests(models), successors(model.domain for model in models)


def run_worker(
    models: Sequence[Path], concurrency: int | None, lease_seconds: float, time_limit: float
) -> int:
    """Work until SIGTERM or Ctrl-C, and return the exit status."""
    os.environ.update(_CHILD_ENVIRONMENT)
    # Celery warns root, as in a container, and advises an option that only its own command has.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    served, replaced = _domains(models)
    name = f"{socket.gethostname()}-{os.getpid()}-{uuid4().hex[:6]}"
    url = broker_url()
    with connect() as graph, Signals(url) as signals:
        settings = ChildSettings(graph.login, url, tuple(models), lease_seconds, time_limit)
        app.conf.update(celery_settings(url), kg_child_settings=settings)
        sweeper = Sweeper(graph, signals, name, served, lease_seconds, replaced)
        queues = [NEW_ARTICLES, *map(domain_queue, served)]
        linker = Linker(graph, lambda: not all(map(signals.is_empty, queues)))
        worker = app.Worker(
            hostname=name,
            pool="prefork",
            concurrency=concurrency or usable_cores(),
            queues=queues,
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )

        def on_ready(**_: object) -> None:
            log("ready", worker=name, models=served, concurrency=worker.concurrency)

        def on_stop(**_: object) -> None:
            for child in worker.pool.info["processes"]:
                with suppress(ProcessLookupError):
                    os.kill(child, STOP_SIGNAL)

        celery_signals.worker_ready.connect(on_ready)
        celery_signals.worker_shutting_down.connect(on_stop)
        sweeper.heartbeat()
        sweeper.start()
        linker.start()
        try:
            worker.start()
        finally:
            sweeper.stop()
            linker.stop()
            log("stopped", worker=name)
    return int(worker.exitcode or 0)
