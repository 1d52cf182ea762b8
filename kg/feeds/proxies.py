"""The proxy that the environment names for an address."""

import urllib.request

import httpx

SCHEMES = ("http", "https", "socks5", "socks5h")


def proxy_for(url: httpx.URL) -> str | None:
    """The proxy's address, from HTTP_PROXY, HTTPS_PROXY or ALL_PROXY, unless NO_PROXY exempts the host."""
    proxies = urllib.request.getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or any(map(urllib.request.proxy_bypass, (url.host, url.netloc.decode()))):
        return None
    scheme, _, rest = proxy.rpartition("://")
    # Desktop settings write socks:// for SOCKS 5.
    return f"{'socks5' if scheme.lower() == 'socks' else scheme.lower() or 'http'}://{rest}"
