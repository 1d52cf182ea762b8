"""Faults and backups."""

from dataclasses import replace

import pytest
import redis

from extract.documents import Article
from kg import api
from kg.events import list_events
from kg.services.valkey import LocalValkey
from kg.settings import load_settings
from kg.store.connection import Graph, Unavailable
from kg.stream.articles import store_articles
from tasks.app import app
from tests.events.reports import article, quake, write
from tests.support.faults import fault_run
from tests.support.graphs import empty, picture
from tests.support.volume import write_copies


@pytest.mark.parametrize("ending", ["ack", "reject"])
def test_a_message_that_ends_while_redis_is_down_leaves_room_for_the_next(broker, ending):
    server = LocalValkey(load_settings())
    with app.connection(broker) as connection:
        queue = connection.SimpleQueue("probe")
        queue.consumer.qos(prefetch_count=1)
        queue.put({})
        message = queue.get_nowait()
        assert not queue.channel.qos.can_consume()
        server.stop()
        with pytest.raises(redis.ConnectionError):
            getattr(message, ending)()
        server.start()
        assert queue.channel.qos.can_consume()


@pytest.mark.resets_neo4j
def test_the_graph_after_every_fault_equals_that_of_a_clean_run(graph, broker, kg, news, tmp_path):
    file = write_copies([Article(**record) for record in news], range(200), tmp_path / "many.jsonl")
    kg("ingest", file)
    clean = picture(graph)
    empty(graph)
    faults = fault_run(graph, file, tmp_path, ["--lease", 3])
    assert [fault.held > 0 for fault in faults] == [True] * 5
    assert picture(graph) == clean
    # The last fifth met only the outage of Neo4j.
    attempts = "MATCH (a:Article)-->(j:KGJob) WHERE toInteger(a.id) % 5 = 4 RETURN DISTINCT j.attempts AS n"
    assert graph.read(attempts) == [{"n": 1}]


@pytest.mark.resets_neo4j
def test_a_backup_round_trips_with_its_corrections_and_a_restore_never_overwrites_unasked(
    graph, kg, tmp_path
):
    store_articles(graph, [Article(id="kept", text="Un séisme.")])
    write(graph, (article(1), quake(deaths=2510)))
    [event] = list_events(graph).events
    correction = api.set_values(event.id, {"deaths": 251})
    graph.write("CREATE (:Mine {n: 1})")
    saved, file = picture(graph, exact=True), tmp_path / "my graph.dump"
    assert kg("backup", file).exit_code == 0
    assert "--yes" in kg("backup", file).stderr

    store_articles(graph, [Article(id="later", text="A later one.")])
    api.undo(correction)
    later = picture(graph, exact=True)
    refused = kg("restore", file)
    assert (refused.exit_code, "node(s). Give --yes" in refused.stderr) == (1, True)
    (tmp_path / "cut.dump").write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    assert "not a whole backup" in kg("restore", tmp_path / "cut.dump", "--yes").stderr
    assert picture(graph, exact=True) == later

    # Connections that outlive a restore, as a worker's do, have seen writes that it undoes.
    with Graph(replace(graph.login, uri=graph.login.uri.replace("bolt", "neo4j"))) as routed:
        routed.write("CREATE (:Mine {n: 2})")
        assert kg("restore", file, "--yes").exit_code == 0
        assert picture(graph, exact=True) == saved
        with pytest.raises(Unavailable, match="as after a restore"):
            routed.read("MATCH (m:Mine) RETURN m.n")
        assert routed.read("MATCH (m:Mine) RETURN m.n") == [{"m.n": 1}]

    # The correction is back: it is listed and found, holds against later news, and can be undone.
    write(graph, (article(2, "2031-03-05"), quake(deaths=2510)))
    assert [one["id"] for one in api.corrections()] == [correction]
    assert list(api.events("deaths=251").index) == [event.id]
    api.undo(correction)
    assert list(api.events("deaths=2510").index) == [event.id]


def test_a_users_own_server_is_left_to_its_own_tools(kg, tmp_path):
    result = kg("backup", tmp_path / "a.dump", env={"NEO4J_URI": "bolt://unused.invalid"})
    assert (result.exit_code, "local graph only" in result.stderr) == (1, True)
