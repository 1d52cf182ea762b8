"""The dashboard's token, which keeps the other users of a machine or a network away from the graph."""

import hashlib
import hmac
import html
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlencode

from fastapi import Request, Response
from filelock import FileLock

from extract.errors import KgError
from extract.readers.decoding import read_text
from kg.services.server import write_private
from kg.settings import load_settings

_COOKIE_SECONDS = 30 * 86_400


def _private_folder() -> Path:
    home = load_settings().home
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = home / "dashboard"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def load_token() -> str:
    """The token in KG_HOME, which is made the first time that it is needed."""
    file = _private_folder() / "token"
    with FileLock(file.with_suffix(".lock")):
        if not file.exists():
            write_private(file, secrets.token_hex(24))
    if not (token := read_text(file).strip()):
        raise KgError(f"{file} is empty. Delete it, and a new token will be made.")
    return token


def address_with_token(address: str, token: str) -> str:
    return f"{address}?{urlencode({'token': token})}"


def write_opener(address: str, port: int) -> Path:
    """A private page that leads to the address. Given to a browser itself, the token would show in `ps`."""
    file, link = _private_folder() / f"open-{port}.html", html.escape(address)
    head = f'<!doctype html><meta http-equiv="refresh" content="0;url={link}"><title>kg</title>'
    write_private(file, f'{head}<a href="{link}">Open the dashboard</a>')
    return file


def _matches(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.strip().encode(errors="replace"), secret.encode())


def _only_reads(request: Request) -> bool:
    return request.method in ("GET", "HEAD")


def is_own_form(request: Request, secret: str) -> bool:
    """Whether a form has the secret of the dashboard's own pages, which other sites cannot read."""
    return bool(request.state.form_secret) and _matches(secret, request.state.form_secret)


@dataclass(frozen=True)
class TokenCheck:
    """Middleware that passes a request on if it has the token, or the cookie that the token earns.

    Unless it `guards_reading`, it also passes those that only read. The pages put `state.form_secret` in
    their forms; it is empty for a request with no token.
    """

    token: str = field(repr=False)
    refuse: Callable[[Request], Response]
    guards_reading: bool = True

    def _derived(self, purpose: bytes) -> str:
        return hmac.new(self.token.encode(), purpose, hashlib.sha256).hexdigest()

    @property
    def _cookie(self) -> str:
        """Not the token itself, since a browser sends a cookie to every port of a host."""
        return self._derived(b"cookie")

    def _has_header(self, request: Request) -> bool:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        return scheme.lower() in ("token", "bearer") and _matches(given, self.token)

    def _has_cookie(self, request: Request, name: str) -> bool:
        """Another site can make a browser send the cookie, so then it is good for reading only.

        Over plain HTTP to another machine, a browser does not name the site. The form's secret covers that.
        """
        is_safe = _only_reads(request) or request.headers.get("sec-fetch-site") in (None, "same-origin")
        return is_safe and _matches(request.cookies.get(name, ""), self._cookie)

    async def __call__(self, request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        cookie_name = f"kg-{request.scope['server'][1]}"
        is_in_address = _matches(request.query_params.get("token", ""), self.token)
        if "token" in request.query_params:
            # The pages would refuse it as an unknown filter, or copy it into their links.
            others = [(name, value) for name, value in request.query_params.multi_items() if name != "token"]
            request.scope["query_string"] = urlencode(others).encode()
        has_token = is_in_address or self._has_header(request) or self._has_cookie(request, cookie_name)
        request.state.form_secret = self._derived(b"form") if has_token else ""
        is_open = request.scope["path"].startswith("/static/") or not self.guards_reading
        if not (has_token or (is_open and _only_reads(request))):
            return self.refuse(request)
        response = await answer(request)
        if is_in_address:
            is_https = request.url.scheme == "https"
            response.set_cookie(
                cookie_name, self._cookie, _COOKIE_SECONDS, secure=is_https, httponly=True, samesite="lax"
            )
        return response
