import pytest

from tests.values.marked import read

WEDNESDAY = "2014-07-16"


@pytest.mark.parametrize(
    ("lang", "example", "value"),
    [
        ("en", "It struck on [Wednesday].", "2014-07-16"),
        ("en", "It struck [Tuesday morning].", "2014-07-15"),
        ("en", "It struck on [Thursday].", "2014-07-10"),
        ("en", "It struck [last Wednesday].", "2014-07-09"),
        ("en", "It struck last [Wednesday].", "2014-07-09"),
        ("en", "It struck on [Monday last week].", "2014-07-07"),
        ("en", "It struck in the [night of Monday to Tuesday], at 11 p.m.", "2014-07-14"),
        ("en", "It struck [yesterday].", "2014-07-15"),
        ("en", "It struck [this morning].", "2014-07-16"),
        ("en", "It struck [last night].", "2014-07-15"),
        ("en", "It struck [last July].", "2013-07"),
        ("en", "It struck [last May].", "2014-05"),
        ("en", "It struck in [July].", "2014-07"),
        ("en", "It struck in [September].", "2013-09"),
        ("en", "It struck in [May last year].", "2013-05"),
        ("en", "It struck [last month].", "2014-06"),
        ("en", "It struck [earlier this year].", "2014"),
        ("en", "It struck on [Dec. 26].", "2013-12-26"),
        ("en", "It struck on [the 9th of September].", "2013-09-09"),
        ("en", "It struck [three days ago].", "2014-07-13"),
        ("en", "It struck [twenty-five years ago].", "1989"),
        ("en", "It struck [a month ago].", "2014-06"),
        ("en", "The ['89] quake.", "1989"),
        ("en", "One struck on Monday, and another [a day earlier].", "2014-07-13"),
        ("en", "One struck in 1999, and another [two years later].", "2001"),
        ("en", "The quake of 12 May 2008 was deadly. The [May 12] quake killed many.", "2008-05-12"),
        ("en", "The union said that it will strike on [Friday].", "2014-07-18"),
        ("en", "The plant will close in [March].", "2015-03"),
        ("en", "They will bury those who died on [Friday].", "2014-07-11"),
        ("en", "It opens [next Wednesday].", "2014-07-23"),
        ("fr", "Il a frappé le [12 mai dernier].", "2014-05-12"),
        ("fr", "Il a frappé le [1er août dernier].", "2013-08-01"),
        ("fr", "Il a frappé [avant-hier].", "2014-07-14"),
        ("fr", "Il a frappé [aujourd’hui].", "2014-07-16"),
        ("fr", "Il a frappé [ce lundi 14].", "2014-07-14"),
        ("fr", "Il a frappé [hier soir].", "2014-07-15"),
        ("fr", "Il a frappé [l'an dernier].", "2013"),
        ("fr", "Il a frappé [il y a dix-sept ans].", "1997"),
        ("fr", "Il a frappé lundi. [La veille], la terre avait tremblé.", "2014-07-13"),
        ("fr", "Les séismes des [14] et 16 avril.", "2014-04-14"),
        ("fr", "La grève commencera [vendredi].", "2014-07-18"),
        ("es", "Ocurrió el [martes por la mañana].", "2014-07-15"),
        ("es", "Ocurrió [esta mañana].", "2014-07-16"),
        ("es", "Ocurrió [ayer por la mañana].", "2014-07-15"),
        ("es", "Empieza [mañana].", "2014-07-17"),
        ("es", "Ocurrió [anoche].", "2014-07-15"),
        ("es", "Ocurrió el [pasado 12 de mayo].", "2014-05-12"),
        ("es", "Ocurrió [hace dos años].", "2012"),
        ("es", "Ocurrió el [año pasado].", "2013"),
    ],
)
def test_relative_date_is_set_against_the_publication_date_and_null_without_one(lang, example, value):
    assert read("date", example, lang, WEDNESDAY).value == value
    if "1999" not in example and "2008" not in example:
        assert read("date", example, lang).value is None


@pytest.mark.parametrize(
    ("lang", "example", "value", "precision"),
    [
        ("en", "[Tuesday, Jan. 12, 2010]", "2010-01-12", "day"),
        ("en", "on [May 12], 2008", "2008-05-12", "day"),
        ("en", "on [June 17] and June 21, 2000", "2000-06-17", "day"),
        ("en", "[2008-05-12]", "2008-05-12", "day"),
        ("en", "[03/14/2013]", "2013-03-14", "day"),
        ("en", "[December 2004]", "2004-12", "month"),
        ("en", "[Boxing Day 2004]", "2004-12-26", "day"),
        ("en", "in [1906]", "1906", "year"),
        ("fr", "le [12 sept]. 2010", "2010-09-12", "day"),
        ("fr", "le [03/04/2013]", "2013-04-03", "day"),
        ("fr", "le [premier janvier 2024]", "2024-01-01", "day"),
        ("es", "el [19 de septiembre de 1985]", "1985-09-19", "day"),
    ],
)
def test_full_date_needs_no_publication_date(lang, example, value, precision):
    reading = read("date", example, lang)
    assert (reading.value, reading.details["precision"]) == (value, precision)


