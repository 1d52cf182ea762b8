"""Listening for browsers."""

import ipaddress
import os
import socket
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import uvicorn
from fastapi import FastAPI

from extract.errors import KgError
from kg.dashboard.access import address_with_token, load_token
from kg.dashboard.app import create_app
from kg.dashboard.warming import warm_up
from kg.graph import connect

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")


def listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family)
    except (socket.gaierror, UnicodeError) as error:
        raise KgError(
            f"--host {host!r} is no address of this machine. Leave it out, or correct it."
        ) from error
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise KgError(
            f"Cannot listen on {host}, port {port}: {cause}. Try another --port or --host."
        ) from error
    # Or a small answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_private(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def _as_in_header(name: str) -> str:
    return f"[{name}]" if name.count(":") > 1 and not name.startswith("[") else name


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    name = "localhost" if ipaddress.ip_address(host).is_unspecified else _as_in_header(host)
    return f"http://{name}:{port}/"


def trusted_hosts(names: Iterable[str]) -> list[str]:
    """Answering to any name would let a web page point its own at this machine, and read the graph."""
    hosts = list(map(_as_in_header, names))
    for host in hosts:
        if "*" in host or "/" in host or ":" in host.rpartition("]")[2]:
            raise KgError(f"{host!r} is no host name. Give one such as news.example.org, with no port or *.")
    return [*_LOOPBACK_NAMES, *hosts]


def server(app: FastAPI) -> uvicorn.Server:
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none", server_header=False))


@dataclass(frozen=True)
class Listening:
    """Where a dashboard is about to answer. `address` has the token, if reading needs it."""

    address: str = field(repr=False)
    port: int
    is_private: bool


def serve(
    host: str,
    port: int,
    allowed_names: Sequence[str],
    needs_token: bool,
    on_ready: Callable[[Listening], None],
) -> None:
    """Serve the dashboard until Ctrl-C or SIGTERM."""
    allowed = trusted_hosts(allowed_names)
    with listen(host, port) as listener, connect() as graph:
        token = load_token()
        bound_host, bound_port = listener.getsockname()[:2]
        app = create_app(graph, allowed + trusted_hosts([host, bound_host]), token, needs_token)
        warm_up(graph, app.state.spots)
        shown = address_with_token(address(listener), token) if needs_token else address(listener)
        on_ready(Listening(shown, bound_port, is_private(listener)))
        with suppress(KeyboardInterrupt):
            server(app).run([listener])
