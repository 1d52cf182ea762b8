"""How the reports of one event become its values. No server is needed."""

from dataclasses import replace

import pytest

from extract.templates import Quote
from kg.reports.wording import cues_of, scope_of, struck_lately
from tests.events.reports import DISASTERS, article, as_reports, event, filler, fused, place, quake


def daily(*templates, texts=None):
    return [
        (article(day, f"2031-03-{day:02}", (texts or {}).get(day)), template)
        for day, template in enumerate(templates, start=1)
    ]


def toll(*figures, texts=None):
    values = fused(*daily(*(event("Flood", None, "Lorca", deaths=n) for n in figures), texts=texts)).values
    return values["deaths"][0].label if "deaths" in values else None


@pytest.mark.parametrize(
    ("figures", "expected"),
    [
        ([5, 18, 31], "31"),
        ([200, 12], "200"),
        ([200, 12, 2], "200"),
        ([200, filler(1000, status="feared"), filler(500, status="denied")], "200"),
        ([filler(12, status="partial")], None),
        ([162, filler(103, status="revised"), 162], "103"),
        ([162, filler(103, status="revised"), 110], "110"),
        ([162, filler(103, status="revised"), filler(160, qualifier="more than")], "103"),
        ([162, filler(103, status="revised"), 110, filler(103, status="revised")], "110"),
        ([162, 103, 103], "103"),
        ([162, 103, 162, 103], "162"),
        ([47, 240, 47, 47], "240"),
        ([47, 240, 40, 40], "240"),
        ([20, 36000, 22, 24], "24"),
        ([200, 200, 12, 12], "200"),
        ([0, 3], "3"),
        ([3, 0, 0], "3"),
        ([filler(None, "dozens", qualifier="vague", order=24), 31], "31"),
        ([31, filler(None, "dozens", qualifier="vague", order=24)], "31"),
        ([filler(9, qualifier="at least"), 9], "9"),
        ([9, filler(9, qualifier="at least"), filler(9, qualifier="at least")], "at least 9"),
    ],
)
def test_a_toll_falls_only_if_it_is_revised_or_later_sources_agree(figures, expected):
    assert toll(*figures) == expected


def test_copies_and_counts_of_one_group_do_not_outvote_a_toll():
    copy = "Some people died in the floods, the mayor said."
    assert toll(162, 103, 103, texts={2: copy, 3: f"Floods\n\n{copy}"}) == "162"
    assert toll(200, 60, 60, texts={2: "Many pupils died.", 3: "Some pupils were killed."}) == "200"


def test_a_latest_slot_takes_the_last_figure_even_if_it_is_lower():
    storm = fused(*daily(*(event("Storm", name="Ian", wind=speed) for speed in (120, 240, 90))))
    assert (storm.values["wind"][0].value, storm.title) == (90, "Storm Ian")


def test_a_vague_recall_is_a_rival_to_the_toll_and_an_exact_one_updates_it():
    def after(date):
        recall = article("later", "2032-03-01"), quake(date, deaths=500, recency="past")
        return fused((article(1), quake(deaths=9)), recall).values["deaths"][0].value

    assert (after(None), after("2031"), after("2031-03-03")) == (9, 9, 500)


def test_an_event_has_its_span_its_countries_and_a_headline():
    places = [
        ["Tui", "Spain"],
        "Spain",
        "Spain",
        ["Valença"],
        ["Valença", "Spain"],
        "Spain",
        ["Spain", "Lima"],
    ]
    flood = fused(
        *daily(*(event("Flood", "2031-02-27" if n == 0 else None, where) for n, where in enumerate(places)))
    )
    assert (flood.first_date, flood.last_date, flood.countries) == ("2031-02-27", "2031-03-07", ["ES", "PT"])
    assert flood.title == "Floods in Spain and Portugal"


def test_a_named_storm_gives_its_type_to_its_floods_but_a_stray_name_is_no_title():
    floods = [event("Flood", None, "Lorca")] * 5
    named = fused(*daily(*floods, *[event("Storm", name="Storm Daniel")] * 2))
    assert (named.type, named.title) == ("Storm", "Storm Daniel")
    storms = [replace(flood, type="Storm") for flood in floods] * 2
    assert fused(*daily(*storms, event("Storm", name="Power"))).title == "Storm in Lorca, Spain"


