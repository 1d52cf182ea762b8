"""Analysts' corrections: they last, show in the evidence, and can be undone."""

import json
from dataclasses import replace

import pytest

from extract.templates import Extraction
from kg import api
from kg.events import EventFilter, link, list_events, read_event
from kg.reports.stored_records import store_records
from kg.stream.jobs import Lease, Outcome, reopen
from tests.events.reports import DISASTERS, article, event, record, stored_events, stored_groups, write


def flood(day, where="Lorca", **others):
    return article(f"{where}-{day}", f"2031-03-{day:02}"), event("Flood", None, where, **others)


def put(graph, *news, **options):
    return write(graph, *news, domain=DISASTERS, **options)


def listed(graph):
    return {one.id: replace(one, updated="") for one in list_events(graph, EventFilter(all=True)).events}


def test_a_corrected_toll_stands_until_two_later_sources_give_new_higher_figures(graph, kg):
    put(graph, flood(1, deaths=200), flood(2, deaths=2510))
    [id] = listed(graph)
    assert kg("correct", "set", id, "deaths=251", "--note", "A typo.", "--who", "desk").exit_code == 0

    def toll():
        found = listed(graph)[id]
        return found.values["deaths"][0].value, {slot: value.value for slot, value in found.disputed.items()}

    assert toll() == (251, {})
    put(graph, flood(3, deaths=200), flood(4, deaths=2510), flood(5, deaths=2510))
    assert toll() == (251, {"deaths": 2510})
    put(graph, flood(6, deaths=260))
    assert toll() == (251, {"deaths": 260})
    put(graph, flood(7, deaths=270))
    assert toll() == (270, {})
    steps = read_event(graph, id).history["deaths"]
    assert [step.value.value for step in steps] == [200, 2510, 251, 270]
    assert (steps[2].evidence.sentence, steps[2].evidence.article.source) == (
        "Set by desk: deaths 251. A typo.",
        "desk",
    )
    [row] = map(json.loads, kg("correct", "list", "--format", "jsonl").stdout.splitlines())
    assert (row["event"], row["what"], row["who"], row["note"]) == (id, "deaths=251", "desk", "A typo.")


def test_any_slot_can_be_set_or_emptied(graph):
    put(graph, flood(3, deaths=5, name="Power"), flood(4))
    [id] = listed(graph)
    api.set_values(id, {"Location": "Paris, Texas", "date": "2031-03-01", "deaths": None, "name": ""})
    found = listed(graph)[id]
    assert (found.title, found.countries, found.date) == (
        "Floods in Paris, United States",
        ["US"],
        "2031-03-01",
    )
    assert found.values.keys() == {"location", "date"}
    for values, message in [({"death": 1}, "no slot 'death'"), ({"deaths": "purple"}, "is no count")]:
        with pytest.raises(api.KgError, match=message):
            api.set_values(id, values)


@pytest.mark.parametrize("action", ["set", "merge", "split", "hide"])
def test_a_correction_survives_new_reports_models_and_rules_and_undoing_it_leaves_no_trace(graph, action):
    news = [flood(1, "Vigo"), flood(1, deaths=4), flood(2), flood(3, deaths=6)]
    keys = put(graph, news[0]) + put(graph, *news[1:])
    vigo, lorca = (stored_events(graph)[name, 0] for name in ("Vigo-1", "Lorca-1"))
    before = listed(graph)
    correct, holds = {
        "set": (
            lambda: api.set_values(lorca, {"deaths": 5}),
            lambda e: e[lorca].values["deaths"][0].value == 5,
        ),
        "merge": (lambda: api.merge(lorca, vigo), lambda e: list(e) == [vigo]),
        "split": (
            lambda: api.split(lorca, "Lorca-1"),
            lambda e: frozenset({("Lorca-1", 0)}) in stored_groups(graph),
        ),
        "hide": (lambda: api.hide(lorca), lambda e: [one.id for one in list_events(graph).events] == [vigo]),
    }[action]
    correction = correct()
    assert holds(listed(graph))
    assert [one.id for found in listed(graph).values() for one in found.corrections] == [correction]
    api.undo(correction)
    assert (listed(graph), api.corrections()) == (before, [])

    correct()
    models, found = {"disasters": "new"}, dict(zip(keys, news, strict=True))
    lease = Lease(graph, reopen(graph, keys, models), models, 60)
    jobs = lease.claim(["disasters"]).jobs
    lease.finish([Outcome.of(job, Extraction(None, "en", found[job.key][1:]), DISASTERS) for job in jobs])
    link(graph)
    assert holds(listed(graph))
    put(graph, flood(4), learned={"link": {"weights": {"bias": -1, "same site": 2}}})
    assert holds(listed(graph))


def test_a_record_can_be_split_from_news_that_is_not_about_it(graph, kg):
    put(graph, flood(4))
    store_records(
        graph,
        [
            record("f1", agency="GDACS", hazard="Flood"),
            record("f2", where="Lima", agency="GDACS", hazard="Flood"),
        ],
    )
    link(graph)
    by_record = {one.catalogue[0].id: id for id, one in listed(graph).items()}
    assert "GDACS has a record of each" in kg("correct", "merge", *by_record.values()).stderr
    assert "but not all" in kg("correct", "split", by_record["f2"], "f2").stderr
    assert kg("correct", "split", by_record["f1"], "f1").exit_code == 0
    assert sorted((one.articles, len(one.catalogue)) for one in listed(graph).values()) == [
        (0, 1),
        (0, 1),
        (1, 0),
    ]
    assert "No correction has the id" in kg("correct", "undo", "nothing").stderr
