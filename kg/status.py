"""Where the servers are and whether they run, found without starting or changing anything."""

from collections.abc import Callable
from dataclasses import dataclass

import cypher
from extract.errors import KgError
from kg.services.addresses import broker_url, neo4j_login, without_secrets
from kg.services.neo4j import LocalNeo4j
from kg.services.server import LocalServer
from kg.services.valkey import LocalValkey
from kg.settings import load_settings


@dataclass(frozen=True)
class Status:
    service: str
    state: str
    address: str | None = None
    pid: int | None = None
    folder: str | None = None
    problem: str | None = None


def _local(service: str, server: LocalServer) -> Status:
    process, state, folder = server.process(), server.state(), str(server.folder)
    if not process:
        return Status(service, "stopped", folder=folder)
    if process.pid != state.pid:
        problem = "It is stopping, or its record is lost. Run `kg up`."
        return Status(service, "unavailable", pid=process.pid, folder=folder, problem=problem)
    phase = "running" if server.is_ready() else "starting"
    return Status(service, phase, server.address(state.ports), process.pid, folder)


def _own(service: str, address: str, check: Callable[[], object]) -> Status:
    try:
        check()
    except KgError as error:
        return Status(service, "unavailable", without_secrets(address), problem=str(error))
    return Status(service, "running", without_secrets(address))


def _check_neo4j() -> None:
    from kg.store.connection import Graph

    with Graph(neo4j_login()) as graph:
        graph.run(cypher.query("graph/read_format"))


def statuses() -> list[Status]:
    settings = load_settings()
    uri, url = settings.neo4j_uri, settings.broker_url
    return [
        _own("neo4j", uri, _check_neo4j) if uri else _local("neo4j", LocalNeo4j(settings)),
        _own("redis", url.get_secret_value(), broker_url) if url else _local("redis", LocalValkey(settings)),
    ]
