"""The connection to Redis: its address, Celery's settings for it, and whether the server will do."""

import os
import ssl
from typing import Any

from extract.errors import KgError
from kg.services.addresses import CONNECT_SECONDS, without_secrets
from kg.services.errors import Unavailable
from kg.services.valkey import LocalValkey
from kg.settings import load_settings

DEFAULT_QUEUE = "kg"

_TRANSPORT_OPTIONS = {
    "socket_connect_timeout": CONNECT_SECONDS,
    "socket_timeout": 30,
    # These matter only to `kg.submit`, whose articles are in no other place yet.
    "visibility_timeout": 60,
    "unacked_restore_interval": 5,
    "unacked_restore_throttle": 1,
    "unacked_mutex_expire": 30,
    # By default all Celery apps of a database share these keys, and our short timeout would deliver their
    # running tasks again. The colon keeps the names apart from the queues, which are `kg.DOMAIN`.
    "unacked_key": "kg:unacked",
    "unacked_index_key": "kg:unacked_index",
    "unacked_mutex_key": "kg:unacked_mutex",
}
_MALFORMED = "CELERY_BROKER_URL must look like redis://:PASSWORD@HOST:6379/0, the password URL-encoded."
_USE_ANOTHER = "Give CELERY_BROKER_URL a single Redis server, or unset it to use a local one."
# What a server says, in lower case, when it is of a kind that the workers cannot use.
_UNSUPPORTED_SERVERS = {
    "cluster": "runs in cluster mode",
    "hash to the same slot": "runs in cluster mode",
    "db index is out of range": "lacks this database number, perhaps because it runs in cluster mode",
    "read only replica": "is a read-only replica",
    "unknown command": "is a Sentinel, or a proxy without transactions",
}


def broker_url() -> str:
    """The address of a Redis that answers, with its password. Starts the local server if it is needed."""
    for name in ("CELERY_BROKER_READ_URL", "CELERY_BROKER_WRITE_URL"):
        if os.environ.get(name):  # Celery would prefer it to the address that was checked
            raise KgError(f"kg does not support {name}. Unset it, and use CELERY_BROKER_URL alone.")
    settings = load_settings()
    if settings.broker_url:
        url = settings.broker_url.get_secret_value()
        _check_address(url)
        _check_server(url)
        return url
    server = LocalValkey(settings)
    return server.address(server.start().ports).replace("://", f"://:{server.password()}@")


def celery_settings(url: str) -> dict[str, Any]:
    """The settings with which every Celery app of ours reaches this Redis."""
    return {
        "broker_url": url,
        "broker_use_ssl": _tls_options(url),
        "broker_transport_options": _TRANSPORT_OPTIONS,
        "task_default_queue": DEFAULT_QUEUE,
        "task_ignore_result": True,
    }


def _tls_options(url: str) -> dict[str, Any] | None:
    """Given no options, kombu accepts any certificate.

    `ssl_` parameters in the address replace these. redis-py then verifies too, unless they tell it not to.
    """
    return {"ssl_cert_reqs": ssl.CERT_REQUIRED} if url.startswith("rediss://") else None


def _check_address(url: str) -> None:
    scheme, separator, _ = url.partition("://")
    if scheme not in ("redis", "rediss", "redis+socket"):
        is_scheme = separator and scheme.replace("+", "").isalnum()
        raise KgError(f"kg does not support {scheme}:// brokers. {_MALFORMED}" if is_scheme else _MALFORMED)
    if ";" in url:
        raise KgError(f"kg does not support a list of brokers, parted by semicolons. {_MALFORMED}")


def _check_server(url: str) -> None:
    import redis
    from kombu.connection import Connection

    options = _TRANSPORT_OPTIONS | {"socket_timeout": CONNECT_SECONDS}
    try:
        with Connection(url, ssl=_tls_options(url), transport_options=options) as connection:  # type: ignore[no-untyped-call]
            connection.connect()
            client = connection.default_channel.client
            # Workers write several keys in one transaction. This does the same, and changes nothing.
            client.delete("kg:absent-1", "kg:absent-2")
            client.pipeline().llen(DEFAULT_QUEUE).execute()
    except (ValueError, TypeError, KeyError):
        raise KgError(_MALFORMED) from None
    except redis.RedisError as error:
        raise explain_failure(url, error) from error


def explain_failure(url: str, error: BaseException) -> KgError:
    """Put an error of redis-py or kombu into words that name its cause and the remedy."""
    import redis

    server = f"Redis at {without_secrets(url)}"
    causes = [error]
    while cause := causes[-1].__cause__ or causes[-1].__context__:
        causes.append(cause)
    for cause in reversed(causes):
        match cause:
            case ssl.SSLCertVerificationError():
                return KgError(
                    f"{server} has a certificate that cannot be verified "
                    f"({cause.verify_message.rstrip('.')}), so no password was sent. Check the host name, "
                    "or add ?ssl_ca_certs=FILE to CELERY_BROKER_URL to trust your own authority."
                )
            case ssl.SSLError() if "CERTIFICATE" in str(cause.reason):
                return KgError(
                    f"{server} and kg could not agree on certificates ({cause.reason}). "
                    "Check ssl_ca_certs, ssl_certfile and ssl_keyfile in CELERY_BROKER_URL."
                )
            case FileNotFoundError() if url.startswith("rediss://"):
                return KgError("A certificate or key file in CELERY_BROKER_URL does not exist.")
            case ssl.SSLError() | TimeoutError() if "handshake" in str(cause) or "SSL" in str(cause):
                return Unavailable(
                    f"{server} does not answer in TLS. Check the port, and the s of rediss://."
                )
            case redis.AuthenticationError():
                return KgError(f"{server} refused the password. Check CELERY_BROKER_URL.")
            case redis.exceptions.ClusterError() | redis.exceptions.AskError():
                return KgError(f"{server} runs in cluster mode, which kg does not support. {_USE_ANOTHER}")
            case redis.ResponseError():
                for words, kind in _UNSUPPORTED_SERVERS.items():
                    if words in str(cause).lower():
                        return KgError(f"{server} {kind}, which kg does not support. {_USE_ANOTHER}")
            case redis.ConnectionError() | redis.TimeoutError():
                return Unavailable(
                    f"{server} does not answer. Start it, or unset CELERY_BROKER_URL to use a local one."
                )
    return KgError(f"{server} refused us ({str(error)[:100]!r}). Check CELERY_BROKER_URL.")
