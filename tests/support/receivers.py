"""A web server on loopback that serves files and notes what is posted to it."""

import json
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any


class Site(ThreadingHTTPServer):
    """It answers posts with each of `statuses` in turn, and then accepts them."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files: dict[str, str] = {}
        self.posts: list[tuple[str, Any]] = []
        self.statuses: list[int] = []


class _Handler(BaseHTTPRequestHandler):
    server: Site

    def _answer(self, status: int, text: str) -> None:
        self.send_response(status)
        self.send_header("Content-Length", str(len(text.encode())))
        self.send_header("Location", "/login")
        self.end_headers()
        self.wfile.write(text.encode())

    def do_GET(self) -> None:
        self._answer(200 if self.path in self.server.files else 404, self.server.files.get(self.path, ""))

    def do_POST(self) -> None:
        self.server.posts.append(
            (self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        )
        self._answer(self.server.statuses.pop(0) if self.server.statuses else 200, "ok")

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def serving(tls: ssl.SSLContext | None = None) -> Iterator[Site]:
    with Site() as site:
        if tls:
            site.socket = tls.wrap_socket(site.socket, server_side=True)
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()
