"""Following events, with a webhook server that the test starts."""

import json
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from extract.errors import KgError
from kg.alerts.following import Follower
from kg.alerts.webhook import Webhook
from kg.events import EventFilter
from tests.events.reports import article, quake, stored_events, write
from tests.support.workers import KG


def told(graph, *where):
    """What a newly started follower announces."""
    events = []
    Follower(graph, EventFilter(where=where)).poll(lambda event, _: events.append(event.place.name))
    return events


def test_an_event_is_announced_once_when_it_first_matches(graph):
    write(graph, (article(1), quake(deaths=2)))
    assert told(graph, "deaths>=10") == []
    write(graph, (article(2, "2031-03-05"), quake(deaths=12)))
    assert told(graph, "deaths>=10") == ["Lorca"]
    write(graph, (article(3, "2031-03-06"), quake(deaths=30, time="18:47")))
    assert told(graph, "deaths>=10") == []
    assert told(graph, "deaths>=20") == ["Lorca"]


def test_merges_corrections_and_old_quakes_raise_no_alert(graph):
    write(graph, (article(1), quake(magnitude=5.7)), (article(2), quake(magnitude=6.3)))
    assert told(graph) == ["Lorca", "Lorca"]
    write(graph, (article(3), quake(time="18:47"), quake("1970-05-31", "Lima", 7.9, main=False)))
    assert len({stored_events(graph)[str(n), 0] for n in (1, 2, 3)}) == 1
    write(graph, (article("anniversary"), quake("2021-03-04", "Lima")), (article(4), quake(where="Vigo")))
    assert told(graph) == ["Vigo"]
    write(graph, (article(4, text="It was a little stronger."), quake(where="Vigo", magnitude=6.1)))
    write(graph, (article("either", None), quake(None, "Spain")))
    assert told(graph) == []


@pytest.fixture
def hook():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.posts.append((self.headers["Idempotency-Key"], body))
            self.send_response(server.statuses.pop(0) if server.statuses else 204)
            self.send_header("Retry-After", "7")
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.posts, server.statuses = [], []
        server.url = f"http://127.0.0.1:{server.server_port}/secret"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_webhook_is_retried_until_it_accepts_and_a_refusal_names_no_secret(hook):
    hook.statuses, pauses, notes = [503, 429, 500, 500, 200, 404], [], []
    with Webhook(hook.url, pauses.append, notes.append) as webhook:
        webhook.post({"id": "e1"})
        with pytest.raises(KgError, match="HTTP 404") as refusal:
            webhook.post({"id": "e2"})
    assert ([key for key, _ in hook.posts], pauses) == (["e1"] * 5 + ["e2"], [7, 7, 7, 8])
    assert "secret" not in f"{notes} {refusal.value}"


def test_follow_prints_posts_and_resumes_after_a_restart(graph, hook):
    def follow(report):
        command = [KG, "events", "--follow", "--only-new", "--webhook", hook.url, "--format", "jsonl"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            try:
                assert b"Following" in process.stderr.readline()
                write(graph, report)
                first = process.stdout.readline()
            finally:
                process.terminate()
            lines = [first, *process.stdout]
        assert process.returncode == 0
        return [json.loads(line)["place"]["name"] for line in lines]

    write(graph, (article(1), quake()))
    assert follow((article(2), quake(where="Vigo"))) == ["Vigo"]
    write(graph, (article(3), quake(where="Lima")))
    assert follow((article(4), quake(where="Vigo", time="18:47"))) == ["Lima"]
    assert [body["reports"][0]["id"] for _, body in hook.posts] == ["2", "3"]
