"""News APIs' JSON, and records that lack a body or a date. All texts are model-written."""

import json

import pytest

from extract.documents import Article
from extract.readers.news import Note, Summary, read_articles
from extract.text.cleaning import clean

LEAD, MORE = "A quake struck Arica on Monday.", "Nine died & 40 were hurt."
HTML = f"<p>{LEAD}</p><script>var deaths = 1 < 2;</script><p>Nine died &amp; 40 were hurt.</p>"
BODY = f"{LEAD}\n\n{MORE}"
WHEN, URL = "2031-03-05T10:00:00+00:00", "https://news.example/1"
GUARDIAN = {"id": "world/1", "webTitle": "Quake", "webPublicationDate": WHEN, "webUrl": URL}
NINJS = {"uri": "urn:example:1", "versioncreated": WHEN, "headline": "Quake"}


def json_feed(*items):
    return {
        "version": "https://jsonfeed.org/version/1.1",
        "title": "Wire",
        "description": "News",
        "items": items,
    }


@pytest.mark.parametrize(
    "answer",
    [
        json_feed({"id": "1", "title": "Quake", "content_html": HTML, "date_published": WHEN}),
        json_feed(
            {"title": "Quake", "content_text": BODY, "content_html": "<p>x</p>", "date_published": WHEN}
        ),
        {**NINJS, "body_text": BODY, "associations": {"photo": {"uri": "urn:example:2", "body_text": "x"}}},
        {**NINJS, "body_xhtml": HTML, "versioncreated": "2031-03-09T00:00:00Z", "firstcreated": WHEN},
        {
            "uri": "urn:example:1",
            "versionCreated": WHEN,
            "headlines": [{"role": "seo", "value": "Quake in Chile"}, {"role": "main", "value": "Quake"}],
            "bodies": [{"contentType": "text/html", "value": HTML}],
        },
        {"response": {"results": [{**GUARDIAN, "fields": {"body": HTML, "bodyText": f"{LEAD} {MORE}"}}]}},
        {"response": {"status": "ok", "content": {**GUARDIAN, "fields": {"bodyText": BODY}}}},
        {"articles": [{"title": "Quake", "description": "x", "content": BODY, "publishedAt": WHEN}]},
    ],
)
def test_answer_needs_no_column(read, answer):
    [article] = read("answer.json", json.dumps(answer))
    assert (type(article), article.title, article.published, article.text) == (Article, "Quake", WHEN, BODY)


@pytest.mark.parametrize(
    "answer",
    [
        json_feed({"title": "Quake", "summary": LEAD, "date_published": WHEN}),
        {**NINJS, "description_text": LEAD},
        {"response": {"results": [{**GUARDIAN, "fields": {"trailText": LEAD}}]}},
        *(
            {"results": [{"title": "Quake", "description": LEAD, "content": content, "pubDate": WHEN}]}
            for content in (None, " ", "N/A", "[Removed]", "ONLY AVAILABLE IN PROFESSIONAL PLANS")
        ),
        {"title": "Quake", "abstract": LEAD, "date": WHEN, "related": [{"title": "Other"}], "items": []},
    ],
)
def test_title_and_description_serve_where_there_is_no_body(read, answer):
    [article] = read("answer.json", json.dumps(answer))
    assert (type(article), article.published, article.text) == (Summary, WHEN, f"Quake\n\n{LEAD}")


def test_gdelt_gives_titles_as_json_and_as_csv(read):
    listed = {"url": URL, "title": LEAD, "seendate": "20310305T100000Z", "domain": "news.example"}
    assert read("a.json", json.dumps({"articles": [listed]})) == [
        Summary(source="news.example", title=LEAD, published=WHEN, url=URL, text=LEAD)
    ]
    [row] = read("a.csv", f"URL,MobileURL,Date,Title\n{URL},,2031-03-05 10:00:00,{LEAD}\n")
    assert (row.text, row.published) == (LEAD, "2031-03-05T10:00:00")


def test_title_does_not_stand_in_for_a_body_under_an_unknown_name(read):
    record = json.dumps({"title": "Quake", "inhalt": BODY})
    for options in ({}, {"columns": {"text": "inhlt"}}):
        assert "--column text=NAME" in read("a.jsonl", record, **options)[0].problem


def test_column_still_gives_html_as_it_is(read):
    [article] = read(
        "a.json", json.dumps({**GUARDIAN, "fields": {"body": HTML}}), columns={"text": "fields.body"}
    )
    assert article.text == HTML


@pytest.mark.parametrize("answer", [json_feed(), {"status": "ok", "totalResults": 0, "articles": []}])
def test_answer_with_no_results_gives_nothing(read, answer):
    assert read("a.json", json.dumps(answer)) == []


@pytest.mark.parametrize(
    ("record", "problem"),
    [
        ({**NINJS, "body_text": BODY, "pubstatus": "canceled"}, "has withdrawn"),
        ({**NINJS, "type": "picture"}, "picture, not text"),
        ({"title": "[Removed]", "description": "[Removed]", "content": "[Removed]"}, "it has no text"),
    ],
)
def test_item_that_is_no_article_is_reported(read, record, problem):
    assert problem in read("a.json", json.dumps(record))[0].problem


@pytest.mark.parametrize("name", ["created_at", "Posted On", "timestamp", "fecha_de_publicacion", "pub_time"])
def test_date_is_found_under_a_less_usual_name(read, name):
    [article] = read("a.csv", f"scraped_at,posted,{name},text\n2031-04-01,yes,{WHEN},{LEAD}\n")
    assert article.published == WHEN


def test_missing_date_field_is_noted_once(tmp_path):
    for name in ("a.csv", "b.csv"):
        (tmp_path / name).write_text(f"event_date,text\n2031-03-03,{LEAD}\n2031-03-03,{MORE}\n")
    note, *articles = read_articles([tmp_path])
    assert isinstance(note, Note) and "among 'event_date', 'text'" in str(note)
    assert [article.published for article in articles] == [None] * 4


@pytest.mark.parametrize(
    "text",
    [
        HTML,
        f"<!DOCTYPE html><html><head><title>5 dead</title></head><body>{HTML}</body></html>",
        f"<style>p {{ top: 4px }}</style>{LEAD}<!-- <p>12 dead</p> --><aside data-ad></aside>{MORE}",
        f'{LEAD}<iframe src="https://video.example/1" allowfullscreen></iframe>{MORE}',
    ],
)
def test_markup_in_a_text_field_is_kept_and_read_through(read, text):
    [article] = read("a.jsonl", json.dumps({"text": text}))
    cleaned = clean(article.text)
    assert (article.text, cleaned.text.strip()) == (text, f"{LEAD}\n{MORE}")
    start, end = cleaned.original(at := cleaned.text.index("Nine"), at + 4)
    assert text[start:end] == "Nine"


def test_record_with_an_empty_list_is_not_taken_for_an_empty_answer(read):
    [bad] = read("a.json", json.dumps({"inhalt": BODY, "meta": {"items": []}}))
    assert "--column text=NAME" in bad.problem
