"""The interface for Python programs, against the real server."""

import io
import json
from datetime import date

import pandas as pd
import pytest
from py2neo import ClientError

from kg import api
from kg.objects import Article, Event, Template, repository
from kg.reports.stored_records import store_records
from tests.events.reports import article, quake, record, write


def test_extract_reads_a_string():
    found = api.extract(
        "A magnitude 5.1 earthquake struck Lorca, Spain, on Monday.", published=date(2031, 3, 4)
    )
    assert [found.events[0].slots[slot][0].value for slot in ("date", "magnitude")] == ["2031-03-03", 5.1]
    with pytest.raises(api.KgError, match="no text"):
        api.extract(" ")


def test_events_come_as_a_typed_frame(graph):
    assert api.events().empty
    write(graph, (article(1), quake(deaths=9)), (article(2), quake("2031-03-04", "Lima", 7.0)))
    frame = api.events()
    assert (list(frame.place), frame.deaths.sum(), str(frame.deaths.dtype)) == (["Lima", "Lorca"], 9, "Int64")
    [id] = api.events("magnitude<7", place="Spain").index
    assert api.event(id).slots["deaths"][0].evidence[0].article.id == "1"


def test_a_matrix_equals_the_exported_one(graph, kg, tmp_path):
    labels = [
        {"id": name, "type": name, "start": at, "end": at + 1}
        for name, at in zip("EFT", (0, 2, 4), strict=True)
    ]
    record = {"id": "d", "text": "a b c", "entities": labels[:2], "triggers": labels[2:]}
    (tmp_path / "tiny.jsonl").write_text(json.dumps(record))
    kg("build-hin", tmp_path / "tiny.jsonl")
    exported = pd.read_csv(io.StringIO(kg("export-matrix", "--kind", "direct").stdout), index_col=0)
    frame = api.matrix("tiny", "direct")
    assert (list(frame.index), frame.to_dict()) == (["E", "F"], exported.to_dict())


def test_objects_lead_from_an_event_to_its_articles_and_never_write(graph):
    graph.write("CREATE (:Article {id: '1'}), (:Event)")
    store_records(graph, [record("us1", magnitude=6.0)])
    write(graph, (article(1), quake()), (article(2), quake(magnitude=6.1)))
    with repository() as view:
        [event] = view.match(Event)
        assert (event.date, event.properties["location"][0]) == ("2031-03-03", "Lorca")
        assert [template.type for template in event.templates] == ["Earthquake"] * 2
        assert {one.id for template in event.templates for one in template.articles} == {"1", "2"}
        [second] = view.match(Article).where(id="2")
        [template] = second.templates
        assert (template.slots["magnitude"][0].value, list(template.events)) == (6.1, [event])
        assert view.get(Template, template.id) == template
        with pytest.raises(api.KgError):
            event.title = "Another"
        with pytest.raises(api.KgError):
            view.delete(event)
        with pytest.raises(ClientError):
            view.graph.run("MATCH (n) DETACH DELETE n")
