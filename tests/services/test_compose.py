"""What can be checked of the Docker stack with no Docker engine."""

import json
import subprocess
from pathlib import Path

import pytest

from kg.desk.config import Desk, read_desk
from kg.services.downloads.conda import COMPOSE, fetch_program
from kg.settings import load_settings

FILE = Path(__file__).parents[2] / "docker-compose.yml"
PASSWORDS = {"NEO4J_PASSWORD": "for-neo4j", "REDIS_PASSWORD": "for-redis"}


def config(environment):
    compose = fetch_program(COMPOSE, load_settings())
    command = [compose, "--file", FILE, "--env-file", "/dev/null", "config", "--format", "json"]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def stack():
    result = config(PASSWORDS)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


@pytest.mark.parametrize("missing", PASSWORDS)
def test_there_is_no_default_password(missing):
    result = config(PASSWORDS | {missing: ""})
    assert result.returncode != 0
    assert missing in result.stderr


def test_servers_keep_their_data_and_listen_on_loopback(stack):
    for name in ("neo4j", "redis"):
        service = stack["services"][name]
        assert {port["host_ip"] for port in service["ports"]} == {"127.0.0.1"}
        assert [(volume["type"], volume["target"]) for volume in service["volumes"]] == [("volume", "/data")]
    assert "appendonly yes" in stack["configs"]["valkey"]["content"].splitlines()


def test_workers_can_be_scaled_and_wait_for_healthy_servers(stack):
    worker = stack["services"]["worker"]
    assert not {"ports", "container_name"} & worker.keys()
    assert [need["condition"] for need in worker["depends_on"].values()] == ["service_healthy"] * 2
    assert all("healthcheck" in service for service in stack["services"].values())
    assert worker["environment"]["CELERY_BROKER_URL"] == "redis://:for-redis@redis:6379/0"


def test_the_desk_runs_the_command_that_users_run_and_only_loopback_reaches_it(stack):
    desk = stack["services"]["desk"]
    mounted = {volume["target"]: volume["source"] for volume in desk["volumes"]}
    assert desk["command"][0] == "run"
    assert read_desk(Path(mounted[desk["command"][1]])) == Desk()
    assert {port["host_ip"] for port in desk["ports"]} == {"127.0.0.1"}
    assert desk["environment"] == stack["services"]["worker"]["environment"]


def test_neo4j_knows_every_setting_that_the_stack_gives_it(stack, graph):
    """An unknown one would stop the container."""
    variables = stack["services"]["neo4j"]["environment"].keys() - {"NEO4J_AUTH"}
    names = {name.removeprefix("NEO4J_").replace("_", ".").replace("..", "_") for name in variables}
    assert names <= {row["name"] for row in graph.read("SHOW SETTINGS YIELD name")}
