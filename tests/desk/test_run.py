"""A real `kg run`, between a feed and a chat server on loopback. The news is invented and model-written."""

import json
import os
import re
import subprocess
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import httpx
import psutil
import pytest

from kg.dashboard.access import load_token
from kg.services.desk_record import running_desk
from kg.status import statuses
from tests.support.receivers import serving
from tests.support.workers import KG, until

DESK = """
[worker]
concurrency = 1
lease = 1
[dashboard]
port = 0
[[feed]]
url = "{site}/news.xml"
interval = 0.3
[[feed]]
url = "{site}/usgs.geojson"
interval = 0.3
[[feed]]
url = "{site}/dead.xml"
interval = 0.3
[[feed]]
file = "usgs.geojson"
interval = 0.3
[[alert]]
name = "chat"
notify = "${{CHAT}}"
"""
NOW = datetime.now(UTC)
TOWNS = ("Lorca, Spain", "Kathmandu, Nepal", "Izmir, Turkey")
FETCHED = [("Arica, Chile", -70.3, -18.5), ("Sendai, Japan", 140.9, 38.3), ("Padang, Indonesia", 100.4, -0.9)]
IN_A_FILE = [
    ("Kodiak, Alaska", -152.4, 57.8),
    ("Napier, New Zealand", 176.9, -39.5),
    ("Suva, Fiji", 178.4, -18.1),
]


def news(towns):
    items = (
        f"<item><guid>{town}</guid><title>Strong earthquake hits {town}</title>"
        f"<pubDate>{format_datetime(NOW)}</pubDate><description>A magnitude 6.4 earthquake struck {town} on "
        f"{NOW:%A}, killing at least 12 people and injuring 80, officials said.</description></item>"
        for town in towns
    )
    return f'<rss version="2.0"><channel><title>Wire</title>{"".join(items)}</channel></rss>'


def catalogue(quakes):
    time = int(1000 * (NOW - timedelta(minutes=5)).timestamp())
    features = [
        {
            "type": "Feature",
            "id": f"us{place[:4].lower()}",
            "geometry": {"type": "Point", "coordinates": [longitude, latitude, 20]},
            "properties": {"type": "earthquake", "mag": 7.1, "magType": "mww", "place": f"2 km N of {place}"}
            | {"time": time, "updated": time, "alert": "orange", "ids": f",us{place[:4].lower()},"},
        }
        for place, longitude, latitude in quakes
    ]
    return json.dumps({"type": "FeatureCollection", "features": features})


@contextmanager
def desk(folder, *arguments, **variables):
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(
            [KG, "run", *arguments], cwd=folder, env=os.environ | variables, stderr=log
        )
    try:
        until(lambda: "?token=" in (folder / "log").read_text() or process.poll() is not None)
        yield process, re.search(r"(http://\S+/)\?token=", (folder / "log").read_text())[1]
    finally:
        process.terminate()
        process.wait(120)
        print((folder / "log").read_text())


def pids():
    return {status.service: status.pid for status in statuses() if status.state == "running"}


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.resets_neo4j
def test_feeds_reach_chat_and_the_dashboard_and_still_do_after_each_part_is_killed(
    graph, broker, kg, tmp_path
):
    def page(path):
        try:
            return httpx.get(address + path, headers={"Authorization": f"Bearer {load_token()}"}).text
        except httpx.TransportError:
            return ""

    def publish(count):
        site.files = {"/news.xml": news(TOWNS[:count]), "/usgs.geojson": catalogue(FETCHED[:count])}
        (tmp_path / "usgs.geojson").write_text(catalogue(IN_A_FILE[:count]))

    def wait_for_events(count):
        for name in (TOWNS[count - 1], FETCHED[count - 1][0], IN_A_FILE[count - 1][0]):
            town = name.partition(",")[0]
            message = until(
                lambda town=town: [post["text"] for _, post in site.posts if town in post["text"]]
            )[0]
            event_id = re.search(r"id: (\w+)", message)[1]
            until(lambda town=town, event_id=event_id: town in page(f"events/{event_id}"), pause=0.3)

    def kill(*names):
        before = pids()
        for name in names:
            psutil.Process(before[name]).kill()

    with serving() as site:
        (tmp_path / "desk.toml").write_text(DESK.format(site=site.url))
        publish(1)
        with desk(tmp_path, "desk.toml", CHAT=f"{site.url}/hooks/hunter2") as (process, address):
            wait_for_events(1)
            until(lambda: "HTTP 404" in page("queue"))
            assert "Another `kg run`" in kg("run").stderr
            assert "Stop it first" in kg("down").stderr
            until(lambda: graph.read("MATCH (a:KGAlert) RETURN count(a) AS noted") == [{"noted": 3}])

            first = pids()
            kill("worker", "dashboard", "alert chat", "feeds", "file usgs.geojson")
            publish(2)
            wait_for_events(2)
            assert len(site.posts) == 6

            kill("neo4j", "redis")
            publish(3)
            wait_for_events(3)
            until(lambda: pids().keys() == first.keys(), pause=0.5)
            assert [name for name, pid in pids().items() if pid == first[name]] == ["desk"]

            parts = [psutil.Process(part.pid) for part in running_desk().parts]
            family = parts + [child for part in parts for child in part.children(recursive=True)]
            assert "hunter2" not in f"{[part.cmdline() for part in parts]} {(tmp_path / 'log').read_text()}"
    assert process.returncode == 0
    until(lambda: all(map(has_ended, family)), seconds=10)
    assert '{"time"' not in (tmp_path / "log").read_text()
    assert list(pids()) == ["neo4j", "redis"]  # They ran before it, so it leaves them.


def test_parts_do_not_outlive_a_desk_that_is_killed(graph, broker, tmp_path):
    with desk(tmp_path, "--port", "0") as (process, _):
        assert list(pids()) == ["neo4j", "redis", "desk", "worker", "dashboard"]
        family = psutil.Process(process.pid).children(recursive=True)
        process.kill()
        until(lambda: all(map(has_ended, family)))
    assert running_desk() is None
