"""`kg watch` against a site that each test starts on loopback. All texts are model-written."""

import asyncio
import gzip
import json
import os
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest

from extract.readers.news.parsers import Parsers
from kg import api
from kg.feeds.addresses import is_public
from kg.feeds.fetching import Fetcher, FetchError
from tests.support.graphs import count
from tests.support.workers import KG, until

BODY = "A strong earthquake shook the coastal town of Lorca on Monday, and many roofs fell, officials said."
PAGE = f"<html><nav>Menu</nav><article><p>{BODY}</p><p>Rescuers worked all night.</p></article></html>"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        status, headers, body = self.server.pages.get(self.path, (404, {}, ""))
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
        return [path for path, _ in self.requests]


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
    verdicts = iter([True])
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
