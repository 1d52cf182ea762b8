"""Which pages a site's robots.txt lets us fetch, after RFC 9309."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import httpx
from protego import Protego

from extract.readers.decoding import decode

AGENT = "news-kg"
_KEEP_SECONDS = 86_400
_MAX_BYTES = 512_000
_MAX_SITES = 1000


@dataclass
class _Site:
    """One site's rules. The lock makes its links wait for one download of them."""

    rules: Protego | None = None
    expires: float = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Robots:
    """The rules of recently asked sites. `download` gives a robots.txt, empty if there is none."""

    def __init__(self, download: Callable[[httpx.URL], Awaitable[bytes]]) -> None:
        self._download = download
        self._sites: dict[httpx.URL, _Site] = {}

    async def allow(self, url: httpx.URL) -> bool:
        address = httpx.URL(scheme=url.scheme, netloc=url.netloc, path="/robots.txt")
        site = self._sites[address] = self._sites.pop(address, _Site())
        if len(self._sites) > _MAX_SITES:
            del self._sites[next(iter(self._sites))]
        async with site.lock:
            if site.rules is None or site.expires < time.time():
                text = decode((await self._download(address))[:_MAX_BYTES], errors="replace")
                site.rules = await asyncio.to_thread(Protego.parse, text)
                site.expires = time.time() + _KEEP_SECONDS
        return bool(await asyncio.to_thread(site.rules.can_fetch, str(url), AGENT))
