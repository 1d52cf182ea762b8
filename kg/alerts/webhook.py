"""Posting events to a user's address."""

import math
from collections.abc import Callable
from itertools import count
from typing import Self

import httpx

from extract.errors import KgError
from kg.retry_after import retry_after_seconds
from kg.store.connection import Row

_SECONDS = 15
_LONGEST_PAUSE = 300


class Webhook:
    """A user's address for alerts. Messages name only its host, since the rest is often a secret."""

    def __init__(self, url: str, pause: Callable[[float], None], tell: Callable[[str], None]) -> None:
        try:
            self._url = httpx.URL(url)
        except httpx.InvalidURL:
            self._url = httpx.URL()
        if self._url.scheme not in ("http", "https") or not self._url.host or (self._url.port or 0) > 65_535:
            raise KgError("The webhook must be an address such as https://hooks.example/path.")
        self._pause, self._tell = pause, tell
        self._client = httpx.Client(timeout=_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def post(self, event: Row, key: str) -> None:
        """Post an alert under its idempotency key. Trouble that may pass is waited out, however long."""
        for attempt in count():
            seconds, headers = 2 ** min(attempt, 16), {"Idempotency-Key": key}
            try:
                with self._client.stream("POST", self._url, json=event, headers=headers) as reply:
                    status, asked = reply.status_code, reply.headers.get("retry-after")
            except httpx.TransportError as error:
                trouble = f"does not answer ({type(error).__name__})"
            else:
                if reply.is_success:
                    return
                trouble = f"answered HTTP {status}"
                if status < 500 and status not in (408, 429):
                    raise KgError(
                        f"The webhook at {self._url.host} {trouble}. Put that right and run this again: "
                        "the event will be sent then."
                    )
                seconds = max(seconds, math.ceil(retry_after_seconds(asked, _LONGEST_PAUSE)))
            seconds = min(seconds, _LONGEST_PAUSE)
            self._tell(f"The webhook at {self._url.host} {trouble}. Trying again in {seconds} s.")
            self._pause(seconds)
