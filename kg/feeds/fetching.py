"""HTTP GET within limits of time, size, redirects and destination."""

import asyncio
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from importlib.metadata import version

import httpx
from socksio import SOCKSError

from extract.errors import KgError
from extract.readers.decoding import in_utf8
from extract.readers.news.options import MAX_DOCUMENT_BYTES
from kg.feeds.addresses import is_private_name, is_public, resolve
from kg.feeds.proxies import SCHEMES, proxy_for
from kg.feeds.robots import AGENT, Robots
from kg.retry_after import retry_after_seconds

MAX_REDIRECTS = 5
MAX_PAUSE_SECONDS = 86_400
_AT_ONCE = 64
_CONNECT_SECONDS = 10
# Where only a proxy can look names up, our own look-up may hang and not fail.
_LOOK_UP_SECONDS = 3
_BINARY = (b"%PDF-", b"\x1f\x8b")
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
    """An HTTP answer, and the address that gave it. After status 304 the body is empty.

    A body whose charset the header names is in UTF-8.
    """

    status: int
    headers: httpx.Headers
    body: bytes
    url: httpx.URL


def _with_login(url: httpx.URL, first: httpx.URL) -> httpx.URL:
    """A login follows a redirect within its own site, also from HTTP to HTTPS, and no other."""
    is_same = (url.scheme, url.port) == (first.scheme, first.port)
    is_upgrade = (url.scheme, url.port, first.port) == ("https", None, None)
    if first.userinfo and url.host == first.host and (is_same or is_upgrade):
        return url.copy_with(userinfo=first.userinfo)
    return url


def _check_address(url: httpx.URL) -> None:
    if url.scheme not in ("http", "https") or not url.host or not 0 < (url.port or 80) < 65_536:
        raise FetchError("not an http or https address")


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
        self._headers = {"User-Agent": f"{AGENT}/{version('news-kg')}", "Accept-Encoding": "gzip"}
        self._robots = Robots(self._robots_txt)

    async def get(
        self, url: str, headers: Mapping[str, bytes] | None = None, *, typed: bool = False
    ) -> Reply:
        """With `typed`, the user gave this address, so its host may be private, and robots.txt has no say."""
        async with self._slots:
            with self._as_fetch_errors():
                async with asyncio.timeout(self.seconds):
                    return await self._follow(httpx.URL(url), headers or {}, typed=typed, is_page=not typed)

    @contextmanager
    def _as_fetch_errors(self) -> Iterator[None]:
        try:
            yield
        except (TimeoutError, httpx.TimeoutException):
            raise FetchError(f"no full answer within {self.seconds:g} s", time.time()) from None
        except (httpx.InvalidURL, ValueError) as error:
            raise FetchError(f"not a valid address ({error})") from error
        except (httpx.ProxyError, SOCKSError) as error:
            raise FetchError(f"the proxy failed ({error})", time.time()) from error
        except (httpx.HTTPError, OSError) as error:
            raise FetchError(str(error) or type(error).__name__, time.time()) from error

    async def _follow(
        self, first: httpx.URL, headers: Mapping[str, bytes], *, typed: bool = False, is_page: bool = False
    ) -> Reply:
        """The answer at the end of the redirects. Cookies last only that long."""
        url, cookies = first, httpx.Cookies()
        for _ in range(MAX_REDIRECTS + 1):
            _check_address(url)
            if is_page and not await self._robots.allow(url):
                raise FetchError("the site's robots.txt forbids it")
            # Cookies go by the site's name, and the request that is sent may have only its IP address.
            named = httpx.Request("GET", url.copy_with(userinfo=b""), cookies=cookies)
            cookie = {name.decode(): value for name, value in named.headers.raw if name.lower() == b"cookie"}
            reply = await self._request(url, {**headers, **cookie}, typed and url.host == first.host)
            if reply.status in (200, 203, 304):
                return reply
            cookies.extract_cookies(httpx.Response(reply.status, headers=reply.headers, request=named))
            url = _with_login(url.join(reply.headers["location"]), first)
        raise FetchError(f"more than {MAX_REDIRECTS} redirects")

    async def _robots_txt(self, url: httpx.URL) -> bytes:
        """A site with no such file allows everything. While its server fails, it allows nothing."""
        try:
            return (await self._follow(url, {})).body
        except FetchError as error:
            if error.retry_at is None:
                return b""
            raise FetchError(f"robots.txt: {error}", error.retry_at) from error

    async def _permitted_addresses(self, url: httpx.URL, has_proxy: bool) -> list[str]:
        """The host's IP addresses, checked. There are none if only the proxy can look its name up."""
        assert self.permits is not None
        try:
            async with asyncio.timeout(_LOOK_UP_SECONDS if has_proxy else None):
                addresses = await resolve(url.raw_host.decode())
            is_permitted = all(map(self.permits, addresses))
        except OSError:
            if not has_proxy:
                raise
            addresses, is_permitted = [], not is_private_name(url.host)
        if not is_permitted:
            raise FetchError(f"{url.host} is a private address; --allow-private permits it")
        return addresses

    async def _request(self, url: httpx.URL, headers: Mapping[str, bytes], trusted: bool) -> Reply:
        if (until := self._paused.get(url.netloc, 0)) > time.time():
            raise FetchError("the server asked for a pause", until)
        proxy = proxy_for(url)
        if proxy and (scheme := proxy.partition(":")[0]) not in SCHEMES:
            raise FetchError(f"the proxy is {scheme}://, and kg can use {', '.join(SCHEMES)}", time.time())
        is_checked = not trusted and self.permits is not None
        addresses = await self._permitted_addresses(url, bool(proxy)) if is_checked else []
        if proxy or not addresses:
            return await self._exchange(url, headers, proxy=proxy)
        # We connect to the very address that we checked, as a second look-up could give another.
        for address in addresses[:-1]:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return await self._exchange(url, headers, address)
        return await self._exchange(url, headers, addresses[-1])

    async def _exchange(
        self,
        url: httpx.URL,
        headers: Mapping[str, bytes],
        address: str | None = None,
        proxy: str | None = None,
    ) -> Reply:
        timeout = httpx.Timeout(None, connect=_CONNECT_SECONDS)
        async with (
            httpx.AsyncClient(
                verify=self._tls, headers=self._headers, timeout=timeout, proxy=proxy, trust_env=False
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
                return Reply(status, response.headers, b"", url)
            if status in (408, 429) or status >= 500:
                pause = retry_after_seconds(response.headers.get("retry-after"), MAX_PAUSE_SECONDS)
                self._paused[url.netloc] = time.time() + pause
                raise FetchError(f"HTTP {status}", self._paused[url.netloc])
            if status not in (200, 203):
                raise FetchError(f"HTTP {status}")
            return Reply(status, response.headers, await self._body(response), url)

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
        return bytes(body) if body.startswith(_BINARY) else in_utf8(bytes(body), response.charset_encoding)
