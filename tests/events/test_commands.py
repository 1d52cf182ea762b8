"""`kg events`, from real articles and from made-up reports."""

import csv
import io
import json

import pytest

from extract.domains.schema import Domain
from extract.templates import Template
from kg.events import EventFilter, list_events
from tests.events.reports import article, filler, quake, write

# Model-written reports of invented quakes.
NEWS = {
    "en": "A magnitude 6.1 earthquake struck the town of Lorca in Spain on Monday, killing nine people.",
    "fr": "Séisme meurtrier en Espagne\n\nUn séisme de magnitude 6,2 a secoué lundi la ville de Lorca. "
    "La secousse a fait au moins 12 morts, selon les autorités.",
    "es": "Un sismo de magnitud 6.1 sacudió el lunes la ciudad de Lorca, en España.",
}


def printed(kg, *arguments):
    return list(map(json.loads, kg("events", *arguments, "--format", "jsonl").stdout.splitlines()))


def test_reports_in_three_languages_give_one_event_with_its_sentences(graph, kg):
    lines = (json.dumps({"id": lang, "published": "2031-03-04", "text": text}) for lang, text in NEWS.items())
    kg("ingest", "-", input="\n".join(lines))
    [event] = printed(kg, "--where", "magnitude>=6", "--place", "Espagne")
    assert (event["date"], event["place"]["name"]) == ("2031-03-03", "Lorca")
    assert (event["values"]["deaths"][0]["label"], event["rivals"]["magnitude"][0]["value"]) == (
        "at least 12",
        6.2,
    )
    assert {report["id"] for report in event["reports"]} == NEWS.keys()
    assert "magnitude: 6.1" in kg("events").stdout
    assert "La secousse a fait au moins 12 morts, selon les autorités." in kg("events", event["id"]).stdout
    assert {record["id"] for record in printed(kg, "--templates")} == NEWS.keys()


@pytest.fixture
def stored(graph):
    breach = Template("Databreach", False, 0.6, (), {"Victim": (filler(None, "=Acme Corp"),)})
    write(graph, (article("c", "2031-04-01"), breach), domain=Domain.read("cyber"))
    write(
        graph,
        (article(1, url="https://news.example/1"), quake(deaths=filler(9, qualifier="at least"))),
        (
            article(2),
            quake(where="Lima", magnitude=7.5, deaths=filler(None, "hundreds", qualifier="vague", order=100)),
        ),
        (article(3), quake("2031-02-10", "Vigo", 4.0), quake("2011", "Murcia", 5.1, main=False)),
    )
    return graph


def test_filters_take_any_slot_of_any_domain(stored):
    def found(**filters):
        events = list_events(stored, EventFilter(**filters)).events
        return " ".join(sorted(event.place.name if event.place else "Acme" for event in events))

    assert found(where=["magnitude >= 6"]) == "Lima Lorca"
    assert found(where=["magnitude>5", "Magnitude<7"]) == "Lorca"
    assert found(where=["deaths>50"]) == "Lima"
    assert found(where=["date<=2031-02"], all=True) == "Murcia Vigo"
    assert found(where=["date=2031"]) == "Lima Lorca Vigo"
    assert found(where=["date>2031-02"]) == "Lima Lorca"
    assert found(where=["location=LORCA"]) == "Lorca"
    assert found(where=["country!=es"]) == "Acme Lima"
    assert found(where=["victim~acme"]) == "Acme"
    assert found(where=["victim~') OR true //"]) == ""
    assert found(type="databreach") == found(since="2031-03-04") == "Acme"
    assert found(since="2011-06", until="2031-02", all=True) == "Murcia Vigo"
    assert found(place="PE") == found(place="lim") == found(place="Peru") == "Lima"
    assert found(main=True, min_confidence=0.7, all=True) == "Lima Lorca Vigo"
    page = list_events(stored, EventFilter(all=True), limit=2, offset=3)
    assert ([event.day for event in page.events], page.total) == (["2031-02-10", "2011"], 5)


def test_recalled_events_are_listed_only_with_all(stored, kg):
    assert "Murcia" not in kg("events").stdout
    assert "Murcia, Spain (recalled)" in kg("events", "--all").stdout
    assert [event["current"] for event in printed(kg, "--all", "--until", "2020")] == [False]


def test_csv_is_flat_and_geojson_has_longitude_first(stored, kg):
    rows = {row["place"]: row for row in csv.DictReader(io.StringIO(kg("events", "--format", "csv").stdout))}
    assert [rows["Lorca"][name] for name in ("deaths", "qualifiers", "longitude", "url")] == [
        "9",
        "deaths: at least 9",
        "-1.7",
        "https://news.example/1",
    ]
    assert (rows["Lima"]["deaths"], rows[""]["Victim"]) == ("", "'=Acme Corp")
    features = json.loads(kg("events", "--format", "geojson").stdout)["features"]
    by_place = {feature["properties"]["place"]: feature for feature in features}
    assert by_place["Lima"]["geometry"] == {"type": "Point", "coordinates": [-77.03, -12.04]}
    assert (by_place["Lima"]["properties"]["magnitude"], by_place[None]["geometry"]) == (7.5, None)
    assert json.loads(kg("events", "--type", "Flood", "--format", "geojson").stdout)["features"] == []

    for arguments, message in [
        (["--where", "magnitud>6"], "No event has a slot 'magnitud'"),
        (["--where", "magnitud>6", "--format", "csv"], "No event has a slot 'magnitud'"),
        (["--where", "magnitude"], "is no condition"),
        (["--where", "magnitude=>6"], "is no condition"),
        (["--where", "magnitude>6,5"], "needs a number"),
        (["--where", "magnitude=6 and deaths>1"], "once for each"),
        (["--since", "2031-13"], "is no date"),
        (["nothing"], "No event has the id"),
        (["--follow", "--webhook", "ftp://secret"], "must be an address"),
    ]:
        result = kg("events", *arguments)
        assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
        assert message in result.stderr
