"""A real, private Neo4j and Valkey for each process of the suite, and the order in which tests use them.

Set KG_TEST_HOME to keep them running between runs. The tests empty that home's graph and queue.
"""

import gc
import os
import shutil
import signal
from pathlib import Path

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
from tests.support.graphs import empty
from tests.support.released import load_released_graph

settings.register_profile("suite", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("suite")

# Each process has its own Neo4j, which must plan every query for itself, and keeps more than one core busy.
PROCESSES = 2
# The tests' servers live for minutes. That repays neither the optimising compiler, nor verifying jars whose
# checksums are pinned, nor the collections by which Java finds out how much room Neo4j's classes need.
JAVA_OPTIONS = (
    "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m -XX:+UseSerialGC -XX:MetaspaceSize=256m "
    "-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
)


def pytest_xdist_auto_num_workers(config):
    """Tests that are named by their files run in pytest's own process. `-n` overrides this."""
    names_files = all(Path(argument.partition("::")[0]).is_file() for argument in config.args)
    return 0 if names_files else PROCESSES


def pytest_configure():
    """Before any test module is imported, forget the developer's own servers, home and way of starting us."""
    for name in [name for name in os.environ if name.startswith(("NEO4J_", "CELERY_"))]:
        del os.environ[name]
    # Tables would fit this width. pytest's main process sets it for the others, by importing readline.
    os.environ.pop("COLUMNS", None)
    os.environ["KG_HOME"] = os.devnull
    os.environ["JDK_JAVA_OPTIONS"] = JAVA_OPTIONS
    # The other cores are busy with other tests, and threads that wait for them spin.
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # A shell's background job ignores Ctrl-C, and so would every command that the tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    """Keep together the tests that gain from Neo4j's stored plans, apart from those that make it forget them.

    Each process starts with one stretch of this order, and takes over the end of another's when it is done.
    """

    def position(test):
        if test.get_closest_marker("resets_neo4j"):
            return 3
        if "released_graph" in test.fixturenames:  # Its migration changes the schema.
            return 2
        return 0 if "servers" in test.fixturenames else 1

    items.sort(key=position)


def pytest_collection_finish():
    """Or each full collection of garbage would walk through PyTorch and all else that the tests import."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory, worker_id):
    """KG_HOME for this process and those that it starts."""
    kept = os.environ.get("KG_TEST_HOME")
    if kept:
        os.environ["KG_HOME"] = kept if worker_id in ("master", "gw0") else str(Path(kept, worker_id))
    else:
        os.environ["KG_HOME"] = str(tmp_path_factory.mktemp("home"))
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
        empty(graph)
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