def test_the_main_place_is_no_reference_city_and_no_stray_mention():
    capital = place("Madrid", ("ES", 40.4, -3.7), offset={"km": 350, "direction": None})
    assert (
        fused(*daily(quake(where=[capital, "Lorca"]), quake(where=[capital, "Spain"]))).place.name == "Lorca"
    )
    assert fused(*daily(*[quake(where="Spain")] * 9, quake(where="Vigo"))).place.name == "Spain"
    assert fused(*daily(quake(where="Vigo"), *[quake(where=["Lorca", "Murcia"])] * 2)).place.name == "Lorca"


def test_a_lone_placeless_unsure_report_is_doubtful():
    lone = event("Flood", confidence=0.4)
    others = [[lone] * 2, [event("Flood", None, "Spain", confidence=0.4)], [event("Flood")]]
    assert [fused(*daily(*some)).doubtful for some in ([lone], *others)] == [True, False, False, False]


def test_an_unsure_leap_in_a_much_reported_toll_needs_a_second_source():
    leap, step = (replace(filler(number), confidence=0.6) for number in (170, 6))
    assert [toll(2, 3, *later) for later in ([leap], [leap, leap], [step])] == ["3", "170", "6"]


def marked(sentence):
    before, words, after = sentence.split("*")
    return before + words + after, len(before), len(before + words)


@pytest.mark.parametrize(
    ("lang", "sentence", "cues"),
    [
        ("en", "Another magnitude 6.3 *earthquake* struck the city.", ("another", "onset")),
        ("en", "New Zealand *quake* toll rises", ("follow_up",)),
        ("fr", "Un nouveau *séisme* a été signalé.", ("another",)),
        ("fr", "Un puissant *séisme* frappe la côte", ("onset",)),
        ("fr", "Trois jours après, le *séisme* qui a frappé la côte hante la ville.", ("follow_up",)),
        ("es", "Otro fuerte *sismo* sacude la costa", ("another", "onset")),
        ("de", "Ein zweites *Beben*.", ()),
    ],
)
def test_cues_are_read_in_each_language(lang, sentence, cues):
    assert cues_of(*marked(sentence), lang) == cues


@pytest.mark.parametrize(
    ("lang", "sentence", "scope"),
    [
        ("en", "The death toll stands at *40*.", "all"),
        ("en", "*Two* Australians were killed.", "group"),
        ("en", "*Nine* people died when a hotel fell.", "group"),
        ("en", "It killed *nine* people.", None),
        ("fr", "*Deux* touristes ont péri.", "group"),
        ("es", "El balance es de *40* muertos.", "all"),
    ],
)
def test_a_count_is_everyones_or_a_groups(lang, sentence, scope):
    assert scope_of(*marked(sentence), lang) == scope


@pytest.mark.parametrize(
    ("lang", "sentence", "expected"),
    [
        ("en", "They still dig, three days after an *earthquake*.", True),
        ("en", "100 days after the *earthquake*, little is rebuilt.", False),
        ("en", "A year after the *earthquake*, little is rebuilt.", False),
        ("fr", "Une semaine après les *inondations*, on nettoie.", True),
        ("es", "Dos días después del *sismo*, siguen buscando.", True),
    ],
)
def test_days_after_an_event_is_news_of_it(lang, sentence, expected):
    assert struck_lately(*marked(sentence), lang) is expected


def test_the_evidence_for_an_attribute_is_where_the_event_is_first_named():
    text = "A quake struck Lorca today. The quake was shallow."
    triggers = (Quote("quake", 32, 37, 0.9), Quote("quake", 2, 7, 0.8))
    news = article(1, text=text), replace(quake(recency="now"), triggers=triggers)
    [evidence] = as_reports([news], DISASTERS)[0].values["recency"]
    assert (evidence.start, evidence.end) == (2, 7)
