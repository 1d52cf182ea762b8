"""How migrations run, shown with made-up steps. tests/released has the real ones."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from extract.errors import KgError
from kg import migrations
from kg.graph import connect
from kg.store.format import read_format, record_progress

TODAY = migrations.current_format()


@pytest.fixture
def future(graph, monkeypatch):
    """Call it with the steps of each format that is to follow today's."""

    def define(*formats):
        monkeypatch.setattr(migrations, "current_format", lambda: TODAY + len(formats))
        monkeypatch.setattr(migrations, "_steps", lambda version: formats[version - TODAY - 1])

    # The suite's server is reached as a user's own, which is not backed up, and so not restarted.
    monkeypatch.setenv("NEO4J_URI", graph.login.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", graph.login.password)
    yield define
    record_progress(graph, TODAY, None)


def test_migrations_run_in_order_and_once(graph, future):
    ran = []
    future([lambda _: ran.append("a"), lambda _: ran.append("b")], [lambda _: ran.append("c")])
    connect().close()
    connect().close()
    assert ran == ["a", "b", "c"]
    assert (read_format(graph).version, read_format(graph).steps_done) == (TODAY + 2, None)


def test_an_interrupted_migration_shuts_out_an_older_kg_and_resumes_at_its_step(graph, future, monkeypatch):
    ran = []

    def interrupted_once(_):
        ran.append("b")
        if ran.count("b") == 1:
            raise KeyboardInterrupt

    steps = [lambda _: ran.append("a"), interrupted_once, lambda _: ran.append("c")]
    future(steps)
    with pytest.raises(KeyboardInterrupt):
        connect()
    future()
    with pytest.raises(KgError, match="from a newer kg"):
        connect()
    future(steps)
    connect().close()
    assert ran == ["a", "b", "b", "c"]


@pytest.mark.resets_neo4j
def test_commands_that_start_together_migrate_once_and_all_wait_for_the_end(graph, future):
    together = threading.Barrier(4)

    def step(graph):
        graph.write("CREATE (:Note)")
        graph.write("CREATE INDEX kg_passing IF NOT EXISTS FOR (n:KGArticle) ON (n.passing)")
        graph.write("DROP INDEX kg_passing")
        graph.write("MATCH (n:Note) SET n.migrated = true")

    def start(_):
        together.wait()
        with connect() as opened:
            return opened.read("MATCH (n:Note) RETURN n.migrated AS migrated")

    future([step])
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(start, range(4))) == [[{"migrated": True}]] * 4


def test_a_new_graph_gets_the_latest_format_without_migrating(graph, future):
    graph.write("MATCH (f:KGFormat) DELETE f")
    future([lambda _: pytest.fail("A step ran.")])
    connect().close()
    assert read_format(graph).version == TODAY + 1


def test_a_graph_is_not_migrated_under_the_workers_of_an_older_kg(graph, future):
    graph.write("CREATE (:KGWorker {id: 'old', until: timestamp() + 60000})")
    future([lambda _: None])
    with pytest.raises(KgError, match=r"1 worker\(s\) of an older kg"):
        connect()
    assert read_format(graph).version == TODAY
    graph.write("MATCH (w:KGWorker) SET w.until = 0")
    connect().close()
    assert read_format(graph).version == TODAY + 1


def test_every_format_after_the_first_has_its_steps():
    versions = range(migrations.FIRST_FORMAT + 1, TODAY + 1)
    assert [version for version in versions if not migrations._steps(version)] == []
