"""One real, private Neo4j and Valkey for the whole suite.

Set KG_TEST_HOME to keep them running between runs. The tests empty that home's graph and queue.
"""

import os
import shutil

import pytest
import redis
from click.testing import CliRunner
from hypothesis import settings
from playwright.sync_api import sync_playwright

from kg.cli import main
from kg.graph import connect
from kg.services import broker_url
from kg.services.neo4j import LocalNeo4j
from kg.services.valkey import LocalValkey
from kg.settings import load_settings
from tests.support.released import load_released_graph

settings.register_profile("suite", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("suite")


def pytest_configure():
    """Before any test module is imported, forget the developer's own servers and home."""
    for name in [name for name in os.environ if name.startswith(("NEO4J_", "CELERY_"))]:
        del os.environ[name]
    os.environ["KG_HOME"] = os.devnull


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """KG_HOME for this process and those that it starts."""
    kept = os.environ.get("KG_TEST_HOME")
    os.environ["KG_HOME"] = kept or str(tmp_path_factory.mktemp("home"))
    # The suite is too short to repay the optimising compiler.
    os.environ["JDK_JAVA_OPTIONS"] = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
    current = load_settings()
    marker = current.home / "made-by-tests"
    if (current.home / "neo4j").exists() and not marker.exists():
        pytest.exit(f"KG_TEST_HOME={kept} holds a graph that the tests would empty. Name a new folder.")
    current.home.mkdir(parents=True, exist_ok=True)
    marker.touch()
    (current.home / "neo4j").mkdir(exist_ok=True)
    (current.home / "neo4j" / "extra.conf").write_text(
        "dbms.cypher.min_replan_interval=1h\n"  # or it plans every query anew after each emptying
        "db.transaction.bookmark_ready_timeout=1s\n"
    )
    yield current.home
    if not kept:
        LocalValkey(current).stop()
        LocalNeo4j(current).stop()


@pytest.fixture(scope="session")
def servers(home):
    broker_url()
    connect().close()


@pytest.fixture
def graph(servers):
    """The graph, with its schema and format record and nothing else."""
    with connect() as graph:
        graph.run("MATCH (n) WHERE NOT n:KGFormat CALL (n) { DETACH DELETE n } IN TRANSACTIONS")
        yield graph


@pytest.fixture
def released_graph(graph, monkeypatch):
    """A connection to the graph as kg wrote it in format 1. The next `connect()` migrates it.

    The backup before that, which restarts Neo4j, is left to the tests of backups.
    """
    monkeypatch.setattr("kg.graph._back_up_before_migration", lambda *_: None)
    load_released_graph(graph)
    yield graph
    graph.run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS")
    connect().close()


@pytest.fixture
def broker(home):
    """The address of the emptied Valkey."""
    url = broker_url()
    with redis.Redis.from_url(url) as client:
        client.flushall()
    return url


@pytest.fixture
def kg():
    """Run the command line in this process: `kg("status", "--format", "jsonl").stdout`."""

    def run(*arguments, **options):
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)

    return run


@pytest.fixture
def page():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])
        page = browser.new_page()
        page.set_default_timeout(120_000)
        yield page
        browser.close()
