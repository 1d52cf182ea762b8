"""Which reports are of one event by a domain's `same` rule. No server is needed."""

from dataclasses import replace

import pytest

from extract.domains.schema import Domain
from extract.templates import Quote, Template
from kg.reports.wording import origin_of
from tests.events.reports import DISASTERS, QUAKES, article, defined_groups, event, filler, place, quake


def groups(*reports, domain=QUAKES):
    """A letter for each template, equal for those of one event."""
    reports = [r if isinstance(r, tuple) else (article(n), r) for n, r in enumerate(reports)]
    found = defined_groups(reports, domain)
    names = [(one.id, position) for one, *templates in reports for position in range(len(templates))]
    events = [next(group for group in found if name in group) for name in names]
    return "".join("abcdef"[list(dict.fromkeys(events)).index(event)] for event in events)


def undated(id, *templates):
    return article(id, published=None), *templates


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (quake(where="Murcia", magnitude=6.4), "aa"),
        (quake("2031-03-04", "Spain", 6.1), "aa"),
        (quake(where=None), "aa"),
        (quake(magnitude=None), "aa"),
        (quake("2031-03"), "aa"),
        (quake(time="17:47"), "aa"),
        (quake(time="18:45", magnitude=6.7), "aa"),
        (quake(where="Vigo"), "ab"),
        (quake(where="Lima"), "ab"),
        (quake(magnitude=5.5), "ab"),
        (quake("2031-03-01"), "ab"),
        (quake("2031-03-04", magnitude=5.7), "ab"),
        (quake(time="21:15"), "ab"),
        (quake(time="09:47"), "ab"),
        (quake(time=filler("12:47", zone="America/New_York")), "aa"),
        (quake(magnitude=5.8, trigger="Aftershock"), "ab"),
        (quake(magnitude=None, trigger="Aftershock"), "ab"),
        (quake(where=None, magnitude=None), "ab"),
    ],
)
def test_time_place_and_magnitude_decide(other, expected):
    assert groups(quake(time="18:47"), (article("later", "2031-03-05"), other)) == expected


def test_a_border_does_not_split_an_event():
    assert groups(quake(where="Tui"), quake(where="Valença")) == "aa"


def test_an_undated_report_joins_only_when_one_event_is_left():
    report, march, may = (
        undated("u", quake(None, "Spain")),
        quake(),
        (article("may", "2030-05-06"), quake("2030-05-05")),
    )
    assert groups(report, march, quake("2030-05-05", magnitude=4.5)) == "aab"
    assert groups(report, march, may) == "abc"
    assert groups(undated("u", quake(None, magnitude=None)), march) == "ab"


def test_a_weekday_rules_out_events_of_other_days():
    report = undated("u", quake(filler(None, "on Monday")))
    assert groups(report, quake("2031-03-03"), quake("2031-02-27")) == "aab"


def test_news_without_a_date_is_not_about_last_year():
    assert groups(quake(None), quake("2030-03-03")) == "ab"
    assert groups(quake(None), quake("2030-03-03"), quake("2031-03-03")) == "aba"


def on(day, *templates, text=None):
    """An article of that day of March. If it has a text, "*" marks the trigger."""
    if text:
        start = text.index("*")
        trigger = Quote("quake", start, start + 5, 0.9, type=templates[0].type)
        templates, text = [replace(templates[0], triggers=(trigger,))], text.replace("*", "quake")
    return article(f"{day} {text}", f"2031-03-{day:02}", text), *templates


def disasters(*news):
    return groups(*news, domain=DISASTERS)


def test_an_event_lasts_from_one_daily_report_to_the_next():
    week = [on(day, event("Flood", f"2031-03-{day:02}", "Lorca")) for day in range(1, 15)]
    assert disasters(*week, on(28, event("Flood", "2031-03-28", "Lorca"))) == "a" * 14 + "b"


def test_a_storm_moves_gains_a_name_and_takes_in_its_floods():
    news = [
        on(1, event("Storm", None, "Vigo")),
        on(2, event("Storm", None, "Tui", name="Tropical Storm Ian")),
        on(3, event("Storm", None, "Havana", name="l'ouragan Ian")),
        on(4, event("Flood", None, "Havana")),
        on(5, event("Storm", None, "Havana", name="Julia")),
        on(6, event("Wildfire", None, "Havana")),
    ]
    assert disasters(*news) == "aaaabc"


