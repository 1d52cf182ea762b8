"""Choosing between the user's servers and the local ones."""

import re
from dataclasses import dataclass, field

from extract.errors import KgError
from kg.services.neo4j import LocalNeo4j
from kg.services.valkey import LocalValkey
from kg.settings import load_settings

CONNECT_SECONDS = 5


class Unavailable(KgError):
    """A server does not answer. Trying again later may work."""


@dataclass(frozen=True)
class Login:
    uri: str
    username: str
    password: str | None = field(repr=False)
    database: str
    browser_url: str | None = None

    @property
    def is_local(self) -> bool:
        return self.browser_url is not None


def without_secrets(url: str) -> str:
    """An address that is safe to print."""
    return re.sub(r"^(\w[\w+]*://)?.*@", r"\1", url, flags=re.DOTALL).partition("?")[0]


def neo4j_login() -> Login:
    settings = load_settings()
    if settings.neo4j_uri:
        password = settings.neo4j_password.get_secret_value() if settings.neo4j_password else None
        return Login(settings.neo4j_uri, settings.neo4j_username, password, settings.neo4j_database)
    server = LocalNeo4j(settings)
    ports = server.start().ports
    return Login(server.address(ports), "neo4j", server.password(), "neo4j", server.browser_url(ports))


def broker_url() -> str:
    """The address of a Redis that answers, with its password."""
    settings = load_settings()
    if settings.broker_url:
        url = settings.broker_url.get_secret_value()
        _check_broker(url)
        return url
    server = LocalValkey(settings)
    return server.address(server.start().ports).replace("://", f"://:{server.password()}@")


def _check_broker(url: str) -> None:
    import redis
    from kombu.connection import Connection

    shown = without_secrets(url)
    malformed = "CELERY_BROKER_URL must look like redis://:PASSWORD@HOST:6379/0, the password URL-encoded."
    if not url.startswith(("redis://", "rediss://", "redis+socket://")):
        raise KgError(malformed)
    timeouts = {"socket_connect_timeout": CONNECT_SECONDS, "socket_timeout": CONNECT_SECONDS}
    try:
        with Connection(url, transport_options=timeouts) as connection:  # type: ignore[no-untyped-call]
            connection.connect()
    except (ValueError, TypeError):
        raise KgError(malformed) from None
    except redis.AuthenticationError as error:
        raise KgError(f"Redis at {shown} refused the password. Check CELERY_BROKER_URL.") from error
    except (redis.ConnectionError, redis.TimeoutError) as error:
        raise Unavailable(
            f"Redis at {shown} does not answer. Start it, or unset CELERY_BROKER_URL to use a local one."
        ) from error
    except redis.RedisError as error:
        raise KgError(
            f"Redis at {shown} refused us ({str(error)[:100]!r}). Check CELERY_BROKER_URL."
        ) from error
