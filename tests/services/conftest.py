import socket
import subprocess

import pytest

from kg.services.neo4j import LocalNeo4j
from kg.services.valkey import LocalValkey
from kg.settings import load_settings
from tests.support.workers import KG


@pytest.fixture
def new_home(tmp_path, monkeypatch):
    """Settings for an empty home with an awkward name, whose servers are stopped afterwards."""
    monkeypatch.setenv("KG_HOME", str(tmp_path / 'Zoë\'s "news": 100% $HOME'))
    settings = load_settings()
    yield settings
    LocalValkey(settings).stop()
    LocalNeo4j(settings).stop()


@pytest.fixture
def closed_port():
    """A port that is ours and refuses connections."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@pytest.fixture
def spawn():
    """Start the real `kg` command in a process group of its own, as a shell would."""

    def start(*arguments):
        return subprocess.Popen(
            [KG, *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )

    return start