@pytest.mark.parametrize(
    "example",
    ["[03/04/2013]", "[February 30, 2013]", "about [14 years ago]", "[several years ago]",
     "[Friday, March 3]", "[a day earlier]", "[the epicentre]", "[9999 years ago]"],
)  # fmt: skip
def test_unsettled_date_is_null(example):
    assert read("date", example, published=WEDNESDAY).value is None


def test_week_is_known_by_its_month_unless_it_lies_in_two():
    reading = read("date", "[last week]", published=WEDNESDAY)
    assert reading.value == "2014-07"
    assert reading.details == {"precision": "month", "earliest": "2014-07-07", "latest": "2014-07-13"}
    reading = read("date", "[last week]", published="2014-07-09")
    assert (reading.value, reading.details) == (None, {"earliest": "2014-06-30", "latest": "2014-07-06"})


def test_dates_cross_the_new_year():
    assert read("date", "on [Sunday]", published="2031-01-01").value == "2030-12-29"
    assert read("date", "on [Dec. 31]", published="2031-01-01").value == "2030-12-31"
    assert read("date", "[last month]", published="2031-01-01").value == "2030-12"
    assert read("date", "on [Jan. 1]", published="2030-12-31").value == "2031-01-01"


def test_publication_date_keeps_its_own_zone():
    assert read("date", "[today]", published="2014-07-16T23:30:00-08:00").value == "2014-07-16"
    assert read("date", "[yesterday]", published="2014-07-16T00:30:00+13:00").value == "2014-07-15"


@pytest.mark.parametrize(
    ("example", "published", "value"),
    [
        ("It hit <Nepal> on [Thursday morning].", WEDNESDAY, "2014-07-17"),
        ("It hit <Chile> on [Thursday morning].", WEDNESDAY, "2014-07-10"),
        ("It hit <Nepal> on [Thursday morning]. Aid came on Saturday.", WEDNESDAY, "2014-07-10"),
        ("It hit <Japan> on [Thursday].", "2014-07-16T20:00:00-04:00", "2014-07-17"),
        ("It hit <Japan> on [Thursday morning].", "2014-07-16T06:00:00-04:00", "2014-07-10"),
    ],
)
def test_it_may_already_be_tomorrow_in_the_east(example, published, value):
    assert read("date", example, published=published).value == value


@pytest.mark.parametrize(
    ("ending", "value"),
    [(", à 23h40.", "2014-07-14"), (", à 3h10.", "2014-07-15"), (", peu avant minuit.", "2014-07-14"),
     (", vers minuit.", None)],
)  # fmt: skip
def test_hour_settles_the_day_of_a_night(ending, value):
    assert read("date", "[dans la nuit de lundi à mardi]" + ending, "fr", WEDNESDAY).value == value


def test_night_without_an_hour_gives_both_days():
    reading = read("date", "[dans la nuit de lundi à mardi]", "fr", WEDNESDAY)
    assert reading.value == "2014-07-15"
    assert reading.details["qualifier"] == "overnight"
    assert (reading.details["earliest"], reading.details["latest"]) == ("2014-07-14", "2014-07-15")


@pytest.mark.parametrize(
    ("lang", "example", "published", "value"),
    [
        ("en", "It hit <Los Angeles> [tonight].", "2024-03-13T04:10:00Z", "2024-03-12"),
        ("en", "It hit the <United States> [today].", "2024-03-13T02:10:00Z", "2024-03-12"),
        ("en", "It hit <Wellington>, <New Zealand>, [yesterday].", "2024-03-12T19:00:00Z", "2024-03-12"),
        ("en", "It hit <Tokyo> [this morning].", "2024-03-12T23:30:00+00:00", "2024-03-13"),
        ("en", "It hit <Lima> [two hours ago].", "2024-03-13T06:00:00Z", "2024-03-12"),
        ("es", "Sacudió <Lima> [esta noche].", "2024-03-13T02:40:00Z", "2024-03-12"),
        ("es", "Sacudió <Lima> [hoy].", "2024-03-13T00:00:00Z", "2024-03-13"),
    ],
)
def test_stamp_in_utc_is_read_on_the_clock_at_the_event(lang, example, published, value):
    assert read("date", example, lang, published).value == value
