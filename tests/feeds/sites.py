"""A news site and a proxy on loopback, and what is stored of their articles. All texts are model-written."""

import socketserver
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

BODY = "A strong earthquake shook the coastal town of Lorca on Monday, and many roofs fell, officials said."
PAGE = f"<html><nav>Menu</nav><article><p>{BODY}</p><p>Rescuers worked all night.</p></article></html>"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        status, headers, body = self.server.pages.get(self.path, (404, {}, ""))
        if callable(status):
            status, headers, body = status(self.headers)
        if self.headers.get("If-None-Match", "none") == headers.get("ETag"):
            status, body = 304, ""
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(OSError):
            for chunk in [body.encode()] if isinstance(body, str) else body:
                self.wfile.write(chunk)

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages = {"/a": (200, {}, PAGE), "/b": (200, {}, PAGE)}
        self.requests = []

    def publish(self, *names, summary="A summary."):
        items = "".join(
            f"<item><title>Quake</title><guid isPermaLink='false'>{name}</guid><link>/{name}</link>"
            f"<pubDate>Tue, 04 Mar 2031 23:30:00 -0500</pubDate><description>{summary}</description></item>"
            for name in names
        )
        feed = f"<rss version='2.0'><channel>{items}</channel></rss>"
        self.pages["/feed"] = (200, {"ETag": f'"{hash(feed)}"'}, feed)

    def paths(self):
        return [path for path, _ in self.requests if not path.endswith("/robots.txt")]


def articles(graph):
    rows = graph.read("MATCH (a:Article) RETURN a.id AS id, a.summary_only AS short, a.text AS text")
    return {row["id"]: (row["short"], row["text"]) for row in rows}


FULL = (False, f"{BODY}\n\nRescuers worked all night.")
SHORT = (True, "Quake\n\nA summary.")


class Socks(socketserver.StreamRequestHandler):
    """A SOCKS 5 proxy that connects to nothing, and answers every request with the page itself."""

    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(self.server.greeting)
        if start := self.rfile.read(5):
            self.server.asked.append(self.rfile.read(start[4] + 2)[:-2].decode())
            self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
            while self.rfile.readline().strip():
                pass
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + PAGE.encode())
