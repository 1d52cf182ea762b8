import json
import math
from dataclasses import dataclass
from datetime import date

import pytest

from extract.templates import Filler, Quote, Template
from extract.values import KINDS, Context, Position
from extract.values.measures import Measure
from tests.values.marked import read

EXAMPLES = [
    ("date", "It struck [on Tuesday].", "2014-07-15"),
    ("date", "It struck [last night].", "overnight 2014-07-15"),
    ("date", "It struck [years  ago].", "years ago"),
    ("time", "At about [6:40 p.m.] GMT.", "about 18:40 UTC"),
    ("place", "It lay 73 km north of [Lima].", "Lima"),
    ("count", "At least [twelve] died.", "at least 12"),
    ("count", "[Hundreds] died.", "Hundreds"),
    ("number", "Of magnitude [5 to 6].", "5 to 6"),
    ("length", "It was [6.2 miles] deep.", "9.98 km"),
    ("coordinates", "At [38.3 N, 142.4 E].", "38.3, 142.4"),
    ("text", "Storm [Daniel] struck.", "Daniel"),
]


def value_of(kind, example):
    return read(kind, example, published="2014-07-16", day="2014-07-15")


@pytest.mark.parametrize(("kind", "example", "label"), EXAMPLES)
def test_value_prints_and_comes_back_from_json_unchanged(kind, example, label):
    value = value_of(kind, example)
    stored = KINDS[kind].from_json(json.loads(json.dumps(value.as_json())))
    assert (stored, stored.label, stored.key) == (value, label, value.key)


@pytest.mark.parametrize(("kind", "example", "label"), EXAMPLES)
def test_stored_template_gives_typed_values(kind, example, label):
    value, quote = value_of(kind, example), Quote("words", 0, 5, 0.9, type="THING")
    template = Template("Event", True, 0.9, (quote,), {"slot": (Filler.of(quote, value, (quote,)),)})
    stored = Template.from_json(json.loads(json.dumps(template.as_json())), {"slot": kind})
    assert stored == template
    assert stored.slots["slot"][0].typed == value


@pytest.mark.parametrize(
    ("kind", "one", "other", "distance"),
    [
        ("date", "[3 July 2014]", "[June 2014]", 3),
        ("date", "[3 July 2014]", "[2014]", 0),
        ("time", "[23:50]", "[00:10]", 20),
        ("time", "[12:00] GMT", "[21:00] JST", 0),
        ("count", "[twelve]", "[15]", 3),
        ("count", "[hundreds]", "[15]", None),
        ("place", "[Lyon]", "[France]", 0),
        ("text", "[the Red Cross]", "[RED CROSS]", 0),
        ("text", "[Ian]", "[Ida]", math.inf),
        ("text", "[Ian]", "[the storm]", None),
    ],
)
def test_distance_is_in_the_unit_of_a_same_rule(kind, one, other, distance):
    assert value_of(kind, one).distance(value_of(kind, other)) == distance


def test_less_exact_date_agrees_with_a_day_in_it():
    day, month = value_of("date", "[3 July 2014]"), value_of("date", "[July 2014]")
    assert month.agrees_with(day)
    assert not day.agrees_with(month)
    assert day.size(date(2014, 7, 16)) == 13


def test_quarter_of_the_equator_is_ten_thousand_kilometres():
    assert Position(0, 170).distance(Position(0, -100)) == pytest.approx(10_007.5, abs=0.1)


def test_new_measure_needs_only_its_class():
    @dataclass(frozen=True, kw_only=True)
    class Mass(Measure):
        kind = "mass"
        unit = "kg"
        symbols = (("kg", 1), ("t|tonne|tonnes", 1000))

    text = "Plus de 2,5 tonnes de cendres."
    [span] = Mass.find_spans(text, "fr")
    assert Mass.read(*span, Context(text, "fr")).label == "more than 2,500 kg"
