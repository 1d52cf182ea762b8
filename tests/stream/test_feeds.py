"""`kg watch` against a site that each test starts on loopback. All texts are model-written."""

import asyncio
import gzip
import json
import os
import socket
import socketserver
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import pytest

from extract.readers.news.parsers import Parsers
from kg import api
from kg.events import link, list_events
from kg.feeds.addresses import is_public
from kg.feeds.fetching import Fetcher, FetchError
from kg.feeds.state import feed_statuses
from tests.support.graphs import count
from tests.support.workers import KG, until

SAMPLES = Path(__file__).parents[1] / "news" / "catalogues"
BODY = "A strong earthquake shook the coastal town of Lorca on Monday, and many roofs fell, officials said."
PAGE = f"<html><nav>Menu</nav><article><p>{BODY}</p><p>Rescuers worked all night.</p></article></html>"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        status, headers, body = self.server.pages.get(self.path, (404, {}, ""))
        if callable(status):
            status, headers, body = status(self.headers)
        if self.headers.get("If-None-Match", "none") == headers.get("ETag"):
            status, body = 304, ""
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(OSError):
            for chunk in [body.encode()] if isinstance(body, str) else body:
                self.wfile.write(chunk)

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages = {"/a": (200, {}, PAGE), "/b": (200, {}, PAGE)}
        self.requests = []

    def publish(self, *names, summary="A summary."):
        items = "".join(
            f"<item><title>Quake</title><guid isPermaLink='false'>{name}</guid><link>/{name}</link>"
            f"<pubDate>Tue, 04 Mar 2031 23:30:00 -0500</pubDate><description>{summary}</description></item>"
            for name in names
        )
        feed = f"<rss version='2.0'><channel>{items}</channel></rss>"
        self.pages["/feed"] = (200, {"ETag": f'"{hash(feed)}"'}, feed)

    def paths(self):
        return [path for path, _ in self.requests if not path.endswith("/robots.txt")]


