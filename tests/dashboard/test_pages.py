"""The pages in a real browser."""

import html
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.dashboard.news import FIRST, MARKUP, RECALL
from tests.network.corpora import WAR


@pytest.fixture
def visit(page, client):
    """Open a path. The test fails on a script error, a broken content policy or a request to elsewhere."""
    base, problems = str(client.base_url), []

    def stop(route):
        problems.append(route.request.url)
        route.abort()

    page.set_default_timeout(30_000)
    page.route(lambda url: not url.startswith(base), stop)
    page.on("pageerror", problems.append)
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    yield lambda path: page.goto(base + path.lstrip("/"))
    assert problems == []


def test_from_a_filter_to_an_event_to_the_words_in_its_article(page, visit):
    visit("/")
    page.fill("[name=place]", "Lorca")
    page.select_option("[name=type]", "Earthquake")
    with page.expect_navigation():
        page.click(".filters button")
    assert page.locator("#events li").count() == 1
    assert page.input_value("[name=place]") == "Lorca"
    dot = page.locator(".marker.town").bounding_box()
    page.mouse.click(dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2)
    page.wait_for_selector(".slot")
    assert page.locator(".slot[data-slot=deaths] .chosen b").all_inner_texts() == ["12"]
    assert sorted(page.locator(".slot[data-slot=magnitude] summary b").all_inner_texts()) == ["5.1", "5.2"]
    assert page.locator(".history[data-slot=deaths] b").all_inner_texts() == ["at least 9", "12"]
    assert page.locator(".history[data-slot=deaths] .chart circle").count() == 2
    assert page.inner_text(".slot[data-slot=injured] .publisher") == "Levante Wire, wire.example"
    expect(page.locator("#related .title")).to_have_text([re.compile("Granada")])
    assert page.locator("#sources a.url").get_attribute("href") == "https://wire.example/?a=1&b=2"

    page.click(".slot[data-slot=injured] blockquote a")
    expect(page.locator("mark:target")).to_have_text("130")
    assert page.locator("mark:target").get_attribute("data-label") == "injured"
    assert page.text_content("#text") == FIRST
    assert page.text_content("#text .secondary") == RECALL
    assert page.locator("#text .main .trigger").all_inner_texts() == ["earthquake"]


def test_map_shows_land_and_precision_and_moves_and_the_timeline_filters(page, visit):
    visit("/?main=true")
    assert page.locator(".marker.town").count() == 2
    assert page.locator(".marker.country").count() == page.locator("circle.extent").count() == 1
    assert re.search(r"country, within about [\d,]+ km", page.text_content(".marker.country title"))
    page.wait_for_function("() => document.querySelector('.land').getBBox().width > 0")

    def view():
        return [float(number) for number in page.get_attribute(".map svg", "viewBox").split()]

    start, box = view(), page.locator(".map > svg").bounding_box()
    page.click("[aria-label='Zoom in']")
    zoomed = view()
    assert zoomed[2] == pytest.approx(start[2] / 2, rel=0.01)
    page.mouse.move(box["x"] + 10, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + 90, box["y"] + 10)
    page.mouse.up()
    assert view()[0] < zoomed[0]
    page.click("[aria-label='Show all']")
    assert view() == start

    with page.expect_navigation():
        page.locator(".timeline a").last.click()
    assert "main=true" in page.url
    assert page.locator("#events .facts span:first-child").all_inner_texts() == ["7 May 2031"]
    visit("/?main=true&limit=2")
    with page.expect_navigation():
        page.click("[rel=next]")
    assert page.locator("#events .facts span:first-child").all_inner_texts() == ["3 Mar 2031"]


