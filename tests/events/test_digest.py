"""The options of `kg events` that make a daily digest."""

import json

import pytest
from markdown_it import MarkdownIt

from extract.errors import InputError
from kg.events import EventFilter
from kg.events.listing import resolve_id
from kg.events.nearness import find_centre
from tests.events.reports import article, quake, write

HEADLINE = "Quake [hits](https://evil.example) <b>Lorca</b> @all"


@pytest.fixture
def places(graph, kg):
    write(
        graph,
        (article(1, title=HEADLINE, url="https://news.example/a(1)"), quake(deaths=9)),
        (article(2), quake("2031-03-02", "Lima", 7.5, deaths=120)),
        (article(3), quake("2031-03-04", "Vigo", 4.0)),
        (article(4, "2031-01-04"), quake("2031-01-03", "Murcia", 3.0, deaths=1)),
        (article(5, "2030-01-04"), quake("2030-01-03", "Spain", 5.0)),
    )
    graph.write("MATCH (e:KGEvent) WHERE e.place IN ['Vigo', 'Murcia'] SET e.updated = e.updated - 90000000")

    def listed(*options):
        result = kg("events", *options, "--format", "jsonl")
        return (
            " ".join(json.loads(line)["place"]["name"] for line in result.stdout.splitlines())
            or result.stderr
        )

    return listed


def test_events_are_chosen_by_change_and_distance_and_sorted(places):
    assert places("--changed-since", "24h") == "Lorca Lima Spain"
    assert places("--changed-since", "2d") == places("--changed-since", "2020-01-01T06:00+02:00") == places()
    assert places("--sort", "Deaths") == "Lima Lorca Murcia Vigo Spain"
    assert places("--sort", "magnitude", "--limit", 2) == "Lima Lorca"
    assert set(places("--sort", "changed").split()[3:]) == {"Vigo", "Murcia"}
    assert places("--near", "Murcia") == "Lorca Murcia"
    assert places("--near", "Murcia", "--sort", "distance") == "Murcia Lorca"
    assert places("--near", "37.67,-1.7", "--within", 20) == "Lorca"
    assert places("--near", "Madrid", "--within", 400) == "Lorca Murcia"
    assert "No event has a slot 'dead'" in places("--sort", "dead")


def test_a_digest_links_its_sources_and_a_headline_stays_text(places, kg):
    options = "--changed-since 24h --near Lorca --within 50 --sort deaths --format markdown"
    page = MarkdownIt().render(kg("events", *options.split()).stdout)
    assert "<h1>Events near Lorca, Murcia, Spain that changed since " in page
    assert (page.count("<h2>"), page.count("<a ")) == (1, 1)
    assert "<strong>deaths:</strong> 9" in page
    assert '<a href="https://news.example/a%281%29">Quake [hits](https' in page
    assert "&lt;b&gt;Lorca&lt;/b&gt; ＠all</a>, wire, 2031-03-04" in page
    assert "No event matches." in kg("events", "--type", "Flood", "--format", "markdown").stdout


def test_the_start_of_an_id_is_enough_if_it_is_unique(places, graph, kg):
    [row] = graph.read("MATCH (e:KGEvent {place: 'Lima'}) RETURN e.id AS id")
    assert "Lima" in kg("events", row["id"][:6].upper()).stdout
    assert kg("correct", "set", row["id"][:6], "deaths=251").exit_code == 0
    graph.write("UNWIND ['x1', 'x2', 'y1'] AS id CREATE (:KGRedirect {id: id, to: $id})", id=row["id"])
    graph.write("CREATE (:KGRedirect {id: 'y2', to: 'another'})")
    assert (resolve_id(graph, "x"), resolve_id(graph, "z")) == ("x1", "z")
    assert "Several ids start with 'y', such as y1, y2" in kg("events", "y").stderr


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("paris", "Paris, Île-de-France, France"),
        ("Paris, Texas", "Paris, Texas, United States"),
        ("valencia, VE", "Valencia, Carabobo, Venezuela"),
        ("Japon", "Japan"),
        ("-12.04, -77.03", "-12.04, -77.03"),
    ],
)
def test_a_name_means_its_best_known_bearer_unless_a_region_follows(typed, meant):
    assert find_centre(typed).label == meant


@pytest.mark.parametrize(
    "filters",
    [
        {"near": "Lorca, Japan"},
        {"near": "120,30"},
        {"within": 5},
        {"near": "Lorca", "within": float("nan")},
        {"sort": "distance"},
        {"changed_since": "24"},
    ],
)
def test_a_filter_that_cannot_be_read_is_refused(filters):
    with pytest.raises(InputError):
        EventFilter(**filters)
