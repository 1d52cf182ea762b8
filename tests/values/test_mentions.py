import json
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extract.text.lexicon import LANGUAGES
from extract.values import KINDS, Context, normalise


def find_mentions(kind, text, lang):
    return KINDS[kind].find_spans(text, lang)


def found(kind, text, lang):
    return [text[start:end] for start, end in find_mentions(kind, text, lang)]


@pytest.mark.parametrize(
    ("kind", "lang", "text", "mentions"),
    [
        (
            "date",
            "en",
            "On Tuesday morning, as in May and last July, it may shake.",
            ["Tuesday morning", "May", "last July"],
        ),
        (
            "date",
            "fr",
            "Le 12 mai dernier, sept morts dans la nuit de lundi à mardi.",
            ["12 mai dernier", "dans la nuit de lundi à mardi"],
        ),
        (
            "date",
            "es",
            "El martes por la mañana, como en abril de 2009.",
            ["martes por la mañana", "abril de 2009"],
        ),
        ("time", "en", "At 6:40 a.m. local time (1040 GMT), 2000 fled.", ["6:40 a.m.", "1040"]),
        ("time", "fr", "À 14h28 locales (06h28 GMT), cet après-midi.", ["14h28", "06h28"]),
        (
            "count",
            "en",
            "At least 1,200 died and dozens, maybe twenty-five, fled.",
            ["1,200", "dozens", "twenty-five"],
        ),
        ("count", "fr", "Une centaine de morts et 12 000 blessés.", ["centaine", "12 000"]),
        ("length", "en", "At 10 km (6.2 miles), with winds of 80 km/h.", ["10 km", "6.2 miles"]),
        ("date", "en", "It shook in May\n\n12 people died.", ["May"]),
        ("number", "en", "An M6.1 on the A4.", ["6.1"]),
        ("number", "en", "Up by ½", ["½"]),
        ("date", "de", "Am 12. Mai 2008", []),
    ],
)
def test_mentions_are_cut_to_what_carries_the_value(kind, lang, text, mentions):
    assert found(kind, text, lang) == mentions


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: "\ufeff🌍ß" + " " + text.replace("é", "é\u200b").replace("oû", "o\u00adû"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace(" ", "\r\n"),
        lambda text: text.replace(" ", "  ").replace("'", "’"),
        str.upper,
        str.lower,
    ],
)
def test_the_way_a_text_was_saved_changes_no_value(saved):
    def readings(text):
        context = Context(text, "fr", "2014-08-20", day="2014-08-12")
        kinds = ("date", "time", "count", "length")
        spans = [(kind, span) for kind in kinds for span in find_mentions(kind, text, "fr")]
        start = text.lower().rindex("lima")
        return [normalise(kind, *span, context) for kind, span in [*spans, ("place", (start, start + 4))]]

    text = (
        "Le 12 août dernier, à 14 h 28 locales (19h28 GMT), la mort d'au moins 12 000 personnes, "
        "comme en février, à dix kilomètres à l'ouest de Lima."
    )
    assert readings(saved(text)) == readings(text)


PIECES = r"""
0 00 7 12 24 31 99 0000 1000 2008 9999 29 february 1er 3:07 23h59 2/0 1/2 , . : - ( ) ° ' " ½ ٣ ¶ ago
last next ce may mai lundi Monday night nuit de à du noon minuit years ans hace pasado mañana p.m. GMT
+14 local km miles north nord-est sur of from to and et y half point hundreds mille lat N E Lima Tonga
the same
after après week past weekend summer no million k $ € acres mph Feb Sat quarter a since depuis
hours 9999999999
""".split()  # noqa: SIM905


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", " ", "", "\n\n", "\u0301"])).map(
            "".join
        ),
        max_size=12,
    ).map("".join),
    st.sampled_from(LANGUAGES),
    st.sampled_from([None, "0001-01-01", "2016-02-29", "2031-01-01T00:10:00+13:00"]),
    st.data(),
)
def test_any_span_gives_a_reading_that_json_can_hold(text, lang, published, data):
    drawn = tuple(sorted(data.draw(st.tuples(*[st.integers(0, len(text))] * 2))))
    context = Context(text, lang, published, [drawn], "2016-02-29")
    spans = [drawn, *(span for kind in KINDS for span in find_mentions(kind, text, lang))]
    for kind in KINDS:
        for span in spans:
            reading = normalise(kind, *span, context)
            record = [reading.value, dict(reading.details)]
            assert json.loads(json.dumps(record, allow_nan=False)) == record
            assert KINDS[kind].from_json(reading.as_json()).as_json() == reading.as_json()


def test_language_without_word_lists_has_no_values():
    assert normalise("number", 0, 5, Context("1.234", "de")).value is None
