"""Filters that once gave wrong events."""

import pytest

from extract.domains.schema import Domain
from extract.errors import InputError
from extract.templates import Template
from kg.events import EventFilter, list_events
from kg.events.listing import stream_events
from kg.graph import connect
from tests.events.reports import article, filler, place, quake, write
from tests.support.graphs import empty

TOWNS = {
    "Perugia": ("IT", 43.11, 12.39),
    "Tachileik": ("MM", 20.45, 99.88),
    "Colima": ("MX", 19.24, -103.72),
    "Limassol": ("CY", 34.68, 33.04),
    "Lima": ("PE", -12.04, -77.03),
    "Dover": ("GB", 51.13, 1.31),
}


@pytest.fixture(scope="module")
def stored(servers):
    japan = [place(name, ("JP", 38.3, 141)) for name in ("Sendai", "Natori", "Tagajo")]
    japan.append(place("Los Angeles", ("US", 34.05, -118.24)))
    with connect() as graph:
        empty(graph)
        write(
            graph,
            *((article(name), quake(where=place(name, where))) for name, where in TOWNS.items()),
            (article("Japan"), quake("2031-03", japan)),
        )
        ransom = Template("Ransom", True, 0.9, (), {"Price": (filler(None, "$420 million"),)})
        write(graph, (article("ransom", "2031-04-01"), ransom), domain=Domain.read("cyber"))
        yield graph


@pytest.mark.parametrize(
    ("text", "countries"),
    [
        ("Peru", ["PE"]),
        ("Pérou", ["PE"]),
        ("UK", ["GB"]),
        ("Chile", []),
        ("United States", []),
        ("Los Angeles", []),
        ("Japan", ["JP"]),
        ("sendai", ["JP"]),
        ("Lima", ["PE"]),
        ("Perug", ["IT"]),
        (".*", []),
    ],
)
def test_a_place_finds_only_the_events_there(stored, text, countries):
    assert [event.place.country for event in list_events(stored, EventFilter(place=text)).events] == countries


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("price>100", "price holds words"),
        ("price<1000", "price holds words"),
        ("magnitud!=7", "No event has a slot 'magnitud'.*magnitude"),
        ("date>100", "date holds dates"),
        ("deaths<2031-03", "deaths holds numbers"),
    ],
)
def test_a_condition_that_means_nothing_is_refused_everywhere(stored, kg, condition, words):
    with pytest.raises(InputError, match=words):
        list_events(stored, EventFilter(where=[condition]))
    assert kg("events", "--where", condition, "--format", "csv").exit_code != 0


def test_a_follower_never_compares_words_with_a_number(stored):
    assert list(stream_events(stored, EventFilter(where=["price<1000"]))) == []


def test_a_period_leaves_out_the_events_that_are_dated_less_exactly(stored):
    day = "2031-03-03"
    assert list_events(stored, EventFilter(since=day, until=day)).total == len(TOWNS) + 1
    assert list_events(stored, EventFilter(period=day)).total == len(TOWNS)
