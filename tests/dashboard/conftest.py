from contextlib import contextmanager
from threading import Thread

import httpx
import pytest

from kg.dashboard.app import create_app
from kg.dashboard.server import address, listen, server, trusted_hosts
from kg.graph import connect
from kg.network import build_network
from tests.dashboard.news import MARKUP, TOKEN, report_all
from tests.network.corpora import WAR, document
from tests.support.graphs import empty


@contextmanager
def _served(graph, token=None):
    """Without a token, it serves as with `--no-token`: reading is open, and writing needs TOKEN."""
    with (
        listen("127.0.0.1", 0) as listener,
        httpx.Client(base_url=address(listener), trust_env=False, timeout=120) as client,
    ):
        running = server(create_app(graph, trusted_hosts([]), token or TOKEN, guards_reading=bool(token)))
        thread = Thread(target=running.run, args=[[listener]])
        thread.start()
        try:
            yield client
        finally:
            running.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def served():
    return _served


@pytest.fixture(scope="module")
def stored(servers):
    """A graph for a module whose tests only read."""
    with connect() as graph:
        empty(graph)
        yield graph


@pytest.fixture(scope="module")
def keys(stored):
    keys = report_all(stored)
    build_network(stored, "a war", [WAR])
    build_network(stored, f"b/{MARKUP}", [document(([(MARKUP, "Acme")], [("Sale", "sold")]))])
    build_network(stored, "c, with no edge", [document(([("ORG", "Acme")], []))])
    return keys


@pytest.fixture(scope="module")
def client(stored, keys):
    with _served(stored) as client:
        yield client


@pytest.fixture(scope="module")
def lorca(client, keys):
    templates = client.get(f"/api/articles/{keys['first']}").json()["templates"]
    return next(template["event"] for template in templates if template["main"])
