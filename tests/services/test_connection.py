import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from neo4j.exceptions import ClientError

import cypher
from extract.errors import KgError
from kg.graph import connect
from kg.migrations import current_format
from kg.services import broker_url
from kg.store.connection import Unavailable
from kg.store.format import check_server_version


@pytest.fixture
def own_neo4j(graph, new_home, monkeypatch):
    """The suite's server, reached as a user reaches their own."""
    monkeypatch.setenv("NEO4J_URI", graph.login.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", graph.login.password)


def test_a_users_own_servers_are_used_and_no_local_one_is_made(broker, own_neo4j, new_home, monkeypatch, kg):
    monkeypatch.setenv("CELERY_BROKER_URL", broker)
    result = kg("up")
    assert (result.exit_code, result.stdout.count("running")) == (0, 2)
    assert broker.partition("@")[0] not in result.output
    assert not new_home.home.exists()


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        (
            "NEO4J_PASSWORD",
            "not-this-one",
            "refused the password of neo4j. Check NEO4J_USERNAME and NEO4J_PASS",
        ),
        ("NEO4J_PASSWORD", "", "refused the password of neo4j"),
        ("NEO4J_DATABASE", "absent", "has no database absent. Check NEO4J_DATABASE"),
        ("NEO4J_URI", "127.0.0.1:{port}", "NEO4J_URI must look like bolt://"),
        ("NEO4J_URI", "http://127.0.0.1:{port}/browser/", "NEO4J_URI must look like bolt://"),
        ("NEO4J_URI", "bolt://neo4j:not-this-one@127.0.0.1:{port}", "NEO4J_URI must look like bolt://"),
        ("KG_NEO4J_HEAP", "2 GB", "KG_NEO4J_HEAP: "),
    ],
)
def test_a_wrong_setting_is_named_and_not_retried(own_neo4j, closed_port, monkeypatch, name, value, message):
    with monkeypatch.context() as wrong, pytest.raises(KgError, match=message) as caught:
        wrong.setenv(name, value.format(port=closed_port))
        connect()
    assert not isinstance(caught.value, Unavailable)
    assert "not-this-one" not in str(caught.value)
    connect().close()  # A good login clears the count of bad ones.


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_neo4j_that_is_down_gives_one_line(broker, closed_port, monkeypatch, spawn, scheme):
    uri = f"{scheme}://127.0.0.1:{closed_port}"
    monkeypatch.setenv("NEO4J_URI", uri)
    with pytest.raises(Unavailable):
        connect()
    up = spawn("up")
    line = f"Error: Neo4j at {uri} does not answer. Start it, or unset NEO4J_URI to use a local one.\n"
    assert (*up.communicate(), up.returncode) == ("", line, 1)


def test_browsers_port_is_told_from_bolts(graph, own_neo4j, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", graph.login.browser_url.replace("http", "bolt").removesuffix("/browser/"))
    with pytest.raises(KgError, match="HTTP port"):
        connect()


def test_tls_to_a_server_without_it_is_named(graph, own_neo4j, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", graph.login.uri.replace("bolt", "bolt+s"))
    with pytest.raises(KgError, match="TLS failed"):
        connect()


def test_a_server_older_than_5_26_is_refused():
    for agent in ("Neo4j/5.26.0", "Neo4j/5.27-aura", "Neo4j/2025.01.0"):
        check_server_version(agent)
    with pytest.raises(KgError, match=r"Neo4j/5\.9\.0, and kg needs 5\.26"):
        check_server_version("Neo4j/5.9.0")


def test_a_redis_that_is_down_is_named_without_its_password(closed_port, monkeypatch):
    monkeypatch.setenv("CELERY_BROKER_URL", f"redis://:s3cret@127.0.0.1:{closed_port}/0")
    with pytest.raises(Unavailable, match=f"^Redis at redis://127.0.0.1:{closed_port}/0 does not answer"):
        broker_url()


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("redis://:s3cret@{address}/0", "refused the password"),
        ("redis://{address}/0", "refused the password"),
        ("redis://:s3cret/with#signs@{address}/0", "URL-encoded"),
        ("redis://:{password}@{address}/99", "lacks this database number"),
        ("{address}", "must look like redis://"),
    ],
)
def test_a_wrong_broker_url_is_named_and_not_retried(broker, monkeypatch, url, message):
    parts = urlsplit(broker)
    url = url.format(address=f"{parts.hostname}:{parts.port}", password=parts.password)
    monkeypatch.setenv("CELERY_BROKER_URL", url)
    with pytest.raises(KgError, match=message) as caught:
        broker_url()
    assert not isinstance(caught.value, Unavailable)
    assert "s3cret" not in str(caught.value)


def test_a_graph_of_a_newer_format_is_refused_and_left_alone(graph):
    graph.write("MATCH (f:KGFormat) SET f.version = 99")
    try:
        with pytest.raises(KgError, match=f"format 99, from a newer kg, .* up to format {current_format()}"):
            connect()
        assert graph.read("MATCH (f:KGFormat) RETURN f.version AS version") == [{"version": 99}]
    finally:
        graph.write("MATCH (f:KGFormat) SET f.version = $version", version=current_format())


@pytest.mark.resets_neo4j
def test_commands_that_meet_a_new_graph_together_make_its_schema_once(graph):
    constraints = "SHOW CONSTRAINTS YIELD name RETURN name ORDER BY name"
    names = re.findall(r"CREATE CONSTRAINT (\w+)", "\n".join(cypher.schema()))
    expected = [{"name": name} for name in sorted(names)]
    for row in graph.read(constraints):
        graph.write(f"DROP CONSTRAINT {row['name']}")
    graph.write("MATCH (f:KGFormat) DELETE f")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: connect().close(), range(4)))
    assert graph.read(constraints) == expected
    assert graph.read("MATCH (f:KG:KGFormat) RETURN f.version AS version") == [{"version": current_format()}]


def test_the_schema_touches_only_labels_of_our_own(graph):
    rows = graph.read("SHOW INDEXES YIELD * WHERE type <> 'LOOKUP' RETURN entityType, labelsOrTypes")
    indexed = {(row["entityType"], name) for row in rows for name in row["labelsOrTypes"]}
    assert {name[:2] for entity, name in indexed if entity == "NODE"} == {"KG"}
    # A relationship has no label. These indexes constrain nothing, and take only those with `to` and `day`.
    assert {name for entity, name in indexed if entity != "NODE"} == {"INVOLVES", "LOCATED_IN"}


def test_a_transaction_that_fails_writes_nothing(graph):
    def work(transaction):
        transaction.run("CREATE (:Note)").consume()
        raise KeyError

    with pytest.raises(KeyError):
        graph.transact(work)
    with pytest.raises(ClientError):
        graph.read("CREATE (:Note)")
    assert graph.read("MATCH (n:Note) RETURN n") == []


def test_every_query_file_starts_with_a_comment():
    files = cypher.FOLDER.rglob("*.cypher")
    assert [file.name for file in files if not file.read_text(encoding="utf-8").startswith("//")] == []
