"""What `kg watch` stores of a feed and its pages."""

import json
import time
from email.utils import formatdate
from pathlib import Path

import pytest

from kg.events import link, list_events
from kg.feeds.state import feed_statuses
from tests.feeds.sites import BODY, FULL, PAGE, SHORT, articles

SAMPLES = Path(__file__).parents[1] / "news" / "catalogues"


def test_linked_articles_are_fetched_once_across_restarts(graph, site, poll):
    site.publish("a")
    poll("--allow-private")
    _, log = poll("--allow-private")
    assert [line["status"] for line in log] == [304]
    site.publish("b", "a")
    poll("--allow-private")
    assert site.paths() == ["/feed", "/a", "/feed", "/feed", "/b"]
    assert articles(graph) == {"a": FULL, "b": FULL}
    assert graph.read(
        "MATCH (a:Article {id: 'a'}) RETURN a.source AS s, a.published AS p, a.status AS q"
    ) == [{"s": f"{site.url}/feed", "p": "2031-03-04T23:30:00-05:00", "q": "queued"}]


def test_a_catalogue_gives_records_which_stay_when_they_leave_the_feed(graph, site, poll):
    site.pages["/feed"] = (200, {"ETag": '"1"'}, (SAMPLES / "usgs.geojson").read_text(encoding="utf-8"))
    _, log = poll()
    [counts] = [line["counts"] for line in log if line["event"] == "records"]
    assert [line["status"] for line in poll()[1]] == [304]
    site.pages["/feed"] = (200, {}, '{"type": "FeatureCollection", "features": []}')
    assert poll()[0].exit_code == 0
    link(graph)
    assert (list_events(graph).total, articles(graph)) == (counts["new"], {})


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8"])
def test_a_feed_that_declares_latin1_keeps_its_accents_whichever_it_holds(graph, site, poll, encoding):
    site.publish("gone", summary="Un séisme.")
    feed = '<?xml version="1.0" encoding="ISO-8859-1"?>' + site.pages["/feed"][2]
    site.pages["/feed"] = (200, {}, [feed.encode(encoding)])
    poll()
    assert articles(graph) == {"gone": (True, "Quake\n\nUn séisme.")}


def test_a_failed_link_keeps_the_summary_until_the_page_can_be_had(graph, site, poll):
    site.publish("a", "gone")
    site.pages["/a"] = (503, {}, "")
    poll("--allow-private", "--interval", 0.1)
    assert articles(graph) == {"a": SHORT, "gone": SHORT}
    site.pages["/a"] = (200, {}, PAGE)
    time.sleep(0.1)
    poll("--allow-private")
    assert articles(graph) == {"a": FULL, "gone": SHORT}
    assert site.paths().count("/gone") == 1


def test_a_link_to_a_private_address_is_not_followed(graph, site, poll):
    site.publish("a")
    _, log = poll()
    assert (site.paths(), articles(graph)) == (["/feed"], {"a": SHORT})
    assert "--allow-private" in log[-1]["reason"]
    poll("--allow-private")
    assert articles(graph) == {"a": FULL}


def test_a_consent_form_does_not_replace_the_summary(graph, site, poll):
    summary = "Strong earthquake shook coastal Lorca on Monday, where roofs collapsed, officials reported."
    site.publish("a", "b", summary=summary)
    form = "We and our partners store cookies on your device to measure advertising. " * 3
    site.pages["/b"] = (200, {}, f"<html><body><article><p>{form}</p></article></body></html>")
    poll("--allow-private")
    assert articles(graph) == {"a": FULL, "b": (True, f"Quake\n\n{summary}")}


def test_a_summary_that_is_the_whole_article_is_not_marked(graph, site, poll):
    site.publish("a", summary=FULL[1])
    poll("--allow-private")
    assert articles(graph) == {"a": FULL}


def test_a_feed_does_not_bring_back_a_deleted_article(graph, site, poll, kg):
    site.publish("a")
    poll()
    kg("delete", "a")
    site.publish("a", summary="Reworded.")
    assert (poll()[1][-1]["arrival"], articles(graph)) == ("deleted", {})


@pytest.mark.parametrize("pause", [lambda: "600", lambda: formatdate(time.time() + 600, usegmt=True)])
def test_retry_after_holds_across_a_restart(site, poll, pause):
    site.pages["/feed"] = (429, {"Retry-After": pause()}, "")
    assert poll()[0].exit_code == 1
    [line] = poll()[1]
    assert (line["event"], 500 < line["seconds"] <= 600, site.paths()) == ("paused", True, ["/feed"])


