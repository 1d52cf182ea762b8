"""Which reports are of one event. No server is needed."""

from dataclasses import replace

import pytest

from extract.domains.schema import Domain
from extract.templates import Template
from kg.events.reporting import origin_of
from tests.events.reports import QUAKES, article, defined_events, filler, quake


def groups(*reports, domain=QUAKES):
    """A letter for each template, equal for those of one event."""
    reports = [r if isinstance(r, tuple) else (article(n), r) for n, r in enumerate(reports)]
    events = list(defined_events(reports, domain).values())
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
        (quake(where="Vigo"), "ab"),
        (quake(where="Lima"), "ab"),
        (quake(magnitude=5.5), "ab"),
        (quake("2031-03-01"), "ab"),
        (quake("2031-03-04", magnitude=5.7), "ab"),
        (quake(time="21:15"), "ab"),
        (quake(time="09:47"), "ab"),
        (quake(time=filler("12:47", zone="America/New_York")), "aa"),
        (quake(magnitude=5.8, kind="Aftershock"), "ab"),
        (quake(magnitude=None, kind="Aftershock"), "ab"),
        (quake(where=None, magnitude=None), "ab"),
    ],
)
def test_time_place_and_magnitude_decide(other, expected):
    assert groups(quake(time="18:47"), other) == expected


def test_a_border_does_not_split_an_event():
    assert groups(quake(where="Tui"), quake(where="Valença")) == "aa"


def test_an_undated_report_joins_only_when_one_event_is_left():
    report, march, may = undated("u", quake(None, "Spain")), quake(), quake("2030-05-05")
    assert groups(report, march, quake("2030-05-05", magnitude=4.5)) == "aab"
    assert groups(report, march, may) == "abc"
    assert groups(undated("u", quake(None, magnitude=None)), march) == "ab"


def test_a_weekday_rules_out_events_of_other_days():
    report = undated("u", quake(filler(None, "on Monday")))
    assert groups(report, quake("2031-03-03"), quake("2031-02-27")) == "aab"


def test_news_without_a_date_is_not_about_last_year():
    assert groups(quake(None), quake("2030-03-03")) == "ab"
    assert groups(quake(None), quake("2030-03-03"), quake("2031-03-03")) == "aba"


def test_a_vague_report_never_joins_two_events():
    assert groups(quake(), quake(where="Vigo"), quake(where="Spain", magnitude=None)) == "abc"
    assert groups(quake(magnitude=5.0), quake(magnitude=6.0), quake(magnitude=None)) == "abb"


@pytest.mark.parametrize(
    "past", [quake("2011", magnitude=5.1), quake("2011-05", None, 5.1), quake("2011", magnitude=None)]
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