def test_a_follow_up_with_only_a_country_joins_the_event_that_is_in_the_news():
    fires = [
        on(1, event("Wildfire", None, "Vigo")),
        *(on(day, event("Wildfire", None, "Lorca")) for day in (2, 3)),
    ]
    assert disasters(*fires, on(4, event("Wildfire", None, "Spain"))) == "abbb"


@pytest.mark.parametrize(
    ("day", "text", "expected"),
    [
        (4, "A second strong * shook the town.", "ab"),
        (8, "Powerful * hits Lorca, dozens dead", "ab"),
        (8, "Survivors wait for aid after * hits Lorca", "aa"),
        (4, "Lorca lives in fear of another *.", "aa"),
        (4, "Powerful * hits Lorca, dozens dead", "aa"),
    ],
)
def test_the_wording_can_call_an_event_new(day, text, expected):
    assert groups(on(3, quake()), on(day, quake(None), text=text)) == expected


def test_an_earlier_report_settles_a_bare_place_name():
    first = on(1, event("Flood", None, [place("Cordoba", ("ES", 37.9, -4.8)), "Spain"]))
    elsewhere = place("Cordoba", ("AR", -31.4, -64.2))
    assert disasters(first, on(2, event("Flood", None, [elsewhere]))) == "aa"
    assert (
        disasters(first, on(2, event("Flood", None, [elsewhere, place("Salta", ("AR", -24.8, -65.4))])))
        == "ab"
    )


@pytest.mark.parametrize(("location", "coordinates", "expected"), [(100, 5, "aa"), (5, 100, "ab")])
def test_places_and_coordinates_each_have_their_own_tolerance(location, coordinates, expected):
    same = {"date": 1, "location": location, "coordinates": coordinates}
    domain = QUAKES.changed(
        events={"Earthquake": QUAKES.events["Earthquake"].model_copy(update={"same": same})}
    )
    assert groups(quake(), quake(where="Murcia"), domain=domain) == expected


@pytest.mark.parametrize(
    "past", [quake(None, "Spain", 5.1), quake("2011", "Spain", None), quake("2012", magnitude=5.1)]
)
def test_a_recalled_quake_joins_no_event_that_it_does_not_identify(past):
    then = article("then", "2011-05-12"), quake("2011-05-11", magnitude=5.1)
    assert groups(then, (article("now"), quake(where="Lima"), replace(past, main=False))) == "abc"


@pytest.mark.parametrize(
    "past", [quake("2011", magnitude=5.1), quake("2011-05", "Spain", None), quake("2011", magnitude=None)]
)
def test_a_recalled_quake_links_to_its_own_event(past):
    then = article("then", "2011-05-12"), quake("2011-05-11", magnitude=5.1)
    assert groups(then, (article("now"), quake(), replace(past, main=False))) == "aba"


def test_two_events_of_one_article_stay_two():
    assert groups((article(0), quake(), quake(magnitude=None, main=False)), quake()) == "aba"


def test_reports_too_vague_to_link_merge_only_with_their_copies():
    vague = quake(None, None)
    copy = article("copy", None, article(1).text)
    assert groups(undated(1, vague), undated(2, vague), (copy, vague)) == "aba"


def breach(victim, realis="Actual", type="Databreach"):
    return Template(type, False, 0.9, (), {"Victim": (filler(None, victim),)}, {"realis": realis})


def test_names_link_the_events_that_happened():
    reports = (
        breach("Acme"),
        breach("ACME"),
        breach("Globex"),
        breach("Acme", "Generic"),
        breach("Acme", type="Ransom"),
    )
    assert groups(*reports, domain=Domain.read("cyber")) == "aabcd"
    assert groups(breach("the company"), breach("the company"), domain=Domain.read("cyber")) == "ab"
    assert (
        groups(breach("Acme", type="Phishing"), breach("Acme", type="Phishing"), domain=Domain.read("cyber"))
        == "ab"
    )


def test_a_copy_is_known_under_another_headline_dateline_and_ending():
    body = "A strong quake shook the old town on Monday. Officials said that nine people had died there."
    copy = f"Nine dead in quake\n\nBy A. Writer\n\nMADRID (Wire) - {body} Subscribe to our newsletter."
    assert (
        origin_of(copy) == origin_of(f"Quake hits town\n\n{body}") != origin_of(body.replace("nine", "ten"))
    )
