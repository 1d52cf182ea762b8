import stat
from ipaddress import ip_address

import httpx
import psutil
import pytest
import redis

import cypher
from kg.services import neo4j_login
from kg.services.neo4j import LocalNeo4j
from kg.services.valkey import LocalValkey
from kg.settings import load_settings


@pytest.fixture(params=[LocalNeo4j, LocalValkey])
def server(request, servers):
    server = request.param(load_settings())
    server.start()
    return server


def test_a_server_listens_on_its_loopback_ports_only(server):
    listening = [c.laddr for c in server.process().net_connections() if c.status == psutil.CONN_LISTEN]
    assert {address.port for address in listening} == set(server.state().ports.values())
    assert all(ip_address(address.ip.removeprefix("::ffff:")).is_loopback for address in listening)


def test_only_the_owner_can_find_the_password(server, kg):
    password, process = server.password(), server.process()
    assert len(password) == 32
    assert stat.S_IMODE(server.password_file.stat().st_mode) == 0o600
    assert stat.S_IMODE(server.folder.stat().st_mode) == 0o700
    shown = [*process.cmdline(), *process.environ().values(), server.log.read_text(), kg("status").output]
    assert password not in " ".join([*shown, repr(neo4j_login())])


def test_neo4j_reports_nothing_to_its_makers(graph):
    rows = graph.read("SHOW SETTINGS 'dbms.usage_report.enabled', 'client.allow_telemetry' YIELD value")
    assert rows == [{"value": "false"}] * 2


def test_valkey_wants_its_password_and_never_evicts(broker):
    with redis.Redis.from_url(broker, decode_responses=True) as client:
        assert client.config_get("maxmemory-policy") == {"maxmemory-policy": "noeviction"}
    anonymous = redis.Redis.from_url(f"redis://{broker.partition('@')[2]}")
    with anonymous, pytest.raises(redis.AuthenticationError):
        anonymous.ping()


def test_browser_is_served_with_our_files_and_kept_from_other_hosts(servers):
    login = neo4j_login()
    with httpx.Client(base_url=login.browser_url, trust_env=False) as client:
        policy = client.get("").raise_for_status().headers["content-security-policy"]
        assert policy.startswith("default-src 'self'; script-src 'self';")
        assert policy.endswith(f"connect-src 'self' {login.uri.replace('bolt', 'ws')}")
        for name in ("guide.html", "kg.grass"):
            assert client.get(f"kg/{name}").content == (cypher.FOLDER / "browser" / name).read_bytes()
