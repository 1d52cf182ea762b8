"""Messages to workers, sent by task name. Losing one only costs time: a sweep sends it again."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self

import redis
from celery import Celery
from kombu.exceptions import OperationalError

from kg.services import Unavailable
from kg.services.addresses import CONNECT_SECONDS, without_secrets
from kg.stream.batches import chunks

PROCESS_TASK = "kg.process"
SUBMIT_TASK = "kg.submit"
NEW_ARTICLES = "kg"
BATCH = 32

BROKER_SETTINGS: dict[str, Any] = {
    "task_default_queue": NEW_ARTICLES,
    "task_ignore_result": True,
    "broker_transport_options": {
        "socket_connect_timeout": CONNECT_SECONDS,
        "socket_timeout": 30,
        # These matter only to `kg.submit`, whose articles are in no other place yet.
        "visibility_timeout": 60,
        "unacked_restore_interval": 5,
        "unacked_restore_throttle": 1,
        "unacked_mutex_expire": 30,
    },
}


def domain_queue(domain: str) -> str:
    return f"{NEW_ARTICLES}.{domain}"


class Signals:
    def __init__(self, broker_url: str) -> None:
        self._url = broker_url
        self._app = Celery(broker=broker_url, set_as_current=False, fixups=[])
        self._app.conf.update(BROKER_SETTINGS)
        self._connection: Any = None
        self._one_at_a_time = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._connection is not None:
            self._connection.collect()
            self._connection = None

    @contextmanager
    def _connected(self) -> Iterator[Any]:
        try:
            if self._connection is None:
                self._connection = self._app.connection_for_write()
                self._connection.ensure_connection(max_retries=0)
            yield self._connection
        except (OperationalError, redis.RedisError) as error:
            self.close()
            raise Unavailable(f"Redis at {without_secrets(self._url)} takes no messages: {error}") from error

    def send(self, keys: Sequence[str], queue: str = NEW_ARTICLES, batch: int = BATCH) -> None:
        for some in chunks(keys, batch):
            with self._one_at_a_time, self._connected() as connection:
                self._app.send_task(
                    PROCESS_TASK, [list(some)], queue=queue, connection=connection, retry=False
                )

    def is_empty(self, queue: str) -> bool:
        with self._one_at_a_time, self._connected() as connection:
            return not connection.default_channel.queue_declare(queue).message_count