def test_network_page_draws_the_three_heat_maps(page, visit, kg):
    visit("/networks")
    expect(page.locator(".heat")).to_have_count(3, timeout=30_000)
    cells = page.locator("#direct td[class]")
    assert cells.all_inner_texts() == ["1", "1", "", "2", "1", ""]
    colours = cells.evaluate_all("cells => cells.map(cell => getComputedStyle(cell).backgroundColor)")
    assert len(set(colours)) == 3
    listed = kg("metapaths", "--name", "a war", "--format", "csv").stdout.splitlines()[1:]
    assert page.locator("#metapaths .pattern").all_inner_texts() == [row.partition(",")[0] for row in listed]
    assert page.locator("#metapaths .rank").all_inner_texts() == [str(n + 1) for n in range(len(listed))]
    sentences = page.locator("#metapaths div > blockquote").all_inner_texts()
    assert len(sentences) == len(listed)
    assert all(sentence in WAR.text for sentence in sentences)
    assert page.locator("#direct .axis-name").all_inner_texts() == ["Trigger type →", "Entity type ↓"]
    assert page.locator("#direct .colour-key span").last.inner_text() == "≤2"
    expect(page.locator("#paper .hint")).to_be_hidden()
    page.set_viewport_size({"width": 180, "height": 700})
    expect(page.locator("#paper .hint")).to_be_visible()


def test_the_list_comes_at_once_by_keyboard_and_on_a_phone_and_back_restores_the_form(page, visit):
    visit("/")
    for key in "Tab", "Enter", "Tab":
        page.keyboard.press(key)
    expect(page.locator("#events .title").first).to_be_focused()

    page.fill("[name=place]", "Peru")
    page.select_option("[name=sort]", "magnitude")
    page.check("[name=all]")
    with page.expect_navigation():
        page.click(".filters button")
    assert page.locator("#events li").count() == 1
    assert page.inner_text("#events .confidence.low") == "doubtful, confidence 0.60"
    page.go_back()
    expect(page.locator("#events li")).to_have_count(3)
    assert (page.input_value("[name=place]"), page.input_value("[name=sort]")) == ("", "")
    assert not page.is_checked("[name=all]")

    page.set_viewport_size({"width": 360, "height": 700})
    visit("/?limit=1&all=true&sort=magnitude")
    for magnitude in "6.5", "6.4":
        assert magnitude in page.inner_text("#events")
        assert page.locator("#events li").bounding_box()["y"] < 250
        with page.expect_navigation():
            page.click("[rel=next]")


def test_search_leads_to_events_and_marks_the_words_in_articles(page, visit):
    visit("/queue")
    page.fill("[name=q]", "LÓRCA killing")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert page.locator("#articles mark").all_inner_texts() == ["Lorca", "killing"]
    assert "Lorca" in page.locator("#events .title").first.inner_text()


@pytest.mark.parametrize("condition", ["magnitude", "magnitud!=7", "victim>100"])
def test_a_wrong_condition_keeps_the_form_and_gets_an_example_and_the_slots(client, condition):
    text = html.unescape(client.get("/", params={"where": condition, "place": "Peru", "type": "Flood"}).text)
    for kept in f'value="{condition}"', 'value="Peru"', "<option selected>Flood":
        assert kept in text
    assert "<code>country!=ES</code>" in text
    assert '<span class="chip">deaths</span>' in text
    assert not re.search("quotes|--where", text)


def test_markup_stays_text_and_every_page_fits_a_phone(page, visit, client, keys):
    event = client.get(f"/api/articles/{keys['markup']}").json()["templates"][0]["event"]
    page.set_viewport_size({"width": 360, "height": 700})
    shown = "<img src=x onerror="
    for path in (
        "/articles",
        f"/articles/{keys['markup']}",
        f"/events/{event}",
        "/queue",
        "/search?q=Lyon",
        "/related?to=Lyon",
        f"/networks?network={quote(f'b/{MARKUP}')}",
        "/",
    ):
        visit(path)
        expect(page.locator("text=Computing")).to_have_count(0, timeout=30_000)
        assert shown in page.inner_text("main"), path
        assert page.locator("main img, main script, a[href*='script:' i]:not([href^='/'])").count() == 0, path
        assert page.title().endswith("· kg")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
