import pytest

from extract.values import Position
from kg.connections.aftershocks import Shock, main_shock
from kg.connections.names import name_in, spelling_of
from kg.connections.publishers import publisher_of


@pytest.mark.parametrize(
    "spellings",
    [
        [
            "Norvane Foods",
            "Norvane Foods Inc.",
            "NORVANE FOODS, INC",
            "the Norvane Foods company",
            "Norvane Foods’",
        ],
        ["Société Lumière S.A.", "la société Lumiere", "Lumière SA", "Lumie\u0300re"],
        ["Aceros Norte, S.A. de C.V.", "el grupo Aceros Norte"],
        ["Holt & Vane Co., Ltd.", "Holt and Vane (H&V)"],
        ["GlassMoth", 'the "GlassMoth" ransomware', "Glass Moth"],
        ["Ida Renner", "security researcher Ida Renner", "Dr. Ida Renner", "Norvane founder Ida Renner"],
    ],
)
def test_spellings_of_one_name_are_one_actor(spellings):
    assert len({spelling_of(name_in(words)) for words in spellings}) == 1


def test_different_names_stay_apart():
    names = [
        "Norvane Foods",
        "Norvane Bank",
        "Norvane",
        "Orbix 1.0",
        "Orbix 10",
        "C",
        "C++",
        "Software AG",
        "3M",
    ]
    names += ["WHO", "Bank of Lorca", "CVE-2031-1234", "CVE-2031-1235", "Газпром", "東京電力"]
    assert len({spelling_of(name_in(words)) for words in names}) == len(names)


@pytest.mark.parametrize(
    "words",
    [
        *("the company", "Hackers", "They", "The attackers", "Ransomware", "Les pirates", "Investigadores"),
        *("a Russian group", "Orbix users", "$300", "0.2 Bitcoin", "10.3", "used a flaw in Orbix", "", "()"),
    ],
)
def test_words_that_name_nobody_are_no_actor(words):
    assert name_in(words) is None


@pytest.mark.parametrize(
    ("url", "source", "publisher"),
    [
        ("https://WWW.Daily.example:8443/a?b", "archive", "daily.example"),
        ("m.daily.example/a", None, "daily.example"),
        ("https://m.example/a", None, "m.example"),
        (None, "https://feeds.daily.example/rss", "daily.example"),
        (None, "The  Daily", "The Daily"),
        (None, None, None),
    ],
)
def test_a_publisher_is_a_site_or_else_a_source(url, source, publisher):
    assert publisher_of(url, source) == publisher


MAIN = Shock("main", "a", "2031-03-03", "12:00", 7.0, Position(37.7, -1.7), 0, False)
NEXT = MAIN._replace(id="next", group="b", day="2031-03-20", magnitude=5.5)


@pytest.mark.parametrize(
    ("changes", "together", "follows"),
    [
        ({}, False, True),
        ({"magnitude": 7.2}, True, False),
        ({"day": "2031-03-02"}, True, False),
        ({"day": "2032-01-01"}, True, False),
        ({"position": Position(42.2, -8.7)}, True, False),
        ({"radius_km": 500}, False, False),
        ({"radius_km": 500}, True, True),
        ({"day": MAIN.day, "time": "11:00"}, False, False),
        ({"day": MAIN.day, "time": "13:00"}, False, True),
        ({"day": "", "position": None, "magnitude": None}, True, False),
        ({"day": "", "position": None, "magnitude": None, "is_called": True}, True, True),
    ],
)
def test_an_aftershock_is_smaller_later_and_nearby_or_is_called_one(changes, together, follows):
    assert main_shock(NEXT._replace(**changes), [(MAIN, together)]) == (MAIN if follows else None)
