"""Catalogues' records as sources of events."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from extract.readers.catalogues import Skipped
from kg import api
from kg.alerts.following import Follower
from kg.events import EventFilter, link, list_events, read_event
from kg.events.exports import as_row, overview
from kg.fusion.fusing import fuse, summarise
from kg.linking.grouping import group_reports
from kg.reports.catalogues import report_of
from kg.reports.rules import DomainRules, rules_of
from kg.reports.stored_records import store_records
from tests.events.reports import DISASTERS, article, as_reports, event, quake, record, write

SAMPLES = Path(__file__).parents[1] / "news" / "catalogues"
RULES = rules_of([DomainRules.of(DISASTERS)])


def grouped(records, *news):
    """The ids of each event's records, with "news" for each article."""
    reports = [report_of(one, f"{one.id:x<32}", datetime.now(UTC)) for one in records]
    groups = group_reports(reports + as_reports(news, DISASTERS), RULES).values()
    return sorted(sorted(r.official.id if r.official else "news" for r in reports) for reports in groups)


def test_two_agencies_records_of_one_quake_are_one_event_and_two_of_one_agency_never_are():
    records = [
        record("u1", magnitude=6.0),
        record("u2", "2031-03-03T17:47:20Z", magnitude=5.9),
        record("e1", "2031-03-03T17:47:02Z", "Murcia", agency="EMSC", magnitude=6.1),
        record("e2", "2031-03-03T17:47:02Z", "Lima", agency="EMSC", magnitude=6.0),
        record("g1", "2031-03-03T17:55:00Z", agency="GDACS", magnitude=6.0),
    ]
    assert grouped(records) == [["e1", "u1"], ["e2"], ["g1"], ["u2"]]


@pytest.mark.parametrize(
    ("news", "expected"),
    [
        (quake("2031-03-03", "Lima", 7.0), "main"),
        (quake("2031-03-03", "Peru", None), "main"),
        (quake(None, "Lima", None), "main"),
        (quake("2031-03-03", "Lima", 5.5), "aftershock"),
        (quake("2031-03-03", "Lima", 3.0), None),
        (quake("2031-03-03", "Lorca", 7.0), None),
        (quake("2031-02-20", "Lima", 7.0), None),
    ],
)
def test_news_joins_the_right_record_though_the_local_day_is_not_the_utc_day(news, expected):
    records = [
        record("main", "2031-03-04T02:10:00Z", "Lima", magnitude=7.1),
        record("aftershock", "2031-03-04T03:00:00Z", "Lima", magnitude=5.6),
    ]
    [found] = [group for group in grouped(records, (article(1), news)) if "news" in group]
    assert found == sorted(filter(None, ["news", expected]))


def test_a_storm_joins_its_record_by_name_and_a_fire_by_place():
    records = [
        record("ian", where="Havana", agency="GDACS", hazard="Storm", name="IAN"),
        record("near", agency="EONET", hazard="Wildfire"),
        record("far", where="Vigo", agency="EONET", hazard="Wildfire"),
    ]
    news = (article(1), event("Storm", name="Hurricane Ian")), (article(2), event("Wildfire", None, "Lorca"))
    assert grouped(records, *news) == [["far"], ["ian", "news"], ["near", "news"]]


def store(graph, *records):
    fates = store_records(graph, records)
    link(graph)
    return dict(fates)


def test_a_place_that_both_the_news_and_a_record_name_is_printed_once():
    reports = [report_of(record("us1", magnitude=6.1), "x" * 32, datetime.now(UTC))]
    reports += as_reports([(article(1), quake(where=["Lorca", "Spain"]))], DISASTERS)
    found, _ = fuse("id", summarise(reports, RULES), RULES)
    assert [value.label for value in found.values["location"]].count("Lorca") == 2
    assert as_row(found, [])["location"] == "Spain; Lorca"
    assert "location: Spain; Lorca," in overview(found)["values"]


