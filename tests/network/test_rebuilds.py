import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from neo4j.exceptions import ConstraintError

from cypher import query
from extract.errors import KgError
from kg.network import build, build_network, delete_network, find_network, list_networks, type_matrix
from kg.network.catalogue import read_network
from tests.network.corpora import TRADE, WAR, document

KILLED_BUILD = """
import os, signal
from kg.graph import connect
from kg.network import build_network
from tests.network.corpora import TRADE
def report(stage):
    if stage == "Ranking meta-paths":
        os.kill(os.getpid(), signal.SIGKILL)
build_network(connect(), "n", [TRADE], progress=report)
"""


def builds(graph):
    """The build of every node of ours."""
    return {row["build"] for row in graph.read("MATCH (n:KG) WHERE NOT n:KGFormat RETURN n.build AS build")}


def trigger_types(graph, name="n"):
    return type_matrix(graph, name, "direct").trigger_types


def test_the_network_has_the_documented_shape_across_batches(graph, monkeypatch):
    monkeypatch.setattr(build, "BATCH_ROWS", 3)
    network = build_network(graph, "n", [WAR])
    assert (network.documents, network.entities, network.triggers, network.edges) == (1, 3, 2, 4)
    edges = graph.read(
        """MATCH (e:KG:Entity {network: 'n'})-[r:CO_OCCURS]->(t:KG:Trigger:Trigger_Movement {network: 'n'})
        RETURN [e.type, e.text, t.type, t.text, r.weight, r.examples, r.documents] AS edge ORDER BY e.text"""
    )
    assert [row["edge"] for row in edges] == [
        ["GPE", "iraq", "Movement", "go", 1, ["troops Iraq go ."], ["war"]],
        ["PER", "troops", "Movement", "go", 2, ["troops Iraq go .", "Troops go ."], ["war", "war"]],
    ]
    assert type_matrix(graph, "n", "direct").values.tolist() == [[1, 1], [0, 2], [1, 0]]
    assert graph.read("MATCH (n) WHERE NOT n:KG RETURN n") == []
    with pytest.raises(ConstraintError):
        graph.write("MATCH (e:KGEntity {text: 'gun'}) CREATE (:KGEntity {key: e.key})")


def test_rebuilding_or_deleting_one_network_leaves_the_others(graph):
    other = build_network(graph, "other", [WAR])
    build_network(graph, "n", [WAR])
    rebuilt = build_network(graph, "n", [TRADE])
    assert list_networks(graph) == [rebuilt, other]
    assert builds(graph) == {rebuilt.build, other.build}
    assert trigger_types(graph) == ("Sale",)
    delete_network(graph, "n")
    assert builds(graph) == {other.build}
    assert trigger_types(graph, "other") == ("Conflict", "Movement")
    with pytest.raises(KgError, match=r"no network named 'n'\. The networks are 'other'"):
        delete_network(graph, "n")


def test_a_killed_rebuild_leaves_the_old_network_and_is_cleared_by_the_next_build(graph, pytestconfig):
    old = build_network(graph, "n", [WAR])
    assert subprocess.run([sys.executable, "-c", KILLED_BUILD], cwd=pytestconfig.rootpath).returncode == -9
    assert len(builds(graph)) == 2
    assert find_network(graph, "n") == old
    assert type_matrix(graph, "n", "direct").values.sum() == 5
    other = build_network(graph, "other", [TRADE])
    assert builds(graph) == {old.build, other.build}


def test_two_rebuilds_at_once_take_turns(graph):
    waiting, stages = threading.Event(), []

    def second_report(stage):
        stages.append(stage)
        if stage.startswith("Waiting"):
            waiting.set()

    with ThreadPoolExecutor() as pool:
        second = []

        def first_report(stage):
            if stage.startswith("Writing edges"):
                second.append(pool.submit(build_network, graph, "n", [TRADE], progress=second_report))
                assert waiting.wait(60)
                with pytest.raises(TimeoutError):
                    second[0].result(timeout=1)
                assert stages[-1].startswith("Waiting")

        build_network(graph, "n", [WAR], progress=first_report)
        last = second[0].result()
    assert builds(graph) == {last.build}
    assert trigger_types(graph) == ("Sale",)


def test_a_build_that_loses_its_turn_replaces_nothing(graph):
    old = build_network(graph, "n", [WAR])

    def end_the_lock(stage):
        if stage == "Ranking meta-paths":
            graph.run(
                """SHOW TRANSACTIONS YIELD transactionId AS id, metaData WHERE metaData.kg = 'network lock'
                TERMINATE TRANSACTIONS id YIELD message RETURN message"""
            )

    with pytest.raises(KgError, match="Run it again"):
        build_network(graph, "n", [TRADE], progress=end_the_lock)
    assert find_network(graph, "n") == old


def test_readers_get_the_old_network_until_the_new_one_is_whole(graph):
    build_network(graph, "n", [WAR])
    seen = {}
    build_network(graph, "n", [TRADE], progress=lambda stage: seen.update({stage: trigger_types(graph)}))
    assert seen.pop("Deleting an old build") == ("Sale",)
    assert set(seen.values()) == {("Conflict", "Movement")}


def test_a_reader_whose_build_is_deleted_reads_again(graph):
    old = build_network(graph, "n", [WAR])

    def read(network):
        if network == old:
            build_network(graph, "n", [TRADE])
        return graph.read(query("metapaths/direct"), build=network.build)

    assert read_network(graph, "n", read) == [{"entity_type": "ORG", "trigger_type": "Sale", "value": 1}]


def test_the_users_own_nodes_are_not_read_constrained_or_changed(graph):
    network = build_network(graph, "n", [WAR])
    graph.write(
        """UNWIND [1, 2] AS copy
        CREATE (:Entity $same)-[:CO_OCCURS {weight: 9}]->(:Trigger $same),
               (:Network $same), (:MetaPath $same), (:NodeType $same), (:Article $same), (:Event $same)""",
        same={"key": "k", "name": "n", "network": "n", "build": network.build, "type": "PER", "length": 3},
    )
    theirs = "MATCH (n) WHERE NOT n:KG RETURN labels(n), n, COUNT { (n)--() } ORDER BY elementId(n)"
    before = graph.read(theirs)
    assert type_matrix(graph, "n", "direct").values.sum() == 5
    build_network(graph, "n", [TRADE])
    delete_network(graph, "n")
    assert graph.read(theirs) == before
    assert len(before) == 14


def test_any_type_name_and_very_long_text_are_kept_as_given(graph):
    names = ["Event", "KGEntity", "a b", "a-b", "a`b", "a\\u0060b", 'it\'s "x"', "}) DELETE n //", "y" * 9000]
    mentions = [(name, "long " * 4000 + name) for name in names]
    build_network(graph, "n", [document((mentions, mentions))])
    matrix = type_matrix(graph, "n", "direct")
    assert matrix.entity_types == matrix.trigger_types == tuple(sorted(names))
    assert (matrix.values == 1).all()
    texts = {row["text"] for row in graph.read("MATCH (e:KGEntity) RETURN e.text AS text")}
    assert texts == {text.lower() for _, text in mentions}
    assert graph.read("MATCH (n:Event) RETURN n") == []