def test_a_page_given_as_a_feed_is_named(site, poll):
    site.pages["/feed"] = (200, {}, PAGE)
    result, [line] = poll()
    assert (result.exit_code, "not RSS or Atom" in line["reason"]) == (1, True)


def publish_items(site, *items):
    listed = "".join(f"<item>{item}</item>" for item in items)
    site.pages["/feed"] = (200, {}, f"<rss version='2.0'><channel>{listed}</channel></rss>")


@pytest.mark.parametrize("link", ["/", "/quakes"])
def test_entries_with_no_id_that_link_to_a_front_page_stay_apart(graph, site, poll, kg, link):
    def item(place, hour):
        return (
            f"<title>Magnitude 5.{hour} quake hits {place}</title><link>{site.url}{link}</link>"
            f"<pubDate>Tue, 04 Mar 2031 0{hour}:00:00 GMT</pubDate>"
        )

    site.pages[link] = (200, {}, PAGE)
    publish_items(site, item("Izmir", 2), item("Lima", 1))
    first = [line for line in poll("--allow-private")[1] if line["event"] == "entry"]
    assert [line["arrival"] for line in first] == ["new", "new"]
    kg("delete", first[0]["key"])
    publish_items(site, item("Osaka", 3), item("Izmir", 2), item("Lima, Peru", 1))
    assert [line.get("arrival") for line in poll("--allow-private")[1]] == [None, "deleted", "new"]
    stored = {row["text"].split()[-1] for row in graph.read("MATCH (a:Article) RETURN a.text AS text")}
    assert (stored, link in site.paths()) == ({"Izmir", "Osaka"}, False)


def test_charset_that_is_only_in_the_header_is_used(graph, site, poll):
    text = "Silné zemětřesení zasáhlo v pondělí město Žďár, kde se zřítilo mnoho střech, řekli úředníci."
    site.publish("a", "gone", summary="Zemětřesení.")
    for path, content in (("/feed", site.pages["/feed"][2]), ("/a", PAGE.replace(BODY, text))):
        site.pages[path] = (
            200,
            {"Content-Type": "text/html; charset=ISO-8859-2"},
            [content.encode("latin2")],
        )
    poll("--allow-private")
    assert articles(graph) == {
        "a": (False, FULL[1].replace(BODY, text)),
        "gone": (True, "Quake\n\nZemětřesení."),
    }


def test_relative_links_start_from_where_the_feed_was_found(graph, site, poll):
    publish_items(site, "<title>Quake</title><guid isPermaLink='false'>a</guid><link>a</link>")
    site.pages |= {"/news/rss": site.pages["/feed"], "/feed": (301, {"Location": "/news/rss"}, "")}
    site.pages["/news/a"] = site.pages.pop("/a")
    poll("--allow-private")
    assert articles(graph) == {"a": FULL}
    assert graph.read("MATCH (a:Article) RETURN a.source AS s") == [{"s": f"{site.url}/feed"}]


def test_json_feed_is_watched(graph, site, poll):
    items = [{"id": "a", "url": "/a", "title": "Quake"}, {"id": 2, "content_html": "<p>All &amp; more.</p>"}]
    site.pages["/feed"] = (
        200,
        {},
        json.dumps({"version": "https://jsonfeed.org/version/1.1", "items": items}),
    )
    poll("--allow-private")
    assert articles(graph) == {"a": FULL, "2": (False, "All & more.")}


def test_robots_txt_holds_for_pages_and_where_they_redirect_but_not_for_the_feed(graph, site, poll):
    rules = "User-agent: *\nDisallow: /\n\nUser-agent: news-kg\nDisallow: /feed\nDisallow: /*b$\n"
    site.pages |= {"/robots.txt": (200, {}, rules), "/moved": (302, {"Location": "/b"}, "")}
    site.publish("a", "b", "moved")
    _, log = poll("--allow-private")
    assert articles(graph) == {"a": FULL, "b": SHORT, "moved": SHORT}
    assert sorted(path for path, _ in site.requests) == ["/a", "/feed", "/moved", "/robots.txt"]
    assert "robots.txt forbids" in next(line["reason"] for line in log if line.get("id") == "b")


def test_each_feeds_last_success_and_last_error_are_listed(graph, site, poll):
    poll()
    [dead] = feed_statuses(graph)
    assert (dead.source, dead.last_success, dead.last_error) == (f"{site.url}/feed", None, "HTTP 404")
    site.publish("a")
    poll()
    [well] = feed_statuses(graph)
    assert (dead.is_failing, well.is_failing, well.last_error) == (True, False, "HTTP 404")
    assert well.last_success > well.last_error_at == dead.last_error_at
