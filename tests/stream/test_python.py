"""The stream's commands, called from Python."""

import pytest

from kg import api
from tests.support.graphs import empty, picture


def test_ingest_writes_what_the_command_does(graph, kg, write_news):
    kg("ingest", write_news())
    by_command = picture(graph)
    empty(graph)
    result = api.ingest(api.read(write_news()))
    assert (len(result.done), len(result.skipped), result.failed) == (3, 1, {})
    assert picture(graph) == by_command
    assert api.queue().done == 3
    assert [row["id"] for row in api.articles("skipped")] == ["german"]


def test_reprocess_and_delete(graph, news, model_copy):
    [key] = api.ingest(news[:1], "desk").done
    before, newer = api.article(key).templates[0]["model"], model_copy()
    assert (api.reprocess(newer), api.reprocess([newer])) == ([key], [])
    assert api.article(key).templates[0]["model"] != before
    assert api.delete("lorca", source="desk") == 1
    assert api.events().empty


def test_a_failure_is_returned_with_its_reason_and_can_be_retried(graph, news, monkeypatch):
    monkeypatch.setattr("kg.stream.work.extract", lambda *_: 1 / 0)
    assert list(api.ingest(news[:1]).failed.values()) == ["ZeroDivisionError: division by zero"]
    assert (api.retry(), api.queue().queued) == (1, 1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda _: api.ingest("news.jsonl"), "api.read"),
        (lambda file: api.ingest(api.read(file)), "news.jsonl"),
        (lambda _: api.articles("lost"), "Choose from"),
        (lambda _: api.article("absent"), "No article"),
        (lambda _: api.delete(), "Name articles"),
        (lambda _: api.watch("feed.xml"), "not an http"),
    ],
)
def test_a_mistake_raises_an_error_that_names_it(graph, write_news, call, message):
    with pytest.raises(api.KgError, match=message):
        call(write_news([{"text": ""}]))
