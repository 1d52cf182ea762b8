"""Users' own Redis servers, each started by the test on loopback."""

import json
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
import redis
from celery import Celery

from extract.errors import KgError
from kg.services import Unavailable
from kg.services.broker import broker_url, celery_settings
from kg.services.downloads.conda import VALKEY, fetch_program
from kg.settings import load_settings
from kg.stream.signals import Signals
from tests.support.workers import until


@pytest.fixture
def valkey():
    return Path(fetch_program(VALKEY, load_settings()))


@pytest.fixture
def start_redis(valkey, tmp_path):
    """Starts a server with these lines of configuration, where PORT stands for the port that it returns."""
    with ExitStack() as running:

        def start(*lines, options=()):
            with (
                socket.create_server(("127.0.0.1", 0)) as probe,
                socket.create_server(("127.0.0.1", 0)) as bus,
            ):
                port, bus_port = probe.getsockname()[1], bus.getsockname()[1]
            file, log = tmp_path / f"{port}.conf", tmp_path / f"{port}.log"
            common = ["bind 127.0.0.1", "port PORT", f"cluster-port {bus_port}", 'save ""', f"logfile {log}"]
            file.write_text("\n".join([*common, *lines, ""]).replace("PORT", str(port)))
            log.touch()
            server = subprocess.Popen([valkey, file, *options], cwd=tmp_path, env={"LC_ALL": "C"})
            running.enter_context(server)
            running.callback(server.kill)
            until(lambda: "Ready to accept" in log.read_text() or "Sentinel ID" in log.read_text(), 20, 0.02)
            return port

        yield start


@pytest.fixture
def tls(start_redis, valkey, tmp_path):
    """The address of a server whose certificate, for 127.0.0.1 only, is signed by itself; and that file."""
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=test"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run([valkey.with_name("openssl"), *request.split(), *files], check=True, capture_output=True)
    port = start_redis(
        "port 0",
        "tls-port PORT",
        f"tls-cert-file {certificate}",
        f"tls-key-file {key}",
        "tls-auth-clients no",
        "requirepass secret",
    )
    return f"rediss://:secret@127.0.0.1:{port}/0", certificate


def refusal(monkeypatch, url):
    monkeypatch.setenv("CELERY_BROKER_URL", url)
    with pytest.raises(KgError) as refused:
        broker_url()
    assert "secret" not in str(refused.value)
    return str(refused.value)


def test_an_unknown_certificate_is_refused_and_named(tls, monkeypatch):
    url, certificate = tls
    assert "certificate that cannot be verified (self-signed" in refusal(monkeypatch, url)
    assert "cannot be verified" in refusal(monkeypatch, f"{url}?ssl_check_hostname=true")
    other_name = f"{url.replace('127.0.0.1', 'localhost')}?ssl_ca_certs={certificate}"
    assert "Hostname mismatch" in refusal(monkeypatch, other_name)
    assert "does not exist" in refusal(monkeypatch, f"{url}?ssl_ca_certs={certificate}.absent")
    assert "must look like" in refusal(monkeypatch, f"{url}?ssl_cert_reqs=perhaps")


def test_publishers_and_workers_verify_each_new_connection(tls, monkeypatch):
    url, _ = tls
    monkeypatch.setenv("CELERY_BROKER_URL", url)
    with Signals(url) as signals, pytest.raises(Unavailable, match="cannot be verified"):
        signals.send(["key"])
    app = Celery(set_as_current=False)
    app.conf.update(celery_settings(url))
    with app.connection_for_read() as connection, pytest.raises(Exception, match="CERTIFICATE_VERIFY_FAILED"):
        connection.connect()


def test_a_worker_serves_through_a_trusted_certificate(tls, monkeypatch, start_worker, kg, write_news):
    url, certificate = tls
    monkeypatch.setenv("CELERY_BROKER_URL", url)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    start_worker().ready()
    monkeypatch.delenv("SSL_CERT_FILE")
    monkeypatch.setenv("CELERY_BROKER_URL", f"{url}?ssl_ca_certs={certificate}")
    assert "3 done" in kg("submit", write_news(), "--wait").stderr


@pytest.mark.parametrize("database", [0, 1])
@pytest.mark.parametrize("has_slots", [False, True])
def test_cluster_mode_is_refused_by_name(start_redis, monkeypatch, database, has_slots):
    port = start_redis("cluster-enabled yes")
    if has_slots:
        with redis.Redis("127.0.0.1", port) as client:
            client.execute_command("CLUSTER ADDSLOTSRANGE", 0, 16383)
    assert "cluster mode" in refusal(monkeypatch, f"redis://127.0.0.1:{port}/{database}")


def test_a_replica_and_a_sentinel_are_refused_by_name(start_redis, monkeypatch):
    replica = start_redis(f"replicaof 127.0.0.1 {start_redis()}")
    assert "read-only replica" in refusal(monkeypatch, f"redis://127.0.0.1:{replica}/0")
    sentinel = start_redis(options=["--sentinel"])
    assert "Sentinel" in refusal(monkeypatch, f"redis://127.0.0.1:{sentinel}/0")


def test_other_kinds_of_broker_are_refused_by_name(broker, monkeypatch):
    for scheme in ("amqp", "sentinel", "rediscluster"):
        assert f"does not support {scheme}://" in refusal(monkeypatch, broker.replace("redis", scheme, 1))
    assert "list of brokers" in refusal(monkeypatch, f"{broker};{broker}")
    monkeypatch.setenv("CELERY_BROKER_READ_URL", broker)
    assert "CELERY_BROKER_READ_URL" in refusal(monkeypatch, broker)


def test_another_apps_running_task_is_not_delivered_again(broker):
    ours, theirs = Celery(set_as_current=False), Celery(broker=broker, set_as_current=False)
    ours.conf.update(celery_settings(broker))
    with (
        ours.connection_for_read() as our_connection,
        theirs.connection_for_read() as their_connection,
        redis.Redis.from_url(broker) as client,
    ):
        for connection, name in (our_connection, "kg"), (their_connection, "theirs"):
            queue = connection.SimpleQueue(name)
            queue.put(json.dumps({}))
            tag = queue.get_nowait().delivery_tag
            client.zadd(queue.channel.unacked_index_key, {tag: 1})  # taken long ago
        our_connection.default_channel.qos.restore_visible(interval=1)
        assert (client.llen("kg"), client.llen("theirs")) == (1, 0)
