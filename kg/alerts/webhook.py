"""Posting events to a user's address."""

from collections.abc import Callable
from functools import partial
from typing import Self

import httpx

from extract.errors import KgError
from kg.alerts.delivery import LONGEST_PAUSE, Trouble, deliver
from kg.retry_after import retry_after_seconds
from kg.store.connection import Row

_SECONDS = 15


def webhook_address(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text)
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65_535:
        raise KgError("The webhook must be an address such as https://hooks.example/path.")
    return url


class Webhook:
    """A user's address for alerts. Messages name only its host, since the rest is often a secret."""

    def __init__(self, url: str, pause: Callable[[float], None], tell: Callable[[str], None]) -> None:
        self._url = webhook_address(url)
        self._pause, self._tell = pause, tell
        self._client = httpx.Client(timeout=_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def _try_once(self, event: Row, key: str) -> Trouble | None:
        try:
            with self._client.stream(
                "POST", self._url, json=event, headers={"Idempotency-Key": key}
            ) as reply:
                if reply.is_success:
                    return None
                asked = retry_after_seconds(reply.headers.get("retry-after"), LONGEST_PAUSE)
                hint = " (a chat service needs --notify, not --webhook)" if reply.status_code == 400 else ""
                return Trouble(f"answered HTTP {reply.status_code}{hint}", reply.status_code, asked)
        except httpx.TransportError as error:
            return Trouble(f"does not answer ({type(error).__name__})")

    def post(self, event: Row, key: str) -> None:
        """Post an alert's JSON under its idempotency key."""
        name = f"The webhook at {self._url.host}"
        deliver(name, partial(self._try_once, event, key), self._pause, self._tell)
