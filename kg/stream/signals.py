"""Messages to workers, sent by task name. Losing one only costs time: a sweep sends it again."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self

import redis
from celery import Celery
from kombu.exceptions import OperationalError

from kg.services import Unavailable
from kg.services.broker import DEFAULT_QUEUE, celery_settings, explain_failure
from kg.store.chunks import chunks

PROCESS_TASK = "kg.process"
SUBMIT_TASK = "kg.submit"
NEW_ARTICLES = DEFAULT_QUEUE
# A long message costs less for each article, and short ones spread a few articles over more workers.
_SHORT_MESSAGE, _LONG_MESSAGE = 32, 128


def domain_queue(domain: str) -> str:
    return f"{NEW_ARTICLES}.{domain}"


class Signals:
    """A connection to Redis that threads may share. Any failure raises `Unavailable`."""

    def __init__(self, broker_url: str) -> None:
        self._url = broker_url
        self._app = Celery(set_as_current=False, fixups=[])
        self._app.conf.update(celery_settings(broker_url))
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
            raise Unavailable(str(explain_failure(self._url, error))) from error

    def send(self, keys: Sequence[str], queue: str = NEW_ARTICLES, batch: int | None = None) -> None:
        usual = _LONG_MESSAGE if len(keys) >= 2 * _LONG_MESSAGE else _SHORT_MESSAGE
        for some in chunks(keys, batch or usual):
            with self._one_at_a_time, self._connected() as connection:
                self._app.send_task(
                    PROCESS_TASK, [list(some)], queue=queue, connection=connection, retry=False
                )

    def is_empty(self, queue: str) -> bool:
        with self._one_at_a_time, self._connected() as connection:
            return not connection.default_channel.queue_declare(queue).message_count
