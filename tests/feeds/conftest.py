"""The site that each test starts, and a poll of its feed."""

import json
import os
import threading

import pytest

from tests.feeds.sites import Site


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
