"""HTTP GET within limits of time, size, redirects and destination."""

import asyncio
import time
import urllib.request
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.metadata import version

import httpx

from extract.errors import KgError
from extract.readers.news.options import MAX_DOCUMENT_BYTES
from kg.feeds.addresses import is_public, resolve
from kg.retry_after import retry_after_seconds

MAX_REDIRECTS = 5
MAX_PAUSE_SECONDS = 86_400
_AT_ONCE = 64
_CONNECT_SECONDS = 10
_NOT_TEXT = ("audio/", "video/", "image/")


class FetchError(KgError):
    """A download that failed.

    `retry_at` is None if asking again cannot help, else the Unix time before which we may not.
    """

    def __init__(self, reason: str, retry_at: float | None = None) -> None:
        super().__init__(reason)
        self.retry_at = retry_at


@dataclass(frozen=True)
class Reply:
    """An HTTP answer. After status 304 the body is empty."""

    status: int
    headers: httpx.Headers
    body: bytes


def _goes_by_proxy(url: httpx.URL) -> bool:
    proxies = urllib.request.getproxies()
    return bool(proxies.get(url.scheme) or proxies.get("all")) and not urllib.request.proxy_bypass(url.host)


@dataclass
class Fetcher:
    """An HTTP client. `permits` says which IP addresses links and redirects may lead to; None allows all."""

    seconds: float = 30
    permits: Callable[[str], bool] | None = is_public
    max_bytes: int = MAX_DOCUMENT_BYTES
    _paused: dict[bytes, float] = field(default_factory=dict)
    _slots: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_AT_ONCE))

    def __post_init__(self) -> None:
        self._tls = httpx.create_ssl_context()
        self._headers = {"User-Agent": f"news-kg/{version('news-kg')}", "Accept-Encoding": "gzip"}

    async def get(
        self, url: str, headers: Mapping[str, bytes] | None = None, *, typed: bool = False
    ) -> Reply:
        """With `typed`, the user gave this address, so its host may be a private one."""
        try:
            async with self._slots, asyncio.timeout(self.seconds):
                address = httpx.URL(url)
                trusted = address.host if typed else None
                for _ in range(MAX_REDIRECTS + 1):
                    reply = await self._request(address, headers or {}, address.host == trusted)
                    if reply.status in (200, 203, 304):
                        return reply
                    address = address.join(reply.headers["location"])
        except (TimeoutError, httpx.TimeoutException):
            raise FetchError(f"no full answer within {self.seconds:g} s", time.time()) from None
        except (httpx.InvalidURL, ValueError) as error:
            raise FetchError(f"not a valid address ({error})") from error
        except (httpx.HTTPError, OSError) as error:
            raise FetchError(str(error) or type(error).__name__, time.time()) from error
        raise FetchError(f"more than {MAX_REDIRECTS} redirects")

    async def _request(self, url: httpx.URL, headers: Mapping[str, bytes], trusted: bool) -> Reply:
        if url.scheme not in ("http", "https") or not url.host or not 0 < (url.port or 80) < 65_536:
            raise FetchError("not an http or https address")
        if (until := self._paused.get(url.netloc, 0)) > time.time():
            raise FetchError("the server asked for a pause", until)
        if trusted or self.permits is None:
            return await self._exchange(url, None, headers)
        addresses = await resolve(url.raw_host.decode())
        if not all(map(self.permits, addresses)):
            raise FetchError(f"{url.host} is a private address; --allow-private permits it")
        if _goes_by_proxy(url):
            return await self._exchange(url, None, headers)
        # We connect to the very address that we checked, as a second look-up could give another.
        for address in addresses[:-1]:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return await self._exchange(url, address, headers)
        return await self._exchange(url, addresses[-1], headers)

    async def _exchange(self, url: httpx.URL, address: str | None, headers: Mapping[str, bytes]) -> Reply:
        timeout = httpx.Timeout(None, connect=_CONNECT_SECONDS)
        async with (
            httpx.AsyncClient(
                verify=self._tls, headers=self._headers, timeout=timeout, trust_env=not address
            ) as client,
            client.stream(
                "GET",
                url.copy_with(host=address) if address else url,
                headers=[(b"Host", url.netloc), *((name.encode(), value) for name, value in headers.items())],
                extensions={"sni_hostname": url.raw_host.decode()} if address else {},
            ) as response,
        ):
            status = response.status_code
            if status == 304 or response.has_redirect_location:
                return Reply(status, response.headers, b"")
            if status in (408, 429) or status >= 500:
                pause = retry_after_seconds(response.headers.get("retry-after"), MAX_PAUSE_SECONDS)
                self._paused[url.netloc] = time.time() + pause
                raise FetchError(f"HTTP {status}", self._paused[url.netloc])
            if status not in (200, 203):
                raise FetchError(f"HTTP {status}")
            return Reply(status, response.headers, await self._body(response))

    async def _body(self, response: httpx.Response) -> bytes:
        if (kind := response.headers.get("content-type", "")).startswith(_NOT_TEXT):
            raise FetchError(f"it is {kind}, not text")
        # Only one layer of gzip, which bounds what a single chunk can grow to.
        if response.headers.get("content-encoding", "gzip").lower() not in (
            "gzip",
            "deflate",
            "identity",
            "utf-8",
        ):
            raise FetchError("it is compressed in a way that we did not ask for")
        body = bytearray()
        async for chunk in response.aiter_bytes():
            body += chunk
            if len(body) > self.max_bytes:
                raise FetchError(f"it is larger than the limit of {self.max_bytes:,} bytes")
        return bytes(body)
