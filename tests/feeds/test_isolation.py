"""A feed, link or entry that is slow or fails holds up no other."""

import os
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from extract.readers.news.parsers import Parsers
from kg import api
from tests.feeds.sites import FULL, PAGE, SHORT, articles
from tests.support.graphs import count
from tests.support.workers import KG, until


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
