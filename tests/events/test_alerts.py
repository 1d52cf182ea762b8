"""Following events, with a webhook server that the test starts."""

import json
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from extract.errors import KgError
from extract.templates import Extraction
from kg.alerts.following import Follower
from kg.alerts.webhook import Webhook
from kg.events import EventFilter, link
from kg.events.corrections import hide_event
from kg.stream.jobs import Lease, Outcome, reopen
from tests.events.reports import DISASTERS, article, event, filler, quake, stored_events, write
from tests.support.workers import KG


def told(graph, *where):
    """What a newly started follower announces."""
    events = []
    Follower(graph, EventFilter(where=where)).poll(lambda alert: events.append(alert.event.place.name))
    return events


def test_an_event_is_announced_once_when_it_first_matches(graph):
    write(graph, (article(1), quake(deaths=2)))
    assert told(graph, "deaths>=10") == []
    write(graph, (article(2, "2031-03-05"), quake(deaths=12)))
    assert told(graph, "deaths>=10") == ["Lorca"]
    write(graph, (article(3, "2031-03-06"), quake(deaths=30, time="18:47")))
    assert told(graph, "deaths>=10") == []
    assert told(graph, "deaths>=20") == ["Lorca"]


def test_merges_corrections_and_anniversaries_raise_no_alert(graph):
    write(graph, (article(1), quake(magnitude=5.7)), (article(2), quake(magnitude=6.3)))
    assert told(graph) == ["Lorca", "Lorca"]
    write(graph, (article(3, "2031-03-03"), quake(), quake("1970-05-31", "Lima", 7.9, main=False)))
    assert len({stored_events(graph)[str(n), 0] for n in (1, 2, 3)}) == 1
    write(graph, (article("anniversary"), quake("2021-03-04", "Lima")), (article(4), quake(where="Vigo")))
    assert told(graph) == ["Vigo"]
    write(
        graph, (article(4, text="Text number 4 is a report, corrected."), quake(where="Vigo", magnitude=6.1))
    )
    write(graph, (article("aftermath"), event("Flood", None, "Lima", recency="past")), domain=DISASTERS)
    assert told(graph) == []


def test_a_report_that_fits_no_event_for_sure_is_announced(graph):
    write(graph, (article(1), quake(magnitude=4.4)))
    assert told(graph) == ["Lorca"]
    write(graph, (article(2, "2031-03-21"), quake(None, magnitude=None, deaths=80)))
    assert told(graph) == ["Lorca"]


@pytest.mark.parametrize("with_a_correction", [False, True])
def test_an_event_that_a_late_report_sets_apart_is_announced(graph, monkeypatch, with_a_correction):
    write(
        graph,
        (article(1, "2031-03-04"), quake("2031-03-03")),
        (article(2, "2031-03-05"), quake("2031-03-04")),
        (article(3), quake(where="Lima")),
    )
    assert sorted(told(graph)) == ["Lima", "Lorca"]
    write(graph, (article("late", "2031-03-03"), quake("2031-03-02")), linked=False)
    if with_a_correction:
        monkeypatch.setattr("kg.events.corrections.link", lambda _: None)
        hide_event(graph, stored_events(graph)["3", 0])
    link(graph)
    assert stored_events(graph)["1", 0] != stored_events(graph)["2", 0]
    assert told(graph) == ["Lorca"]


def test_reading_old_articles_with_a_new_model_keeps_ids_and_announces_nothing(graph):
    keys = write(graph, (article(1), quake()), (article(2),))
    assert told(graph) == ["Lorca"]
    before = stored_events(graph)
    found = dict(zip(keys, [quake(deaths=4), event("Flood", None, "Vigo")], strict=True))
    lease = Lease(
        graph, reopen(graph, keys, {"disasters": "new"}, is_old_news=True), {"disasters": "new"}, 60
    )
    jobs = lease.claim(["disasters"]).jobs
    lease.finish([Outcome.of(job, Extraction(None, "en", (found[job.key],)), DISASTERS) for job in jobs])
    link(graph)
    assert (stored_events(graph)["1", 0], told(graph)) == (before["1", 0], [])
    [row] = graph.read(
        "MATCH (e:Event {type: 'Earthquake'}) RETURN e.articles AS articles, e.deaths AS deaths"
    )
    assert row == {"articles": 1, "deaths": 4}
    write(graph, (article(3, "2031-03-05"), event("Flood", None, "Vigo")), domain=DISASTERS)
    assert told(graph) == ["Vigo"]


def test_changes_give_the_old_toll_the_new_one_and_the_sentence_under_keys_of_their_own(graph):
    alerts, follower = [], Follower(graph, EventFilter(where=["deaths>=10"]), changes=True)
    tolls = [4, 12, 15, 30, 40, filler(33, status="revised"), filler(8, status="revised"), 9, 14]
    for day, deaths in enumerate(tolls, start=4):
        write(graph, (article(day, f"2031-03-{day:02}"), quake(deaths=deaths)))
        follower.poll(alerts.append)
    assert [(alert.change.reason, alert.change.old, alert.change.new) for alert in alerts] == [
        ("crossed", 4, 12),
        ("doubled", 12, 30),
        ("corrected", 40, 33),
        ("corrected", 33, 8),
        ("crossed", 8, 14),
    ]
    assert alerts[1].as_json()["change"]["sentence"] == "Text number 7 is a report of its own."
    assert (alerts[0].key, len({alert.key for alert in alerts})) == (alerts[0].event.id, 5)
    Follower(graph, follower.wanted, changes=True).poll(alerts.append)
    assert len(alerts) == 5
    Follower(graph, EventFilter(where="deaths>=5"), changes=True).poll(alerts.append)
    assert [alert.change for alert in alerts[5:]] == [None], "It had met this filter before its last toll."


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
        webhook.post({}, "e1")
        with pytest.raises(KgError, match="HTTP 404") as refusal:
            webhook.post({}, "e2")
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
