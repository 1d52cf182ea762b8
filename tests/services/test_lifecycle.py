"""Both servers share their life cycle, so the many cases run on Valkey, which starts in a moment."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import redis

from extract.errors import KgError
from kg.graph import connect
from kg.services import broker_url
from kg.services.neo4j import LocalNeo4j
from kg.services.valkey import LocalValkey
from kg.store.connection import Unavailable


def command(*words):
    with redis.Redis.from_url(broker_url(), decode_responses=True) as client:
        return client.execute_command(*words)


def crash(server):
    server.process().kill()
    while server.process():
        time.sleep(0.01)


def processes_in(folder):
    return [p.pid for p in psutil.process_iter(["cwd"]) if p.info["cwd"] == str(folder)]


@pytest.fixture
def valkey(new_home):
    server = LocalValkey(new_home)
    server.start()
    return server


def test_a_home_survives_ctrl_c_rival_commands_and_a_restart_on_a_taken_port(
    new_home, spawn, kg, monkeypatch
):
    """One story, since each start of Neo4j takes ten seconds."""
    monkeypatch.setenv("KG_NEO4J_HEAP", "300m")
    neo4j, valkey = LocalNeo4j(new_home), LocalValkey(new_home)
    neo4j.folder.mkdir(parents=True)
    (neo4j.folder / "extra.conf").write_text("db.lock.acquisition.timeout=7m\r\n", encoding="utf-8-sig")
    with spawn("up") as interrupted:
        assert any("Starting Neo4j" in line for line in interrupted.stderr)
        os.killpg(interrupted.pid, signal.SIGINT)
        assert "Traceback" not in interrupted.stderr.read()
    first = neo4j.process().pid

    rivals = [spawn("up", "--format", "jsonl") for _ in range(3)]
    outputs = [rival.communicate() for rival in rivals]
    assert [rival.returncode for rival in rivals] == [0, 0, 0], outputs
    assert len({stdout for stdout, _ in outputs}) == 1
    assert processes_in(neo4j.folder) == [first]
    assert kg("status", "--check").exit_code == 0

    with pytest.raises(KgError, match=r"out of memory\. Set KG_NEO4J_HEAP"), connect() as graph:
        graph.run("UNWIND range(1, 1000) AS n RETURN size(collect($text + n))", text="x" * 1_000_000)

    with connect() as graph:
        assert graph.read("SHOW SETTINGS 'db.lock.acquisition.timeout' YIELD value") == [{"value": "7m"}]
        graph.write("CREATE (:KG {note: 'kept'})")
        assert kg("down").stderr == "Stopped Valkey.\nStopped Neo4j.\n"
        assert processes_in(neo4j.folder) == processes_in(valkey.folder) == []
        with pytest.raises(Unavailable, match="Run `kg up`"):
            graph.run("RETURN 1")

    before = neo4j.state().ports
    with socket.create_server(("127.0.0.1", before["bolt"])), connect() as graph:
        assert graph.read("MATCH (n:KG {note: 'kept'}) RETURN count(n) AS n") == [{"n": 1}]
    assert neo4j.state().ports["bolt"] != before["bolt"]
    assert neo4j.state().ports["http"] == before["http"]


def test_starts_at_the_same_moment_share_one_server(new_home):
    with ThreadPoolExecutor(6) as pool:
        states = list(pool.map(lambda _: LocalValkey(new_home).start(), range(6)))
    assert [state.pid for state in states] == processes_in(LocalValkey(new_home).folder) * 6


def test_a_killed_server_comes_back_at_its_address_with_its_data(valkey):
    url = broker_url()
    command("RPUSH", "queue", "a1")
    crash(valkey)
    assert broker_url() == url
    assert command("LRANGE", "queue", 0, -1) == ["a1"]


def test_a_port_taken_between_the_choice_and_the_start_is_replaced(new_home):
    with socket.socket() as rival:

        class Overtaken(LocalValkey):
            def _configure(self, ports):
                super()._configure(ports)
                if not rival.getsockname()[1]:
                    rival.bind(("127.0.0.1", ports["redis"]))
                    rival.listen()

        assert Overtaken(new_home).start().ports["redis"] != rival.getsockname()[1]
    assert command("PING")


def test_a_reused_pid_is_never_signalled(valkey, kg):
    crash(valkey)
    reader = [sys.executable, "-c", "input()", str(valkey.folder / "valkey.conf"), str(valkey.folder)]
    with subprocess.Popen(reader, stdin=subprocess.PIPE, cwd=valkey.folder) as bystander:
        stale = valkey.state().model_copy(update={"pid": bystander.pid})
        (valkey.folder / "server.json").write_text(stale.model_dump_json())
        assert "Valkey was not running" in kg("down").stderr
        assert valkey.start().pid != bystander.pid
        bystander.communicate(b"\n")
    assert bystander.returncode == 0


@pytest.mark.parametrize(
    ("name", "content"),
    [("server.json", None), ("server.json", b""), ("server.json", b'{"pid": \xff'), ("password", None)],
)
def test_a_running_server_whose_record_is_lost_is_replaced_not_doubled(valkey, name, content):
    command("SET", "key", "kept")
    file = valkey.folder / name
    file.unlink() if content is None else file.write_bytes(content)
    assert command("GET", "key") == "kept"
    assert len(processes_in(valkey.folder)) == 1


def test_a_server_that_cannot_start_says_why_in_one_line(valkey):
    valkey.stop()
    [journal] = valkey.folder.glob("appendonlydir/*.incr.aof")
    journal.write_text("not a journal\n")
    with pytest.raises(KgError, match=r"^Valkey did not start: .*append only file.*server\.log\.$"):
        valkey.start()


def test_two_homes_run_side_by_side(broker, valkey):
    assert broker_url() != broker
    valkey.stop()
    with redis.Redis.from_url(broker) as client:
        assert client.ping()


def test_status_and_down_start_and_write_nothing(new_home, kg):
    rows = map(json.loads, kg("status", "--format", "jsonl").stdout.splitlines())
    assert [(row["service"], row["state"]) for row in rows] == [("neo4j", "stopped"), ("redis", "stopped")]
    assert kg("status", "--check").exit_code == 1
    assert kg("down").exit_code == 0
    assert not new_home.home.exists()
