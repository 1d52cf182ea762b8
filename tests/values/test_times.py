import pytest

from tests.values.marked import read


@pytest.mark.parametrize(
    ("lang", "example", "value"),
    [
        ("en", "[6:40 a.m.]", "06:40"),
        ("en", "[6:40] p.m.", "18:40"),
        ("en", "[12:05 a.m.]", "00:05"),
        ("en", "[12:05 PM]", "12:05"),
        ("en", "[10.16pm]", "22:16"),
        ("en", "[17:06 pm]", "17:06"),
        ("en", "[0105] GMT", "01:05"),
        ("en", "[noon]", "12:00"),
        ("en", "[12 midnight]", "00:00"),
        ("en", "[half past six] in the evening", "18:30"),
        ("en", "[quarter to nine]", "08:45"),
        ("en", "[six o'clock] in the evening", "18:00"),
        ("en", "on Monday evening at [7:40]", "19:40"),
        ("en", "[3 in the afternoon]", "15:00"),
        ("en", "[25:61]", None),
        ("fr", "[14h28]", "14:28"),
        ("fr", "[8 heures 30]", "08:30"),
        ("fr", "[quatre heures du matin]", "04:00"),
        ("fr", "[trois heures et demie de l'après-midi]", "15:30"),
        ("fr", "[vingt et une heures trente]", "21:30"),
        ("fr", "[dix-sept heures]", "17:00"),
        ("fr", "[minuit moins le quart]", "23:45"),
        ("fr", "[minuit 20]", "00:20"),
        ("fr", "dans la nuit, à [2h15]", "02:15"),
        ("es", "a las [00:19:02]", "00:19"),
        ("es", "a las [siete y media de la tarde]", "19:30"),
        ("es", "a las [7.45] de la mañana", "07:45"),
        ("es", "a las [11] de la noche", "23:00"),
    ],
)
def test_time_is_given_on_24_hours_as_written(lang, example, value):
    assert read("time", example, lang).value == value


@pytest.mark.parametrize(
    ("lang", "example", "zone", "utc"),
    [
        ("fr", "à [14h28] locales (06h28 GMT)", "local", "2008-05-12T06:28:00Z"),
        ("fr", "à 14h28 locales ([06h28] GMT)", "UTC", "2008-05-12T06:28:00Z"),
        ("fr", "à [00h48] locales (20h18 GMT dimanche)", "local", "2008-05-11T20:18:00Z"),
        ("fr", "à [18h58] (1h58 heure de Paris), en <Équateur>", "local", "2008-05-12T23:58:00Z"),
        ("fr", "à [21h44], heure de Paris", "Europe/Paris", "2008-05-12T19:44:00Z"),
        ("en", "at [7:48 a.m.] (2248 GMT)", "local", "2008-05-11T22:48:00Z"),
        ("en", "at 7:48 a.m. ([2248] GMT)", "UTC", "2008-05-11T22:48:00Z"),
        ("en", "at [2248] GMT Sunday (7:48 a.m. local time)", "UTC", "2008-05-11T22:48:00Z"),
        ("en", "at [8 p.m.] (0600 GMT) in <Hawaii>", "local", "2008-05-13T06:00:00Z"),
        ("en", "at [10:36 a.m.] ET", "America/New_York", "2008-05-12T14:36:00Z"),
        ("en", "at [10:36 a.m. PDT]", "-07:00", "2008-05-12T17:36:00Z"),
        ("en", "at [5 a.m.] local time (UTC+9)", "+09:00", "2008-05-11T20:00:00Z"),
        ("en", "at [10:36] (UTC+5:45)", "+05:45", "2008-05-12T04:51:00Z"),
        ("en", "at [2:28 p.m.] Beijing time", "Asia/Shanghai", "2008-05-12T06:28:00Z"),
        ("en", "at [2:28 p.m.] CST in <Sichuan>", "+08:00", "2008-05-12T06:28:00Z"),
        ("en", "at [11:56 a.m.] local time in <Nepal>", "local", "2008-05-12T06:11:00Z"),
        ("es", "a las [06:08] horas GMT", "UTC", "2008-05-12T06:08:00Z"),
        ("es", "a las [7:45] hora local en <Gansu>", "local", "2008-05-11T23:45:00Z"),
    ],
)
def test_zone_and_day_give_the_instant(lang, example, zone, utc):
    details = read("time", example, lang, day="2008-05-12").details
    assert (details["zone"], details["utc"]) == (zone, utc)


@pytest.mark.parametrize(
    ("example", "day"),
    [
        ("at [2:28 p.m.] GMT", None),
        ("at [2:28 p.m.] GMT", "2008-05"),
        ("at [2:28 p.m.] in <Sichuan>", "2008-05-12"),
        ("at [2:28 p.m.] local time in the <United States>", "2008-05-12"),
        ("at [2:28 p.m.], and again at 3:13 p.m. GMT", "2008-05-12"),
    ],
)
def test_instant_is_not_guessed(example, day):
    assert "utc" not in read("time", example, day=day).details


def test_time_keeps_its_qualifier():
    assert read("time", "shortly before [3 p.m.]").details == {"qualifier": "before"}
    assert read("time", "vers [19 heures]", "fr").details == {"qualifier": "about"}
    assert read("time", "poco después de las [19:00]", "es").details == {"qualifier": "after"}


@pytest.mark.parametrize("example", ["At 11:20 +[10:00].", "At 11:20 (UTC-[05:00])."])
def test_offset_from_utc_is_no_time(example):
    assert read("time", example).value is None
