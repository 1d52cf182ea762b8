"""Every way to the events of a filter gives those that a plain reading of the filter gives, in its order."""

import operator
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extract.errors import InputError
from extract.text.folding import plain
from extract.values.globe import Position
from kg.dashboard.overview import read_page
from kg.dashboard.spots import AllSpots, spots_of
from kg.events import EventFilter, finding, list_events
from kg.events.corrections import hide_event, merge_events
from kg.events.finding import Matches
from kg.events.listing import events_among, slots_in_use
from kg.graph import connect
from kg.migrations import current_format
from kg.store.format import read_format, record_progress
from tests.events.reports import DISASTERS, article, event, place, quake, write
from tests.support.graphs import empty

NAMES = ["Ian", "Diana", 'O"Neil \\', "a*b?c", "x TO y]", "Zoë 🌀", "2031", "\\u0041"]
NUMBERS = [-3.5, 0, 0.25, 1, 7, 7.5, 120, 1e9]
DAYS = ["2030", "2030-12", "2030-12-31", "2031", "2031-01-05", "2031-02", "2031-02-20", "2031-03-01"]
POSITIONS = [(-18.1, 179.9), (-18.0, -179.8), (89.5, 10), (89.6, -170), (0, 0), (37.7, -1.7), (38, -1.1)]
OPERATORS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}


def sometimes(strategy):
    return st.one_of(st.none(), st.none(), st.none(), strategy)


CONDITIONS = st.one_of(
    st.tuples(st.just("wind"), st.sampled_from([*OPERATORS, "!="]), st.sampled_from(NUMBERS)),
    st.tuples(st.just("date"), st.sampled_from(list(OPERATORS)), st.sampled_from(DAYS)),
    st.tuples(st.just("name"), st.sampled_from(["=", "!=", "~"]), st.sampled_from([*NAMES, "an", "*", "w"])),
)
FILTERS = st.fixed_dictionaries(
    {
        **dict.fromkeys(("since", "until", "period"), sometimes(st.sampled_from(DAYS))),
        "type": sometimes(st.sampled_from(["storm", "Wildfire", "None"])),
        "near": sometimes(st.sampled_from(POSITIONS)),
        "area": sometimes(st.just("-18.05,-180,38,0")),
        "changed_since": sometimes(st.sampled_from(["1h", "2999-01-01"])),
        "sort": st.sampled_from([None, "wind", "changed", "deaths"]),
        "all": st.booleans(),
        "where": st.lists(CONDITIONS, max_size=1),
    }
)


def _news(number, draw):
    where = place(f"Town{number}", ("ES", *draw.choice(POSITIONS)))
    values = {"name": draw.choice([*NAMES, None]), "wind": draw.choice([*NUMBERS, None])}
    kind, recency = draw.choice(["Storm", "Wildfire"]), draw.choice(["now", "now", "now", "past"])
    template = event(kind, draw.choice([*DAYS, None]), where, recency=recency, **values)
    return article(number, draw.choice([None, *(f"2031-{month:02}-04" for month in range(3, 13))])), template


def _holds(found, slot, sign, given):
    if sign == "!=":
        return not _holds(found, slot, "=", given)
    values = found.values.get(slot, [])
    if slot == "name":
        texts = [plain(value.label) for value in values]
        return any(plain(given) in text if sign == "~" else plain(given) == text for text in texts)
    if slot == "date":
        return any(OPERATORS[sign](value.value[: len(given)], given) for value in values)
    return any(OPERATORS[sign](value.value, given) for value in values)


def _passes(found, asked):
    day, position = found.day or "", Position(found.place.latitude, found.place.longitude)
    tests = {
        "since": lambda since: day and day >= since[: len(day)],
        "until": lambda until: day and day[: len(until)] <= until,
        "period": day.startswith,
        "type": lambda name: found.type.lower() == name.lower(),
        "near": lambda centre: position.distance(Position(*centre)) <= 150,
        "area": lambda _: -18.05 <= position.latitude <= 38 and position.longitude <= 0,
        "changed_since": lambda when: when == "1h",
        "where": lambda conditions: _holds(found, *conditions[0]),
    }
    is_listed = found.current and not found.doubtful
    return (asked["all"] or is_listed) and all(
        test(asked[name]) for name, test in tests.items() if asked[name]
    )


def _in_order(events, sort, stamps):
    def figure(found):
        numbers = [stamps[found.id]] if sort == "changed" else [v.value for v in found.values.get(sort, [])]
        return bool(numbers), numbers, found.day or "", found.sources

    return [found.id for found in sorted(sorted(events, key=lambda one: one.id), key=figure, reverse=True)]


