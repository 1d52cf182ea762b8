import pytest

from tests.values.marked import read


@pytest.mark.parametrize(
    ("lang", "words", "value"),
    [
        ("en", "6.6", 6.6),
        ("en", "1,234", 1234),
        ("en", "1.234", 1.234),
        ("en", "1,234.5", 1234.5),
        ("en", "7,8", 7.8),
        ("en", "seven point eight", 7.8),
        ("en", "1,00,000", 100_000),
        ("en", "-0.5", -0.5),
        ("en", "two and a half million", 2_500_000),
        ("en", "1.2.3", None),
        ("en", "strong", None),
        ("fr", "7,8", 7.8),
        ("fr", "7.8", 7.8),
        ("fr", "1,234", 1.234),
        ("fr", "1.234", 1234),
        ("fr", "0.125", 0.125),
        ("fr", "1\u202f234,5", 1234.5),
        ("fr", "quatre virgule deux", 4.2),
        ("es", "1.234.567", 1_234_567),
        ("es", "7,1", 7.1),
        ("es", "1,5 millones", 1_500_000),
    ],
)
def test_number_follows_the_marks_of_its_language(lang, words, value):
    assert read("number", f"[{words}]", lang).value == value


def test_hyphen_is_a_sign_only_after_a_space():
    assert read("number", "a magnitude-[7.8] quake").value == 7.8
    assert read("number", "a magnitude of -[0.5]").value == -0.5
    assert read("number", "Tokyo -- [6.1] quake").value == 6.1


@pytest.mark.parametrize(
    ("lang", "words", "value"),
    [
        ("en", "Sixty-five", 65),
        ("en", "two hundred and five", 205),
        ("en", "a dozen", 12),
        ("en", "two dozen", 24),
        ("en", "one million two hundred thousand", 1_200_000),
        ("en", "no one", 0),
        ("en", "fifteen hundred", 1500),
        ("en", "1.234", 1234),
        ("en", "6.5", None),
        ("en", "two three", None),
        ("fr", "quatre-vingt-dix-sept", 97),
        ("fr", "soixante et onze", 71),
        ("fr", "dix-neuf", 19),
        ("fr", "deux mille trois cents", 2300),
        ("fr", "230\u00a0000", 230_000),
        ("fr", "Une", 1),
        ("es", "treinta y dos", 32),
        ("es", "doscientas veintiuna", 221),
        ("es", "12 mil", 12_000),
        ("es", "1,200", 1200),
        ("es", "mil quinientos", 1500),
    ],
)
def test_count_is_an_integer(lang, words, value):
    counted = read("count", f"[{words}]", lang).value
    assert (counted, type(counted)) == (value, type(value))


@pytest.mark.parametrize(
    ("lang", "example", "value", "qualifier"),
    [
        ("en", "killed at least [65] people", 65, "at least"),
        ("en", "killed [at least 65] people", 65, "at least"),
        ("en", "no more than [65]", 65, "at most"),
        ("en", "more than a [dozen]", 12, "more than"),
        ("en", "an estimated [1.5] million", 1_500_000, "about"),
        ("en", "[65] or more", 65, "at least"),
        ("en", "between [200] and 300", 200, "at least"),
        ("en", "between 200 and [300]", 300, "at most"),
        ("en", "rose from 20 to [30]", 30, None),
        ("en", "moreover [30] died", 30, None),
        ("en", "it is over\n\n[30] died", 30, None),
        ("en", "[hundreds of thousands]", None, "vague"),
        ("en", "[several hundred]", None, "vague"),
        ("fr", "la mort d’au moins [12] personnes", 12, "at least"),
        ("fr", "plus d'un [millier]", 1000, "more than"),
        ("fr", "près de [9 000] morts", 9000, "nearly"),
        ("fr", "une [quinzaine]", 15, "about"),
        ("fr", "des [dizaines]", None, "vague"),
        ("es", "al menos [37] muertos", 37, "at least"),
        ("es", "unas [200] personas", 200, "about"),
        ("es", "[cientos de miles]", None, "vague"),
    ],
)
def test_count_claims_no_more_than_the_text(lang, example, value, qualifier):
    reading = read("count", example, lang)
    assert (reading.value, reading.details.get("qualifier")) == (value, qualifier)


@pytest.mark.parametrize(
    ("lang", "example", "kilometres"),
    [
        ("en", "[10 km]", 10),
        ("en", "[10km]", 10),
        ("en", "[6.2-mile] deep", 9.98),
        ("en", "[six miles]", 9.66),
        ("en", "[10] kilometres", 10),
        ("en", "[half a mile]", 0.8047),
        ("en", "[a mile]", 1.61),
        ("en", "[two-tenths of a mile]", 0.3219),
        ("en", "[2½ miles]", 4.02),
        ("en", "[800 meters]", 0.8),
        ("en", "[10]", None),
        ("fr", "[12,5 kilomètres]", 12.5),
        ("es", "[diez millas]", 16.09),
    ],
)
def test_length_is_in_kilometres(lang, example, kilometres):
    assert read("length", example, lang).value == kilometres


def test_range_has_bounds_but_no_value():
    reading = read("length", "[un à cinq kilomètres]", "fr")
    assert (reading.value, reading.details) == (None, {"qualifier": "between", "minimum": 1, "maximum": 5})
    assert read("count", "[2 to 3 million]").details["minimum"] == 2_000_000