@pytest.fixture
def site(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with Site() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def poll(graph, broker, kg, site):
    def once(*options):
        result = kg("watch", f"{site.url}/feed", "--once", *options)
        return result, [json.loads(line) for line in result.stderr.splitlines() if line.startswith("{")]

    return once


def articles(graph):
    rows = graph.read("MATCH (a:Article) RETURN a.id AS id, a.summary_only AS short, a.text AS text")
    return {row["id"]: (row["short"], row["text"]) for row in rows}


FULL = (False, f"{BODY}\n\nRescuers worked all night.")
SHORT = (True, "Quake\n\nA summary.")


def test_linked_articles_are_fetched_once_across_restarts(graph, site, poll):
    site.publish("a")
    poll("--allow-private")
    _, log = poll("--allow-private")
    assert [line["status"] for line in log] == [304]
    site.publish("b", "a")
    poll("--allow-private")
    assert site.paths() == ["/feed", "/a", "/feed", "/feed", "/b"]
    assert articles(graph) == {"a": FULL, "b": FULL}
    assert graph.read(
        "MATCH (a:Article {id: 'a'}) RETURN a.source AS s, a.published AS p, a.status AS q"
    ) == [{"s": f"{site.url}/feed", "p": "2031-03-04T23:30:00-05:00", "q": "queued"}]


def test_a_catalogue_gives_records_which_stay_when_they_leave_the_feed(graph, site, poll):
    site.pages["/feed"] = (200, {"ETag": '"1"'}, (SAMPLES / "usgs.geojson").read_text(encoding="utf-8"))
    _, log = poll()
    [counts] = [line["counts"] for line in log if line["event"] == "records"]
    assert [line["status"] for line in poll()[1]] == [304]
    site.pages["/feed"] = (200, {}, '{"type": "FeatureCollection", "features": []}')
    assert poll()[0].exit_code == 0
    link(graph)
    assert (list_events(graph).total, articles(graph)) == (counts["new"], {})


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8"])
def test_a_feed_that_declares_latin1_keeps_its_accents_whichever_it_holds(graph, site, poll, encoding):
    site.publish("gone", summary="Un séisme.")
    feed = '<?xml version="1.0" encoding="ISO-8859-1"?>' + site.pages["/feed"][2]
    site.pages["/feed"] = (200, {}, [feed.encode(encoding)])
    poll()
    assert articles(graph) == {"gone": (True, "Quake\n\nUn séisme.")}


def test_a_failed_link_keeps_the_summary_until_the_page_can_be_had(graph, site, poll):
    site.publish("a", "gone")
    site.pages["/a"] = (503, {}, "")
    poll("--allow-private", "--interval", 0.1)
    assert articles(graph) == {"a": SHORT, "gone": SHORT}
    site.pages["/a"] = (200, {}, PAGE)
    time.sleep(0.1)
    poll("--allow-private")
    assert articles(graph) == {"a": FULL, "gone": SHORT}
    assert site.paths().count("/gone") == 1


def test_a_link_to_a_private_address_is_not_followed(graph, site, poll):
    site.publish("a")
    _, log = poll()
    assert (site.paths(), articles(graph)) == (["/feed"], {"a": SHORT})
    assert "--allow-private" in log[-1]["reason"]
    poll("--allow-private")
    assert articles(graph) == {"a": FULL}


def test_a_consent_form_does_not_replace_the_summary(graph, site, poll):
    summary = "Strong earthquake shook coastal Lorca on Monday, where roofs collapsed, officials reported."
    site.publish("a", "b", summary=summary)
    form = "We and our partners store cookies on your device to measure advertising. " * 3
    site.pages["/b"] = (200, {}, f"<html><body><article><p>{form}</p></article></body></html>")
    poll("--allow-private")
    assert articles(graph) == {"a": FULL, "b": (True, f"Quake\n\n{summary}")}


def test_a_summary_that_is_the_whole_article_is_not_marked(graph, site, poll):
    site.publish("a", summary=FULL[1])
    poll("--allow-private")
    assert articles(graph) == {"a": FULL}


def test_a_feed_does_not_bring_back_a_deleted_article(graph, site, poll, kg):
    site.publish("a")
    poll()
    kg("delete", "a")
    site.publish("a", summary="Reworded.")
    assert (poll()[1][-1]["arrival"], articles(graph)) == ("deleted", {})


@pytest.mark.parametrize("pause", [lambda: "600", lambda: formatdate(time.time() + 600, usegmt=True)])
def test_retry_after_holds_across_a_restart(site, poll, pause):
    site.pages["/feed"] = (429, {"Retry-After": pause()}, "")
    assert poll()[0].exit_code == 1
    [line] = poll()[1]
    assert (line["event"], 500 < line["seconds"] <= 600, site.paths()) == ("paused", True, ["/feed"])


def test_a_page_given_as_a_feed_is_named(site, poll):
    site.pages["/feed"] = (200, {}, PAGE)
    result, [line] = poll()
    assert (result.exit_code, "not RSS or Atom" in line["reason"]) == (1, True)


def test_a_failing_feed_backs_off_holds_up_no_other_and_sigterm_ends_the_watch(graph, broker, site):
    site.publish("a")
    command = [KG, "watch", f"{site.url}/broken", f"{site.url}/feed", "--interval", "0.1"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as watching:
        try:
            until(lambda: site.paths().count("/feed") >= 12, 60)
        finally:
            watching.terminate()
    assert (watching.returncode, count(graph, "queued")) == (0, 1)
    assert 2 <= site.paths().count("/broken") < 8


def publish_items(site, *items):
    listed = "".join(f"<item>{item}</item>" for item in items)
    site.pages["/feed"] = (200, {}, f"<rss version='2.0'><channel>{listed}</channel></rss>")


@pytest.mark.parametrize("link", ["/", "/quakes"])
def test_entries_with_no_id_that_link_to_a_front_page_stay_apart(graph, site, poll, kg, link):
    def item(place, hour):
        return (
            f"<title>Magnitude 5.{hour} quake hits {place}</title><link>{site.url}{link}</link>"
            f"<pubDate>Tue, 04 Mar 2031 0{hour}:00:00 GMT</pubDate>"
        )

    site.pages[link] = (200, {}, PAGE)
    publish_items(site, item("Izmir", 2), item("Lima", 1))
    first = [line for line in poll("--allow-private")[1] if line["event"] == "entry"]
    assert [line["arrival"] for line in first] == ["new", "new"]
    kg("delete", first[0]["key"])
    publish_items(site, item("Osaka", 3), item("Izmir", 2), item("Lima, Peru", 1))
    assert [line.get("arrival") for line in poll("--allow-private")[1]] == [None, "deleted", "new"]
    stored = {row["text"].split()[-1] for row in graph.read("MATCH (a:Article) RETURN a.text AS text")}
    assert (stored, link in site.paths()) == ({"Izmir", "Osaka"}, False)


def held_until(released):
    released.wait(120)
    yield PAGE.encode()


# A page whose parser never ends, planted in the real parsing process.
STUCK = """
import time
from extract.readers.news import pages

real = pages.read_page
pages.read_page = lambda data, *rest: time.sleep(600) if data == b"stuck" else real(data, *rest)
"""


@pytest.mark.parametrize("slow", ["download", "page"])
def test_a_slow_link_holds_up_no_other_entry_and_is_taken_after_sigterm(
    graph, broker, site, poll, slow, tmp_path, monkeypatch
):
    released = threading.Event()
    site.pages["/slow"] = (200, {}, held_until(released) if slow == "download" else "stuck")
    (tmp_path / "sitecustomize.py").write_text(STUCK)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    site.publish("a", "slow")
    command = [KG, "watch", f"{site.url}/feed", "--interval", "0.2", "--timeout", "600", "--allow-private"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as watching:
        try:
            until(lambda: "a" in articles(graph), 60)
            site.publish("b", "a", "slow")
            until(lambda: "b" in articles(graph), 60)
            children = psutil.Process(watching.pid).children()
        finally:
            watching.terminate()
        assert (watching.wait(30), "Traceback" in watching.stderr.read()) == (0, False)
    released.set()
    assert not any(child.is_running() for child in children)
    assert (articles(graph), site.paths().count("/slow")) == ({"a": FULL, "b": FULL}, 1)
    site.pages["/slow"] = (200, {}, PAGE)
    poll("--allow-private")
    assert (articles(graph)["slow"], site.paths().count("/a")) == (FULL, 1)


def test_an_entry_that_is_slow_to_parse_holds_up_no_other(graph, broker, site, monkeypatch):
    released, read_entries = threading.Event(), Parsers.feed_entries

    def with_the_oldest_slow(*arguments):
        *others, oldest = read_entries(*arguments)
        return [*others, lambda: released.wait(120) and oldest()]

    monkeypatch.setattr(Parsers, "feed_entries", with_the_oldest_slow)
    monkeypatch.setattr("kg.feeds.polling._PATIENCE_SECONDS", 0.5)
    site.publish("a", "b")
    with ThreadPoolExecutor() as pool:
        watching = pool.submit(api.watch, f"{site.url}/feed", once=True)
        try:
            assert until(lambda: articles(graph), 60) == {"a": SHORT}
        finally:
            released.set()
        watching.result()
    assert articles(graph) == {"a": SHORT, "b": SHORT}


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


def test_charset_that_is_only_in_the_header_is_used(graph, site, poll):
    text = "Silné zemětřesení zasáhlo v pondělí město Žďár, kde se zřítilo mnoho střech, řekli úředníci."
    site.publish("a", "gone", summary="Zemětřesení.")
    for path, content in (("/feed", site.pages["/feed"][2]), ("/a", PAGE.replace(BODY, text))):
        site.pages[path] = (
            200,
            {"Content-Type": "text/html; charset=ISO-8859-2"},
            [content.encode("latin2")],
        )
    poll("--allow-private")
    assert articles(graph) == {
        "a": (False, FULL[1].replace(BODY, text)),
        "gone": (True, "Quake\n\nZemětřesení."),
    }


def test_wrong_charset_in_the_header_does_not_spoil_utf8(site):
    site.pages["/x"] = (200, {"Content-Type": "text/html; charset=ISO-8859-1"}, "séisme")
    assert get(f"{site.url}/x", typed=True).body.decode() == "séisme"


def test_relative_links_start_from_where_the_feed_was_found(graph, site, poll):
    publish_items(site, "<title>Quake</title><guid isPermaLink='false'>a</guid><link>a</link>")
    site.pages |= {"/news/rss": site.pages["/feed"], "/feed": (301, {"Location": "/news/rss"}, "")}
    site.pages["/news/a"] = site.pages.pop("/a")
    poll("--allow-private")
    assert articles(graph) == {"a": FULL}
    assert graph.read("MATCH (a:Article) RETURN a.source AS s") == [{"s": f"{site.url}/feed"}]


def test_json_feed_is_watched(graph, site, poll):
    items = [{"id": "a", "url": "/a", "title": "Quake"}, {"id": 2, "content_html": "<p>All &amp; more.</p>"}]
    site.pages["/feed"] = (
        200,
        {},
        json.dumps({"version": "https://jsonfeed.org/version/1.1", "items": items}),
    )
    poll("--allow-private")
    assert articles(graph) == {"a": FULL, "2": (False, "All & more.")}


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


def test_robots_txt_holds_for_pages_and_where_they_redirect_but_not_for_the_feed(graph, site, poll):
    rules = "User-agent: *\nDisallow: /\n\nUser-agent: news-kg\nDisallow: /feed\nDisallow: /*b$\n"
    site.pages |= {"/robots.txt": (200, {}, rules), "/moved": (302, {"Location": "/b"}, "")}
    site.publish("a", "b", "moved")
    _, log = poll("--allow-private")
    assert articles(graph) == {"a": FULL, "b": SHORT, "moved": SHORT}
    assert sorted(path for path, _ in site.requests) == ["/a", "/feed", "/moved", "/robots.txt"]
    assert "robots.txt forbids" in next(line["reason"] for line in log if line.get("id") == "b")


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


class Socks(socketserver.StreamRequestHandler):
    """A SOCKS 5 proxy that connects to nothing, and answers every request with the page itself."""

    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(self.server.greeting)
        if start := self.rfile.read(5):
            self.server.asked.append(self.rfile.read(start[4] + 2)[:-2].decode())
            self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
            while self.rfile.readline().strip():
                pass
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + PAGE.encode())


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


def test_each_feeds_last_success_and_last_error_are_listed(graph, site, poll):
    poll()
    [dead] = feed_statuses(graph)
    assert (dead.source, dead.last_success, dead.last_error) == (f"{site.url}/feed", None, "HTTP 404")
    site.publish("a")
    poll()
    [well] = feed_statuses(graph)
    assert (dead.is_failing, well.is_failing, well.last_error) == (True, False, "HTTP 404")
    assert well.last_success > well.last_error_at == dead.last_error_at
