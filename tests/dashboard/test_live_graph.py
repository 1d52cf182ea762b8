"""The pages over a graph that is empty, crowded, growing, failing or away."""

import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from extract.documents import Article
from extract.templates import Filler
from kg.events import link
from kg.feeds.state import FeedState, save_state
from kg.reports.stored_records import store_records
from kg.services.neo4j import LocalNeo4j
from kg.settings import load_settings
from kg.store.connection import Graph
from tests.dashboard.news import MARKUP, report
from tests.events.reports import DISASTERS, article, event, quake, record, write

PAGES = ("/", "/search?q=Lorca", "/articles", "/corrections", "/networks", "/queue")


@pytest.fixture
def client(graph, served):
    with served(graph) as client:
        yield client


def links(text, pattern):
    """Each link of a chart whose title fits, with the number in that title."""
    found = re.findall(rf'href="(/\?[^"]*)">\s*<title>{pattern}', text)
    return [(html.unescape(address), int(count)) for address, count in found]


def listed(text):
    return int(re.search(r"<h2>\s*(\d+) events?\s", text)[1])


def test_every_page_and_list_of_an_empty_graph_answers(client):
    assert [client.get(path).status_code for path in (*PAGES, "/?where=deaths>1&sort=sources")] == [200] * 7
    assert "Nothing has all these words" in client.get("/search?q=Lorca").text
    for name in "events", "event-types", "timeline", "articles", "feeds", "networks":
        assert client.get(f"/api/{name}").json()["items"] == []


def test_each_bar_and_each_shared_mark_opens_the_events_that_it_counts(graph, client):
    dated = [("2031-03-03", "Lorca"), ("2031-03-20", "Murcia"), ("2031-03", "Vigo"), ("2031", "Havana")]
    dated += [
        ("2031-04-20", "Lorca"),
        ("2031-04-25", "Lima"),
        *((f"{y}-05-05", "Tui") for y in range(2001, 2005)),
    ]
    write(
        graph,
        *((article(day, day + "-06-15"[len(day) - 4 :]), quake(day, town)) for day, town in dated),
    )
    address, units = "/?all=true", []
    for unit in "year", "month", "day":
        text = client.get(address).text
        units.append(re.search(r"Events by (\w+)", text)[1])
        bars, marks = links(text, r"[^<:]*: (\d+) event"), links(text, r"(\d+) events:")
        assert marks or unit == "day"
        for opened, count in bars + marks:
            assert listed(client.get(opened).text) == count, opened
        address = bars[-1][0]
    assert units == ["year", "month", "day"]


def test_paging_while_articles_arrive_passes_over_no_event(graph, client):
    def news(year):
        return article(year, f"{year}-03-04"), quake(f"{year}-03-03")

    write(graph, *map(news, range(2000, 2020, 2)))
    before, seen, offset = {event["id"] for event in client.get("/api/events").json()["items"]}, set(), 0
    # They arrive before, among and after those that are there, while the pages are read.
    arrivals = iter([2030, 2009, 1990, 2015])
    with ThreadPoolExecutor(1) as writer:
        while offset is not None:
            year = next(arrivals, None)
            arriving = writer.submit(write, graph, news(year)) if year else None
            assert client.get("/", params={"limit": 3, "offset": offset}).status_code == 200
            page = client.get("/api/events", params={"limit": 3, "offset": offset}).json()
            seen, offset = seen | {event["id"] for event in page["items"]}, page["next_offset"]
            if arriving:
                arriving.result()
    assert len(before) == 10
    assert before <= seen
    assert listed(client.get("/").text) == 14


def test_an_event_with_hundreds_of_articles_is_paged_and_counts_copies_once(graph, client):
    wire = "A strong earthquake shook Lorca on Monday. Rescuers searched the rubble all night."
    own = [
        (article(n, f"2031-03-04T{n // 60:02}:{n % 60:02}"), quake(deaths=1 + n // 10)) for n in range(200)
    ]
    copies = [(article(f"copy {n}", "2031-03-05", f"Headline {n}\n\n{wire}"), quake()) for n in range(10)]
    write(graph, *own, *copies)
    [found] = client.get("/api/events").json()["items"]
    address, pages = f"/events/{found['id']}?limit=100", []
    while address:
        pages.append(client.get(address).text)
        address = html.unescape(next(iter(re.findall('rel="next" href="(.*?)"', pages[-1])), ""))
    titles = re.findall(r'class="title" dir="auto" href="(/articles/\w+)', "".join(pages))
    assert (len(pages), len(titles), len(set(titles))) == (3, 210, 210)
    assert "201 sources in 210 articles" in pages[0]
    assert pages[-1].count("copy of an earlier one") == 9
    assert pages[0].count('r="4.5"') == 20


def test_an_event_shows_its_records_and_marks_a_doubtful_value(graph, client):
    unsure = Filler("12", 0, 4, 0.54, 12)
    write(graph, (article(1), quake(magnitude=5.9, deaths=unsure)), domain=DISASTERS)
    write(graph, (article(2), event("Flood", "2031-03-03", "Lima")), domain=DISASTERS)
    store_records(graph, [record("us1", magnitude=6.1), record("em1", agency="EMSC", magnitude=6.2)])
    link(graph)
    [found] = client.get("/api/events?type=Earthquake").json()["items"]
    records = client.get(f"/api/events/{found['id']}/records").json()["items"]
    assert {one["agency"]: one["values"]["magnitude"] for one in records} == {
        "USGS": ["6.1"],
        "EMSC": ["6.2"],
    }
    text = client.get(f"/events/{found['id']}").text
    assert "<b>EMSC em1</b>" in text
    assert (text.count('<details class="rival low"'), text.count("doubtful, confidence 0.54")) == (1, 1)
    marks = re.findall(r'class="marker (type-\d).*?hazards.svg#(\w+)', client.get("/").text, re.DOTALL)
    assert sorted(marks) == [("type-0", "Earthquake"), ("type-2", "Flood")]


def test_the_queue_names_failed_articles_and_feeds_with_their_reasons(graph, client):
    key = report(graph, Article(text="Some text."), status="failed", reason="The model crashed.")
    state = FeedState(failures=3)
    state.record_error(f"HTTP 500 {MARKUP}")
    save_state(graph, "https://reader:hunter2@feeds.example/rss", state)
    text = client.get("/queue").text
    for words in "The model crashed.", "feeds.example/rss", "HTTP 500", "1 feed</a> failed", "never":
        assert words in text
    assert not re.search("hunter2|<img src=x", text)
    assert "The model crashed." in client.get(f"/articles/{key}").text


@pytest.mark.resets_neo4j
def test_the_pages_name_an_outage_and_come_back_after_it(graph, served, monkeypatch):
    monkeypatch.setattr("kg.store.connection.RETRY_SECONDS", 0)
    write(graph, (article(1), quake()))
    server = LocalNeo4j(load_settings())
    with Graph(graph.login) as impatient, served(impatient) as client:
        assert listed(client.get("/").text) == 1
        server.stop()
        try:
            answers = [client.get(path) for path in (*PAGES, "/?limit=0", "/api/events")]
        finally:
            server.start()
        assert [answer.status_code for answer in answers] == [503] * len(PAGES) + [400, 503]
        assert "Try again" in answers[0].text
        assert "kg up" in answers[-1].json()["error"]
        assert listed(client.get("/").text) == 1
