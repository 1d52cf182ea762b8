"""Choosing between the user's servers and the local ones."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from kg.services.neo4j import LocalNeo4j
from kg.settings import load_settings

CONNECT_SECONDS = 5


@dataclass(frozen=True)
class Login:
    """The way into a Neo4j. Only the local one has a `browser_url` and a `folder`."""

    uri: str
    username: str
    password: str | None = field(repr=False)
    database: str
    browser_url: str | None = None
    folder: Path | None = None

    @property
    def is_local(self) -> bool:
        return self.folder is not None


def without_secrets(url: str) -> str:
    """An address that is safe to print."""
    return re.sub(r"^(\w[\w+]*://)?.*@", r"\1", url, flags=re.DOTALL).partition("?")[0]


def local_login(server: LocalNeo4j) -> Login:
    """The login of a local Neo4j that is running."""
    ports = server.state().ports
    address, browser = server.address(ports), server.browser_url(ports)
    return Login(address, "neo4j", server.password(), "neo4j", browser, server.folder)


def neo4j_login() -> Login:
    """The login of the user's Neo4j, or of the local one, which is started if need be."""
    settings = load_settings()
    if settings.neo4j_uri:
        password = settings.neo4j_password.get_secret_value() if settings.neo4j_password else None
        return Login(settings.neo4j_uri, settings.neo4j_username, password, settings.neo4j_database)
    server = LocalNeo4j(settings)
    server.start()
    return local_login(server)
