"""Whether the servers, a desk and the feeds work, found without starting or changing anything."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from extract.errors import KgError
from kg.services.addresses import Login, local_login, neo4j_login, without_secrets
from kg.services.broker import broker_url
from kg.services.desk_record import running_desk
from kg.services.neo4j import LocalNeo4j
from kg.services.server import LocalServer
from kg.services.valkey import LocalValkey
from kg.settings import load_settings

if TYPE_CHECKING:
    from kg.feeds.state import FeedStatus


@dataclass(frozen=True)
class Status:
    """One row of `kg status`. `state` is running, starting, restarting, stopped or unavailable."""

    service: str
    state: str
    address: str | None = None
    pid: int | None = None
    folder: str | None = None
    problem: str | None = None


def _checked(status: Status, check: Callable[[], object]) -> Status:
    try:
        check()
    except KgError as error:
        return replace(status, state="unavailable", problem=str(error))
    return status


def _local_status(service: str, server: LocalServer, check: Callable[[], object]) -> Status:
    process, state, folder = server.process(), server.state(), str(server.folder)
    if not process:
        return Status(service, "stopped", folder=folder)
    if process.pid != state.pid or not server.password_file.exists():
        problem = "It is stopping, or its record is lost. Run `kg up`."
        return Status(service, "unavailable", pid=process.pid, folder=folder, problem=problem)
    status = Status(service, "running", server.address(state.ports), process.pid, folder)
    return _checked(status, check) if server.is_ready() else replace(status, state="starting")


def _check_graph(login: Login) -> None:
    from kg.migrations import check_not_newer
    from kg.store.connection import Graph
    from kg.store.format import read_format

    with Graph(login) as graph:
        check_not_newer(read_format(graph))


def _neo4j_status() -> Status:
    settings = load_settings()
    if settings.neo4j_uri:
        status = Status("neo4j", "running", without_secrets(settings.neo4j_uri))
        return _checked(status, lambda: _check_graph(neo4j_login()))
    server = LocalNeo4j(settings)

    def check() -> None:
        _check_graph(local_login(server))
        server.files.check_room()

    return _local_status("neo4j", server, check)


def _redis_status() -> Status:
    settings = load_settings()
    if settings.broker_url:
        status = Status("redis", "running", without_secrets(settings.broker_url.get_secret_value()))
        return _checked(status, broker_url)
    server = LocalValkey(settings)
    return _local_status("redis", server, server.check_answers)


def _desk_statuses() -> list[Status]:
    if (desk := running_desk()) is None:
        return []
    parts = (
        Status(part.name, "running" if part.pid else "restarting", pid=part.pid, problem=part.problem)
        for part in desk.parts
    )
    return [Status("desk", "running" if desk.parts else "starting", pid=desk.pid), *parts]


def known_feeds() -> list["FeedStatus"]:
    """The feeds of a graph that is running."""
    from kg.feeds.state import feed_statuses
    from kg.store.connection import Graph

    settings = load_settings()
    with Graph(neo4j_login() if settings.neo4j_uri else local_login(LocalNeo4j(settings))) as graph:
        return feed_statuses(graph)


def statuses() -> list[Status]:
    """A server counts as running only if it answers a query, and the local graph only if it can grow."""
    return [_neo4j_status(), _redis_status(), *_desk_statuses()]