def test_the_index_the_walks_and_a_follower_agree_with_a_plain_reading(graph, monkeypatch):
    monkeypatch.setattr(finding, "FEW", 2)  # so that this small graph takes the ways of a large one
    draw = random.Random(0)
    for first in (0, 60):
        write(graph, *(_news(number, draw) for number in range(first, first + 60)), domain=DISASTERS)
    events = list_events(graph, EventFilter(all=True), limit=500).events
    stamps = {
        row["id"]: row["at"] for row in graph.read("MATCH (e:KGEvent) RETURN e.id AS id, e.updated AS at")
    }
    assert len(events) == len(stamps) > 50
    every = AllSpots(graph).now()

    @settings(max_examples=120)
    @given(FILTERS, st.integers(1, 2), st.integers(0, 1))
    def check(asked, limit, offset):
        written = {"where": [f"{slot}{sign}'{value}'" for slot, sign, value in asked["where"]]}
        if asked["near"]:
            written |= {"near": "{},{}".format(*asked["near"]), "within": 150}
        matches = Matches.of(graph, EventFilter(**asked | written))
        expected = _in_order([one for one in events if _passes(one, asked)], asked["sort"], stamps)
        assert (matches.ids(), matches.count()) == (expected, len(expected))
        assert matches.ids(limit, offset) == expected[offset : offset + limit]
        spots = spots_of(matches, every)
        assert len(spots) == len(expected)
        for late in {2, len(expected) // 2, max(0, len(expected) - 1), len(expected)}:
            assert [one.id for one in read_page(matches, spots, 2, late)] == expected[late : late + 2]
        assert {one.id for one, _ in events_among(matches, list(stamps))} == set(expected)

    check()


def test_the_slots_of_a_rare_kind_of_event_are_found_among_many_others(graph, monkeypatch):
    monkeypatch.setattr("kg.events.listing.FEW", 3)
    write(graph, *((article(n, f"20{n}1-03-04"), quake(f"20{n}1-03-03")) for n in range(8)), domain=DISASTERS)
    write(graph, (article("storm"), event("Storm", "2031-03-03", "Lima", recency="now")), domain=DISASTERS)
    assert {"magnitude", "wind", "recency"} <= set(slots_in_use(graph))
    assert "wind" not in slots_in_use(graph, "earthquake")


def test_the_dashboards_copy_follows_new_changed_and_deleted_events(graph):
    every = AllSpots(graph)

    def drawn():
        return sorted(spots_of(Matches.of(graph, EventFilter()), every.now()).rows["latitude"].round())

    assert drawn() == []
    write(graph, *((article(town), quake(where=town)) for town in ("Lorca", "Vigo", "Lima")))
    assert drawn() == [-12, 38, 42]
    ids = {one.place.name: one.id for one in list_events(graph).events}
    hide_event(graph, ids["Lima"], who="me", note=None)
    assert drawn() == [38, 42]
    merge_events(graph, ids["Lorca"], ids["Vigo"], who="me", note=None)
    assert (len(drawn()), len(every.now())) == (1, 2)
    empty(graph)
    write(graph, (article("other"), quake(where="Havana")))
    assert drawn() == [23]


def test_a_filter_past_the_limits_is_refused():
    for filters in {"where": ["deaths>1"] * 101}, {"place": "a" * 201}:
        with pytest.raises(InputError, match=re.escape("up to 100 conditions, of up to 200 characters")):
            EventFilter(**filters)


def test_an_event_of_format_2_gets_the_facets_that_a_new_one_has(graph, monkeypatch):
    monkeypatch.setattr("kg.graph._back_up_before_migration", lambda *_: None)
    write(graph, (article(1), quake(where=place("La Hoya", ("ES", 37.7, -1.6)), deaths=9)))
    [new] = graph.read("MATCH (e:KGEvent) RETURN e")
    old = {
        "facets": None,
        "places": ["la hoya"],
        "terms": [
            *("date=2031-03-03", "location=la hoya", "location=es", "type=earthquake", "domain=earthquake"),
            *("first_date=2031-03-03", "last_date=2031-03-03", "country=es"),
        ],
        "numbered": ["magnitude", "deaths", "confidence", "articles", "sources"],
        "numbers": [6.0, 9.0, new["e"]["confidence"], 1.0, 1.0],
    }
    graph.write("MATCH (e:KGEvent) SET e += $old", old=old)
    record_progress(graph, 2, None)
    with connect() as migrated:
        assert migrated.read("MATCH (e:KGEvent) RETURN e") == [new]
        assert read_format(migrated).version == current_format()
        assert list_events(migrated, EventFilter(place="hoya", where="deaths>8")).total == 1