@pytest.mark.parametrize("news_first", [True, False])
def test_the_catalogue_gives_the_measurements_and_the_news_the_impact(graph, news_first):
    steps = [
        lambda: write(
            graph, (article(1), quake(magnitude=6.3, deaths=9)), (article(2), quake(magnitude=6.3))
        ),
        lambda: store(
            graph, record("us1", magnitude=6.1, depth_km=8, alert="orange", url="https://usgs.example/1")
        ),
    ]
    steps.pop(0 if news_first else 1)()
    [first] = list_events(graph).events
    steps.pop()()
    [found] = list_events(graph).events
    values = {
        slot: some[0].value for slot, some in found.values.items() if slot not in ("location", "coordinates")
    }
    assert values == {
        "date": "2031-03-03",
        "time": "17:47",
        "magnitude": 6.1,
        "depth": 8,
        "deaths": 9,
        "alert": "orange",
    }
    assert (found.id, found.articles, found.place.precision) == (first.id, 2, "coordinates")
    assert [(one.name, one.id, one.url) for one in found.catalogue] == [
        ("USGS", "us1", "https://usgs.example/1")
    ]
    [evidence] = read_event(graph, found.id).slots["magnitude"][0].evidence
    assert (evidence.text, evidence.article.authority) == ("6.1", "catalogue")


def test_a_record_replaces_its_earlier_self_and_a_deleted_one_is_withdrawn(graph):
    def version(hour, id="us1", **fields):
        return record(id, updated=f"2031-03-03T{hour}:00:00Z", **fields)

    assert store(graph, version(18, magnitude=5.9), record("blast", where="Vigo", magnitude=2.0)) == {
        "new": 2
    }
    [before] = list_events(graph, EventFilter(place="Lorca")).events
    assert store(graph, version(20, "us2", other_ids=["us1"], magnitude=6.2)) == {"updated": 1}
    assert store(graph, version(19, magnitude=6.0)) == {"older than the stored one": 1}
    assert store(graph, Skipped("USGS", "blast", "quarry blast")) == {"withdrawn": 1}
    [after] = list_events(graph).events
    assert (after.id, after.values["magnitude"][0].value, after.catalogue[0].id) == (before.id, 6.2, "us2")
    assert store(graph, version(21, deleted=True), version(20, magnitude=6.2)) == {
        "withdrawn": 1,
        "older than the stored one": 1,
    }
    assert list_events(graph, EventFilter(all=True)).events == []


def test_only_a_recent_record_of_some_size_raises_an_alert_and_filters_tell_the_sources_apart(graph):
    now = datetime.now(UTC).replace(microsecond=0)

    def told(**options):
        alerts = []
        Follower(graph, EventFilter(), **options).poll(alerts.append)
        return sorted(alert.event.place.name for alert in alerts)

    old = record("old", now - timedelta(days=400), "Lima", magnitude=8.0)
    store(graph, old, record("small", now, "Vigo", magnitude=3.9), record("large", now, magnitude=6.4))
    assert (told(), told(minor=True)) == (["Lorca"], ["Vigo"])
    today = str(now.date())
    write(
        graph, (article(1, today), quake(today, "Havana")), (article(2, today), quake(today, magnitude=6.4))
    )
    assert told() == ["Havana"]
    only = {kind: list_events(graph, EventFilter(only=kind)).events for kind in ("news", "catalogue")}
    assert {kind: sorted(one.place.name for one in some) for kind, some in only.items()} == {
        "news": ["Havana"],
        "catalogue": ["Lima", "Vigo"],
    }


def test_a_title_above_the_header_does_not_hide_a_catalogue(tmp_path):
    (file := tmp_path / "saved.csv").write_bytes(b"Quakes of March\n\n" + (SAMPLES / "usgs.csv").read_bytes())
    assert list(api.read(file)) == list(api.read(SAMPLES / "usgs.csv"))


def test_ingest_reads_every_catalogue_as_records_and_extract_says_what_it_is(graph, kg):
    result = kg("ingest", SAMPLES)
    assert (result.exit_code, "catalogue record(s)" in result.stderr) == (0, True), result.stderr
    events = list(map(json.loads, kg("events", "--format", "jsonl").stdout.splitlines()))
    assert {entry["name"] for one in events for entry in one["catalogue"]} == {
        "USGS",
        "EMSC",
        "GDACS",
        "EONET",
    }
    assert graph.read("MATCH (a:Article) RETURN a") == []
    piped = kg("ingest", "-", input=(SAMPLES / "usgs.atom").read_bytes())
    assert " new" not in piped.stderr and "catalogue record(s)" in piped.stderr
    assert api.ingest(api.read(SAMPLES / "usgs.csv")).done == []
    assert "`kg ingest` stores them" in kg("extract", SAMPLES / "usgs.atom").stderr
