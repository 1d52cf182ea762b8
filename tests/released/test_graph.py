"""A graph of format 1 opens whole. These go through the command line, so they hold for any later format."""

import json
from io import StringIO

import pandas
import pytest

from kg.alerts.following import Follower
from kg.events import EventFilter
from kg.feeds.state import load_state
from kg.graph import connect
from kg.migrations import current_format
from kg.store.format import read_format
from tests.support.released import ANSWERS, CONTENT


@pytest.fixture
def opened(released_graph):
    with connect() as graph:
        yield graph


@pytest.fixture
def rows(kg):
    return lambda *arguments: list(map(json.loads, kg(*arguments, "--format", "jsonl").stdout.splitlines()))


def stored(label):
    return [node["properties"] for node in CONTENT["nodes"] if label in node["labels"]]


def articles_of(event):
    return sorted(report["id"] for report in event["reports"])


def test_events_keep_their_ids_and_articles_and_old_ids_resolve(opened, rows):
    assert (read_format(opened).version, read_format(opened).steps_done) == (current_format(), None)
    events = {event["id"]: event for event in rows("events", "--all")}
    before = {event["id"]: articles_of(event) for event in ANSWERS["events"]}
    # Format 1 let a later magnitude join two that its rule parts. The id stays with the larger part.
    [parted] = events.keys() - before.keys()
    assert articles_of(events.pop(parted)) == ["arequipa-low"]
    assert {id: articles_of(event) for id, event in events.items()} == {
        id: [name for name in names if name != "arequipa-low"] for id, names in before.items()
    }
    for old in ANSWERS["events"]:
        for slot in old["values"].keys() & {"deaths", "date"}:
            assert events[old["id"]]["values"][slot][0]["value"] == old["values"][slot][0]["value"]

    resolved = {old: answer["event"]["id"] for old, answer in ANSWERS["old_ids"].items()}
    assert len(set(resolved.values())) < len(resolved), "The graph has no merged events."
    assert {old: rows("events", old)[0]["event"]["id"] for old in resolved} == resolved


def test_a_follower_announces_nothing_again_but_still_announces_news(opened, kg, tmp_path):
    announced = []

    def poll():
        follower = Follower(opened, EventFilter(where=ANSWERS["follower"][1:]))
        follower.poll(lambda alert: announced.append(alert.event.date))

    poll()
    assert announced == []
    news = [
        ("2031-04-09", "The magnitude 6.4 earthquake that hit Izmir, Turkey, on Tuesday killed 40 people."),
        ("2031-09-01", "A magnitude 7.0 earthquake struck Kobe, Japan, on Monday."),
    ]
    file = tmp_path / "news.jsonl"
    file.write_text("".join(json.dumps({"published": day, "text": text}) + "\n" for day, text in news))
    assert kg("ingest", file).exit_code == 0
    poll()
    assert announced == ["2031-09-01"]


def test_articles_templates_and_the_streams_notes_stay(opened, kg):
    for label, fields in [
        ("KGArticle", ["key", "id", "source", "title", "text", "published", "status"]),
        ("KGRevision", ["text"]),
        ("KGDeleted", ["key"]),
    ]:
        now = [row["n"] for row in opened.read(f"MATCH (n:{label}) RETURN n")]
        found, expected = ({tuple(map(node.get, fields)) for node in nodes} for nodes in (now, stored(label)))
        assert found == expected != set()
    templates = map(json.loads, kg("events", "--templates").stdout.splitlines())
    assert sorted(templates, key=str) == sorted(ANSWERS["templates"], key=str)
    [feed] = stored("KGFeed")
    assert load_state(opened, ANSWERS["feed"]).seen == json.loads(feed["state"])["seen"] != []


def test_the_network_and_a_users_own_nodes_stay(opened, kg):
    # The order of summation, and so a last digit, depends on how the nodes happen to be stored.
    now, released = (
        pandas.read_csv(StringIO(text)) for text in (kg("export-matrix").stdout, ANSWERS["matrix"])
    )
    pandas.testing.assert_frame_equal(now, released, rtol=1e-12, atol=0)
    appeal = "MATCH (:Appeal)-[r:RAISES_FOR]->(e:KGEvent) RETURN r.since AS since, e.country AS country"
    assert opened.read(appeal) == [{"since": 2031, "country": "TR"}]
    own = "MATCH (a:Article) WHERE NOT a:KG RETURN properties(a) AS note"
    assert opened.read(own) == [{"note": {"title": "A note of my own"}}]
