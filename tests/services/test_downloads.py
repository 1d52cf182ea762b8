import hashlib
import http.server
import os
import subprocess
import threading
from pathlib import Path

import pytest

from extract.errors import KgError
from kg.services.downloads import conda
from kg.services.downloads.java import installed_java
from kg.services.downloads.maven import Jar, fetch_jars
from kg.settings import load_settings

CONTENT = b"the bytes of a jar" * 100
JAR = Jar("org.example:part:1.0:linux", len(CONTENT), hashlib.sha256(CONTENT).hexdigest())


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KG_CACHE", str(tmp_path / "a cache"))


@pytest.fixture
def replies(monkeypatch):
    """A Maven mirror that gives these bodies in turn, each announced at the jar's full length."""
    bodies = []

    class Mirror(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path != "/org/example/part/1.0/part-1.0-linux.jar" or not bodies:
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            return self.wfile.write(bodies.pop(0))

    with http.server.HTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("KG_MAVEN_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        yield bodies
        server.shutdown()


def fetch():
    return fetch_jars("Part", [JAR], load_settings()) / JAR.file_name


def test_a_download_that_is_cut_short_or_garbled_is_tried_again(replies):
    replies += [CONTENT[:50], CONTENT.upper(), CONTENT]
    assert fetch().read_bytes() == CONTENT


def test_a_jar_is_fetched_again_only_when_it_is_damaged(replies):
    replies += [CONTENT, CONTENT]
    path = fetch()
    assert (fetch(), len(replies)) == (path, 1)
    path.write_bytes(CONTENT[:50])
    assert fetch().read_bytes() == CONTENT


def test_a_jar_with_another_checksum_is_never_kept(replies):
    replies += [CONTENT.upper()] * 3
    with pytest.raises(KgError, match=r"org\.example:part:1\.0:linux: its checksum is not the pinned one"):
        fetch()
    assert list(load_settings().cache.rglob("*.jar")) == []


def test_no_network_gives_one_line_with_the_remedy(closed_port, monkeypatch):
    monkeypatch.setenv("KG_MAVEN_MIRROR", f"http://127.0.0.1:{closed_port}")
    monkeypatch.setenv("KG_CONDA_CHANNEL", f"http://127.0.0.1:{closed_port}/conda-forge")
    with pytest.raises(KgError, match=r"^Could not download .*KG_MAVEN_MIRROR.*$"):
        fetch()
    with pytest.raises(KgError, match=r"^Could not download valkey-server.*KG_CONDA_CHANNEL.*$"):
        conda.fetch_program(conda.VALKEY, load_settings())


def test_a_program_that_no_longer_runs_is_installed_again():
    executable = conda.fetch_program(conda.VALKEY, load_settings())
    os.truncate(executable, 1000)
    assert conda.fetch_program(conda.VALKEY, load_settings()) == executable
    assert b"v=9." in subprocess.check_output([executable, "--version"])


def test_a_package_with_another_checksum_is_refused():
    class Altered(conda.Program):
        def specs(self):
            return [f"valkey-server[sha256={'0' * 64}]"]

    with pytest.raises(KgError, match="Could not download valkey-server"):
        conda.fetch_program(Altered("valkey-server", "9", "bin/valkey-server"), load_settings())


@pytest.mark.parametrize(
    ("in_home", "on_path", "chosen"),
    [("21", "17.0.15", "home"), ("1.8.0_392", "17.0.15", "path"), ("25.0.1", "11.0.21", None)],
)
def test_only_java_17_or_21_is_taken_from_the_user(tmp_path, monkeypatch, in_home, on_path, chosen):
    for place, version in (("home", in_home), ("path", on_path)):
        java = Path(tmp_path, place, "bin", "java")
        java.parent.mkdir(parents=True)
        java.write_text(f"#!/bin/sh\necho 'openjdk version \"{version}\" 2025-04-15' >&2\n")
        java.chmod(0o755)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PATH", str(tmp_path / "path" / "bin"))
    assert installed_java() == (chosen and tmp_path / chosen / "bin" / "java")
