"""The command, and a graph that changes under it."""

import json
import signal
import socket
import subprocess

import httpx
import pytest
from playwright.sync_api import expect

from extract.documents import Article
from kg.network import build_network
from kg.stream.articles import store_articles
from tests.dashboard.news import FIRST, quake, report
from tests.network.corpora import TRADE, WAR
from tests.support.workers import KG


def test_serve_prints_a_loopback_address_shows_an_empty_graph_and_stops_cleanly(graph):
    command = [KG, "serve", "--port", "0", "--allow-host", "News.example"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address, token = process.stdout.readline().strip().split("?token=")
            assert address.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                assert client.get("/articles").status_code == 401
                client.headers["Authorization"] = f"Bearer {token}"
                assert "kg ingest" in client.get("/").text
                assert "kg ingest" in client.get("/articles").text
                assert "kg build-hin" in client.get("/networks").text
                assert client.get("/queue", headers={"Host": "news.example"}).status_code == 200
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (0, "Ctrl-C stops the dashboard.\n")


def test_a_port_in_use_is_one_line(kg):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = kg("serve", "--port", taken.getsockname()[1])
    assert result.exit_code == 1
    assert result.stderr.endswith("Address already in use. Try another --port or --host.\n")


@pytest.mark.parametrize("name", ["*", "news.example:8470", "http://news.example"])
def test_allow_host_takes_only_a_name(kg, name):
    assert "is no host name" in kg("serve", "--allow-host", name).stderr


def test_a_rebuilt_network_is_not_served_from_memory(graph, served):
    with served(graph) as client:
        for corpus, types in (WAR, ["Conflict", "Movement"]), (TRADE, ["Sale"]):
            build_network(graph, "same name", [corpus])
            assert client.get("/api/matrices/direct").json()["trigger_types"] == types


def test_the_address_of_a_merged_event_leads_to_the_event_that_took_it_over(graph, served):
    def flash(day):
        text = f"On day {day}, a magnitude 5.1 earthquake was still the talk of Lorca."
        article = Article(text=text, published=f"2031-03-{day}")
        return report(graph, article, quake(location="Lorca", magnitude="5.1"))

    keys = [flash(10), flash(24)]
    with served(graph) as client:
        kept, merged = (client.get(f"/api/articles/{key}").json()["templates"][0]["event"] for key in keys)
        flash(17)
        event = client.get(f"/api/events/{merged}").json()["event"]
        assert (event["id"], event["articles"]) == (kept, 3)
        assert client.get(f"/events/{merged}").headers["location"] == f"/events/{kept}"


def test_ingest_stores_the_segments_that_explain_gives(graph, served, kg, tmp_path):
    (file := tmp_path / "news.txt").write_text(FIRST, encoding="utf-8")
    kg("ingest", file)
    sentences = json.loads(kg("extract", file, "--explain", "--format", "jsonl").stdout)["explanation"][
        "sentences"
    ]
    with served(graph) as client:
        [listed] = client.get("/api/articles").json()["items"]
        [reading] = client.get(f"/api/articles/{listed['key']}").json()["readings"]
    assert listed["headline"] == "Strong shock hits Spain 🌍"
    assert [sentence["segment"] for sentence in sentences] == [
        part["segment"]
        for sentence in sentences
        for part in reading["segments"]
        if part["start"] <= sentence["start"] and sentence["end"] <= part["end"]
    ]


def test_queue_page_follows_the_queue_and_warns_of_no_worker_and_of_a_refresh_that_hangs(graph, served, page):
    with served(graph) as client:
        page.clock.install()
        page.goto(f"{client.base_url}queue")
        assert page.inner_text("#queued") == "0"
        assert "No worker is running" in page.inner_text("#no-worker")
        [(key, _)] = store_articles(graph, [Article(text="Waiting.")])
        page.clock.fast_forward(5000)
        expect(page.locator("#queued")).to_have_text("1", timeout=30_000)
        assert "the queued articles are not being read" in page.inner_text("#no-worker")

        time, hanging = page.inner_text("#as-of"), []
        page.route("**/queue", lambda route: hanging.append(route))
        with page.expect_request("**/queue"):
            page.clock.fast_forward(5000)
        page.clock.fast_forward(8000)
        expect(page.locator("#stale")).to_contain_text("out of date")
        assert (page.inner_text("#as-of"), page.inner_text(".stale #queued")) == (time, "1")
        page.unroute("**/queue")
        page.clock.fast_forward(5000)
        expect(page.locator("#stale")).to_be_hidden(timeout=30_000)
        assert "No worker has read it yet" in client.get(f"/articles/{key}").text
