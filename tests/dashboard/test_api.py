import csv
import re
from pathlib import Path

import pytest

from kg.cli import main
from tests.dashboard.news import MARKUP, TOKEN
from tests.support.graphs import picture

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(
    ("filters", "dates"),
    [
        ({"place": "lorca", "type": "", "min_confidence": "", "where": ""}, ["2031-03-03"]),
        ({"since": "2031-04"}, ["2031-05-07", "2031-04-09"]),
        ({"since": "2031", "until": "2031-04"}, ["2031-04-09", "2031-03-03"]),
        ({"main": "true", "where": ["magnitude>5", "magnitude<6"]}, ["2031-03-03"]),
        ({"min_sources": 2}, ["2031-03-03"]),
        ({"min_confidence": 0.8, "since": "2031-04"}, ["2031-05-07"]),
        ({"type": "Databreach"}, ["2031-05-07"]),
        ({"period": "2031-04"}, ["2031-04-09"]),
        ({"area": "36,-9.5,44,3"}, ["2031-03-03"]),
        ({"type": "Flood"}, []),
        ({"place": "') RETURN 1 //"}, []),
    ],
)
def test_filters_choose_the_events_and_their_counts(client, filters, dates):
    assert [event["date"] for event in client.get("/api/events", params=filters).json()["items"]] == dates
    counts = client.get("/api/timeline", params=filters).json()["items"]
    assert counts == [{"name": date, "events": 1} for date in dates]


@pytest.mark.parametrize(
    "path", ["events", "events/{}/sources", "articles", "timeline", "networks", "metapaths"]
)
def test_pages_of_a_list_add_up_to_the_whole(client, lorca, path, monkeypatch):
    for module in "kg.dashboard.api", "kg.events.finding":
        monkeypatch.setattr(f"{module}.FEW", 2)  # so that the third page is found as a late one is
    path, items, offset = f"/api/{path.format(lorca)}", [], 0
    while offset is not None:
        page = client.get(path, params={"limit": 1, "offset": offset}).json()
        items, offset = items + page["items"], page["next_offset"]
    whole = client.get(path).json()
    assert items == whole["items"]
    assert len(items) == whole["total"] > 1


def test_every_value_of_an_event_leads_to_its_words_in_an_article(client, lorca):
    detail = client.get(f"/api/events/{lorca}").json()
    assert [step["value"]["value"] for step in detail["history"]["deaths"]] == [9, 12]
    for evidence in (e for values in detail["slots"].values() for value in values for e in value["evidence"]):
        text = client.get(f"/api/articles/{evidence['article']['key']}").json()["text"]
        assert text[evidence["start"] : evidence["end"]] == evidence["text"]


def test_queue_gives_counts_and_reasons(client):
    queue = client.get("/api/queue").json()
    assert [queue[status] for status in ("queued", "done", "skipped", "failed")] == [0, 4, 1, 1]
    [failed] = client.get("/api/articles?status=failed").json()["items"]
    assert failed["reason"] == f"ValueError: {MARKUP}"


@pytest.mark.parametrize("kind", ["direct", "paper", "walk"])
def test_matrix_is_the_one_that_export_matrix_writes(client, kg, kind):
    header, *rows = csv.reader(kg("export-matrix", "--name", "a war", "--kind", kind).stdout.splitlines())
    matrix = client.get(f"/api/matrices/{kind}", params={"network": "a war"}).json()
    assert (matrix["entity_types"], matrix["trigger_types"]) == ([row[0] for row in rows], header[1:])
    assert matrix["values"] == [list(map(float, row[1:])) for row in rows]


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/events?limit=501", 400, "limit: .* 500"),
        ("/events?offset=-1", 400, "offset"),
        (f"/events?offset={10**30}", 400, "offset"),
        ("/events?min_confidence=nan", 400, "min_confidence"),
        ("/events?plaec=Lorca", 400, "plaec: There is no such parameter"),
        ("/events?since=yesterday", 400, "yesterday"),
        ("/events?where=magnitude", 400, "magnitude"),
        ("/events?where=magnitud!=7", 400, "No event has a slot"),
        ("/events?sort=location", 400, "location holds no numbers"),
        ("/events?area=1,2", 400, "is no area"),
        ("/search?q=the", 400, "nothing to search for"),
        ("/related?to=Nobody", 400, "no actor or place"),
        ("/events/none", 404, "No event has the id"),
        ("/articles/none", 404, "No article has the key"),
        ("/articles?status=lost", 400, "status"),
        ("/matrices/paper?length=5", 400, "length: .*1 or 3"),
        ("/matrices/paper?network=none", 404, "no network named"),
        ("/nothing", 404, "nothing at this address"),
    ],
)
def test_a_bad_request_gets_one_line_in_the_api_and_on_the_page(client, path, status, words):
    answer, page = client.get(f"/api{path}"), client.get(path.replace("/events?", "/?"))
    assert (answer.status_code, page.status_code) == (status, status)
    assert re.search(words, answer.json()["error"])
    assert re.search(f'role="alert">.*{words}', page.text)


def test_following_every_link_finds_no_broken_page_and_changes_nothing(client, stored):
    before, seen, waiting = picture(stored, exact=True), {"/"}, ["/"]
    while waiting:
        answer = client.get(address := waiting.pop())
        assert answer.status_code == 200, address
        assert "default-src 'self'" in answer.headers["content-security-policy"]
        links = {link.replace("&amp;", "&") for link in re.findall(r'(?:href|src)="(/[^"#]*)', answer.text)}
        # Filters multiply, so one of them at a time will do.
        fresh = {link for link in links - seen if link.count("=") <= 1 or "matrices" in link}
        seen |= fresh
        waiting += fresh
    assert {"/queue", "/static/world.svg", "/api/openapi.json"} < seen
    assert picture(stored, exact=True) == before


@pytest.mark.parametrize("method", ["POST", "PUT", "DELETE"])
def test_the_api_only_reads(client, keys, method):
    path = f"/api/articles/{keys['first']}"
    assert client.request(method, path, headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 405


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:1", 200), ("[::1]:1", 200), ("news.example", 400), ("localhost.news.example", 400)],
)
def test_only_trusted_host_names_are_answered(client, host, status):
    for path in "/queue", "/api/queue":
        assert client.get(path, headers={"Host": host}).status_code == status


def test_docs_name_every_endpoint_parameter_and_option(client):
    pages = DOCS / "desk" / "dashboard.md", DOCS / "reference" / "http-api.md"
    docs = "".join(page.read_text(encoding="utf-8") for page in pages)
    paths = client.get("/api/openapi.json").json()["paths"]
    names = {
        p["name"] for path in paths.values() for p in path["get"].get("parameters", ()) if p["in"] == "query"
    }
    options = [parameter.opts[0] for parameter in main.commands["serve"].params]
    assert "min_confidence" in names
    assert [name for name in (*paths, *names, *options) if f"`{name}" not in docs] == []
