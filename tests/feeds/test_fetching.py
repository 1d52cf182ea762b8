"""Downloads: their limits, redirects, logins and proxies, and the addresses that they may reach."""

import asyncio
import gzip
import socket
import socketserver
import threading
import time

import pytest

from kg.feeds.addresses import is_public
from kg.feeds.fetching import Fetcher, FetchError
from tests.feeds.sites import PAGE, Socks


def get(url, typed=False, **limits):
    return asyncio.run(Fetcher(**limits).get(url, typed=typed))


def test_a_redirect_is_checked_like_a_link(site):
    site.pages["/moved"] = (301, {"Location": "/a"}, "")
    site.pages["/away"] = (302, {"Location": f"http://localhost:{site.server_port}/b"}, "")
    assert get(f"{site.url}/moved", typed=True).body == PAGE.encode()
    with pytest.raises(FetchError, match="localhost is a private address"):
        get(f"{site.url}/away", typed=True)
    verdicts = iter([True, True])  # for robots.txt and the first request
    with pytest.raises(FetchError, match="private address"):
        get(f"{site.url}/away", permits=lambda _: next(verdicts, False))
    assert "/b" not in site.paths()


def test_the_checked_address_is_the_one_connected_to(site, monkeypatch):
    async def resolve(host):
        return ["127.0.0.1"]

    monkeypatch.setattr("kg.feeds.fetching.resolve", resolve)
    assert get(f"http://news.invalid:{site.server_port}/a", permits=lambda _: True).status == 200
    assert site.requests[0][1]["Host"] == f"news.invalid:{site.server_port}"


def test_only_public_addresses_count_as_public():
    """Classifies text, and opens no connection."""
    private = (
        "127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 :: ::1 fe80::1"
    )
    wrapped = "fd00::1 fec0::1 ::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::a00:1 2002:7f00:1::"
    assert [address for address in f"{private} {wrapped}".split() if is_public(address)] == []
    assert all(map(is_public, ["11.2.3.4", "2a00::1", "64:ff9b::b02:304"]))


def drip():
    for _ in range(100):
        time.sleep(0.05)
        yield b"a"


@pytest.mark.parametrize(
    ("page", "limits", "reason"),
    [
        ((200, {}, drip()), {"seconds": 0.3}, "no full answer within 0.3 s"),
        ((200, {}, "a" * 2000), {"max_bytes": 1000}, "larger than the limit"),
        (
            (200, {"Content-Encoding": "gzip"}, [gzip.compress(b"a" * 10**5)]),
            {"max_bytes": 1000},
            "larger than",
        ),
        ((302, {"Location": "/x"}, ""), {}, "more than 5 redirects"),
        ((302, {"Location": "file:///nothing"}, ""), {}, "not an http or https address"),
        ((200, {"Content-Type": "audio/mpeg"}, ""), {}, "not text"),
    ],
)
def test_a_download_has_limits(site, page, limits, reason):
    site.pages["/x"] = page
    with pytest.raises(FetchError, match=reason):
        get(f"{site.url}/x", typed=True, **limits)


def test_wrong_charset_in_the_header_does_not_spoil_utf8(site):
    site.pages["/x"] = (200, {"Content-Type": "text/html; charset=ISO-8859-1"}, "séisme")
    assert get(f"{site.url}/x", typed=True).body.decode() == "séisme"


@pytest.fixture
def names(monkeypatch):
    """The only names that resolve, and all to loopback."""
    known = {"news.example", "other.example"}

    async def resolve(host):
        if host not in known and host != "127.0.0.1":
            raise socket.gaierror("Name or service not known")
        return ["127.0.0.1"]

    monkeypatch.setattr("kg.feeds.fetching.resolve", resolve)
    return known


def test_cookie_lasts_through_the_redirects_of_its_own_site(site, names):
    def with_cookie(headers):
        if headers["Cookie"] != "seen=1":
            return 302, {"Location": "/x", "Set-Cookie": "seen=1"}, ""
        return 302, {"Location": f"http://other.example:{site.server_port}/a"}, ""

    site.pages["/x"] = (with_cookie, {}, "")
    assert get(f"http://news.example:{site.server_port}/x", permits=lambda _: True).status == 200
    assert (site.paths(), site.requests[-1][1]["Cookie"]) == (["/x", "/x", "/a"], None)


def test_login_follows_a_redirect_only_within_its_site(site, names):
    site.pages["/old"] = (301, {"Location": f"{site.url}/new"}, "")
    site.pages["/new"] = (302, {"Location": f"//other.example:{site.server_port}/a"}, "")
    get(f"http://desk:p%40ss@127.0.0.1:{site.server_port}/old", typed=True, permits=lambda _: True)
    assert [headers["Authorization"] for _, headers in site.requests] == [*["Basic ZGVzazpwQHNz"] * 2, None]


def test_page_waits_while_robots_txt_cannot_be_had(site):
    site.pages["/robots.txt"] = (503, {}, "")
    with pytest.raises(FetchError, match=r"robots\.txt: HTTP 503") as failure:
        get(f"{site.url}/a", permits=None)
    assert (failure.value.retry_at is not None, site.paths()) == (True, [])


def test_name_that_only_the_proxy_resolves_is_fetched_unless_it_is_private(site, names, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", site.url)  # a proxy is asked for the whole address
    site.pages["http://far.example/a"] = site.pages["/a"]
    assert get("http://far.example/a").body == PAGE.encode()
    for host in ("wiki", "files.internal", "news.example"):
        with pytest.raises(FetchError, match="private address"):
            get(f"http://{host}/a")
    assert site.paths() == ["http://far.example/a"]


@pytest.fixture
def socks(site):
    with socketserver.TCPServer(("127.0.0.1", 0), Socks) as server:
        server.asked, server.greeting = [], b"\x05\x00"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
def test_socks_proxy_is_given_the_name(socks, names, monkeypatch, scheme):
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{socks.server_address[1]}")
    assert get("http://far.example/a").body == PAGE.encode()
    assert set(socks.asked) == {"far.example"}


def test_proxy_of_an_unusable_kind_is_named_and_an_exempt_host_is_still_reached(site, socks, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks4://127.0.0.1:{socks.server_address[1]}")
    with pytest.raises(FetchError, match="the proxy is socks4://"):
        get(f"{site.url}/a", typed=True)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    assert get(f"{site.url}/a", typed=True).status == 200
