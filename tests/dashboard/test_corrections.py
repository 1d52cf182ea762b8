"""The forms that correct an event, and who may send them."""

import re

import pytest
from playwright.sync_api import expect

from kg.events import EventFilter, list_events
from kg.events.corrections import list_corrections
from tests.dashboard.news import MARKUP, TOKEN
from tests.events.reports import article, quake, write


@pytest.fixture
def ids(graph):
    write(
        graph,
        (article(1), quake(deaths=2510)),
        (article(2), quake()),
        (article(3), quake("2031-02-10", "Vigo", 4.0)),
    )
    return [event.id for event in list_events(graph).events]


def test_an_analyst_sets_merges_splits_hides_and_undoes(graph, served, page, ids):
    def send(action, **fields):
        page.locator(f"details:has(#{action})").evaluate("details => details.open = true")
        for name, value in fields.items():
            page.fill(f"#{action} [name={name}]", value)
        with page.expect_navigation():
            page.click(f"#{action} button")

    def articles():
        return sorted(event.articles for event in list_events(graph).events)

    with served(graph, TOKEN) as client:
        page.goto(f"{client.base_url}events/{ids[0]}?token={TOKEN}")
        page.click("text=Set a value")
        page.select_option("[name=slot]", "deaths")
        send("set", value="a typo", who="desk", note=MARKUP)
        assert "is no count" in page.inner_text("#set [role=alert]")
        assert [page.input_value(f"#set [name={name}]") for name in ("slot", "note")] == ["deaths", MARKUP]
        send("set", value="251")
        assert page.inner_text(".slot[data-slot=deaths] .chosen b") == "251"
        assert MARKUP in page.inner_text("#corrections .rows")

        send("merge", other=f"{client.base_url}events/{ids[1]}")
        assert articles() == [3]
        with page.expect_navigation():
            page.click("#corrections li:has-text('merge') button")
        assert articles() == [1, 2]

        page.goto(f"{client.base_url}events/{ids[0]}")
        page.click("text=Split some reports off")
        page.locator("#split [name=article]").last.check()
        send("split")
        assert articles() == [1, 1, 1]
        send("hide")
        expect(page.locator(".warning")).to_contain_text("hidden")
        assert (articles(), list_events(graph, EventFilter(all=True)).total) == ([1, 1], 3)

        page.click("header >> text=Corrections")
        with page.expect_navigation():
            page.click("li:has-text('hide') button")
        assert articles() == [1, 1, 1]
    assert [(one["action"], one["who"]) for one in list_corrections(graph)] == [
        ("set", "desk"),
        ("split", "desk"),
    ]


@pytest.mark.parametrize("token", [TOKEN, None], ids=["with a token", "--no-token"])
def test_a_form_needs_the_token_and_must_come_from_the_dashboards_own_page(graph, served, ids, token):
    event, paths = f"/events/{ids[0]}", [f"/events/{ids[0]}/hide", "/corrections/none/undo"]
    with served(graph, token) as client:
        assert 'name="secret"' not in client.get(event).text
        secret = re.search('name="secret" value="(.+?)"', client.get(event, params={"token": TOKEN}).text)[1]
        for path in paths:
            for site in "cross-site", "same-site":
                assert (
                    client.post(path, data={"secret": secret}, headers={"Sec-Fetch-Site": site}).status_code
                    == 401
                )
            # Over plain HTTP, a browser does not say which site a form comes from.
            for wrong in {}, {"secret": ""}, {"secret": next(iter(client.cookies.values()))}:
                assert client.post(path, data=wrong).status_code == 403
        assert client.post(paths[0], data={"secret": secret, "note": "x" * 64_000}).status_code == 413
        assert client.get(paths[0]).status_code == 405
        cookies = dict(client.cookies)
        client.cookies.clear()
        assert [client.post(path, data={"secret": secret}).status_code for path in paths] == [401, 401]
        assert list_corrections(graph) == []

        client.cookies.update(cookies)
        assert client.post(paths[0], data={"secret": secret}).headers["location"] == event
    assert [one["action"] for one in list_corrections(graph)] == ["hide"]
