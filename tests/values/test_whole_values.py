"""A tagged span is grown to its whole value. [Brackets] mark what was tagged."""

import pytest

from extract.text.tokens import tokenise
from extract.values import KINDS, Context, Count

WEDNESDAY = "2024-03-13"


def grown(kind, example, lang="en", published=WEDNESDAY):
    """The words of the grown span in the text as given, and their value."""
    raw = example.replace("[", "", 1).replace("]", "", 1)
    start, end = example.index("["), example.index("]") - 1
    text = tokenise(raw, lang)
    tagged = [at for at in range(len(text.words)) if start <= text.offsets(at, at + 1)[0] < end]
    first, last = KINDS[kind].grow(tagged[0], tagged[-1] + 1, text)
    context = Context(text.for_patterns, lang, published)
    return raw[slice(*text.offsets(first, last))], KINDS[kind].read(
        text.starts[first], text.ends[last - 1], context
    )


@pytest.mark.parametrize(
    ("lang", "example", "value"),
    [
        ("en", "It killed five hundred and [sixty] six people.", 566),
        ("en", "It killed [five] hundred and sixty-six.", 566),
        ("en", "It killed [1.4]k people.", 1400),
        ("en", "It displaced [2]m people.", 2_000_000),
        ("en", "It displaced [1.2] mln people.", 1_200_000),
        ("en", "It killed two and a half [thousand] people.", 2500),
        ("en", "It killed half a [dozen] people.", 6),
        ("en", "It killed a half-[dozen] people.", 6),
        ("en", "It killed one thousand, [two hundred] people.", 1200),
        ("en", "It killed [one thousand] and fifty people.", 1050),
        ("en", "It killed [two thousand] three hundred and twelve people.", 2312),
        ("en", "It killed a quarter of a [million] people.", 250_000),
        ("en", "It displaced three-quarters of a [million] people.", 750_000),
        ("en", "It displaced a [million] and a half people.", 1_500_000),
        ("en", "It killed a couple of [hundred] people.", 200),
        ("en", "It displaced [2.5] lakh people.", 250_000),
        ("en", "It displaced [22], 000 people.", 22_000),
        ("en", "It killed [one] six-year-old girl.", 1),
        ("en", "It killed [two] and injured five.", 2),
        ("en", "No [one] was killed.", 0),
        ("en", "Not [one] person died.", 0),
        ("en", "[A] 60-year-old man died.", 1),
        ("en", "Crews found a [sixth] body.", 6),
        ("fr", "Il a fait une demi-[douzaine] de morts.", 6),
        ("fr", "Il a fait [deux] cent trente et un morts.", 231),
        ("fr", "Il a déplacé un [million] et demi d'habitants.", 1_500_000),
        ("fr", "Il a déplacé un quart de [million] de personnes.", 250_000),
        ("fr", "Il a fait 2 [900] morts.", 2900),
        ("fr", "Il a secoué Nice sans faire [un] seul mort.", 0),
        ("fr", "Il n'a fait [aucune] victime.", 0),
        ("es", "Dejó 3 mil [450] muertos.", 3450),
        ("es", "Dejó [2] mil 300 personas muertas.", 2300),
        ("es", "Dejó mil [200] muertos.", 1200),
        ("es", "Dejó [2] millones 300 mil damnificados.", 2_300_000),
        ("es", "Dejó treinta y [dos] muertos.", 32),
        ("es", "Dejó [ciento] cuarenta y cinco muertos.", 145),
        ("es", "Dejó medio [centenar] de muertos.", 50),
        ("es", "Dejó un [millón] y medio de damnificados.", 1_500_000),
        ("es", "[Nadie] murió.", 0),
    ],
)
def test_count_ends_where_its_grammar_does(lang, example, value):
    assert grown("count", example, lang)[1].value == value


@pytest.mark.parametrize(("example", "value"), [("A [5]·4 quake.", 5.4), ("A [6.1]M quake.", 6.1)])
def test_magnitude_keeps_its_decimals_and_takes_no_scale(example, value):
    assert grown("number", example)[1].value == value


@pytest.mark.parametrize(
    ("kind", "lang", "example", "words", "label"),
    [
        ("area", "en", "It burned [5,000] acres.", "5,000 acres", "2,023.4 ha"),
        ("area", "en", "The 12-square-[mile] fire.", "12-square-mile", "3,108 ha"),
        ("area", "en", "It grew from 300 to [11,000] acres.", "11,000 acres", "4,451.5 ha"),
        (
            "area",
            "en",
            "It burned over half a [million acres].",
            "half a million acres",
            "more than 202,342.8 ha",
        ),
        ("area", "fr", "Il a brûlé 1,5 [million] d'hectares.", "1,5 million d'hectares", "1,500,000 ha"),
        ("area", "fr", "Il a brûlé [120] km².", "120 km²", "12,000 ha"),
        ("area", "es", "Quemó 12 mil [500 hectáreas].", "12 mil 500 hectáreas", "12,500 ha"),
        ("speed", "en", "Winds of [120] mph.", "120 mph", "193.1 km/h"),
        ("speed", "en", "Winds of [90] miles (145 km) per hour.", "90 miles", "144.8 km/h"),
        ("speed", "en", "Winds of [65] knots.", "65 knots", "120.4 km/h"),
        ("speed", "fr", "Des rafales à [150] kilomètres/heure.", "150 kilomètres/heure", "150 km/h"),
        ("speed", "es", "Vientos de [250] kilómetros por hora.", "250 kilómetros por hora", "250 km/h"),
        ("money", "en", "It cost $[2.5] billion.", "$2.5 billion", "2,500,000,000 USD"),
        ("money", "en", "It cost £[40]m.", "£40m", "40,000,000 GBP"),
        ("money", "en", "It cost A$[3]bn.", "A$3bn", "3,000,000,000 AUD"),
        ("money", "en", "It cost about Rs [500] crore.", "Rs 500 crore", "about 5,000,000,000"),
        ("money", "en", "It cost half a [billion] dollars.", "half a billion dollars", "500,000,000 USD"),
        ("money", "fr", "Ils ont coûté [1,2] milliard d'euros.", "1,2 milliard d'euros", "1,200,000,000 EUR"),
        ("money", "fr", "Ils ont coûté [300] M€.", "300 M€", "300,000,000 EUR"),
        ("money", "fr", "Ils ont coûté [2] Md€.", "2 Md€", "2,000,000,000 EUR"),
        ("money", "es", "Costó US$ [1.500] millones.", "US$ 1.500 millones", "1,500,000,000 USD"),
        ("money", "es", "Costó [75] mil millones de pesos.", "75 mil millones de pesos", "75,000,000,000"),
    ],
)
def test_measure_takes_in_its_unit(kind, lang, example, words, label):
    quoted, value = grown(kind, example, lang)
    assert (quoted, value.label) == (words, label)
    assert KINDS[kind].from_json(value.as_json()) == value


@pytest.mark.parametrize(
    ("lang", "example", "value"),
    [
        ("en", "It struck the day before [yesterday], officials said.", "2024-03-11"),
        ("en", "It struck the [night] before last, officials said.", "2024-03-11"),
        ("en", "It struck a week ago [today], officials said.", "2024-03-06"),
        ("en", "It struck on [Tues], officials said.", "2024-03-12"),
        ("en", "It struck Chile [Mon], officials said.", "2024-03-11"),
        ("en", "It struck on [Sat]., officials said.", "2024-03-09"),
        ("en", "It struck [Sun]. night.", "2024-03-10"),
        ("en", "It struck a week ago [Monday].", "2024-03-04"),
        ("en", "It struck the [Sunday] before last.", "2024-03-03"),
        ("en", "It struck the [year] before last.", "2022"),
        ("en", "It struck on the [11th], officials said.", "2024-03-11"),
        ("en", "It struck on [3]/11, officials said.", "2024-03-11"),
        ("en", "It struck on [20240311], officials said.", "2024-03-11"),
        ("en", "It struck on 4 [Mar] '23, officials said.", "2023-03-04"),
        ("en", "It struck two [nights] ago.", "2024-03-11"),
        ("en", "It struck just [now].", "2024-03-13"),
        ("en", "It struck an [hour] ago.", "2024-03-13"),
        ("en", "It struck 20 [minutes] ago.", "2024-03-13"),
        ("en", "It struck on 04-[Mar]-2024, officials said.", "2024-03-04"),
        ("en", "It struck on 19-[Feb]-23, officials said.", "2023-02-19"),
        ("en", "It struck on 19[Feb]23, officials said.", "2023-02-19"),
        ("en", "It struck on 2023-[Feb]-19, officials said.", "2023-02-19"),
        ("en", "It struck on [2024.03.11], officials said.", "2024-03-11"),
        ("en", "It struck on [2024]/03/11, officials said.", "2024-03-11"),
        ("en", "It struck on [11.03.2024], officials said.", "2024-03-11"),
        ("en", "It struck on 11/03/[2024], officials said.", "2024-03-11"),
        ("en", "It struck on 3/11/[24], officials said.", "2024-03-11"),
        ("en", "It struck on [Mar]. 4, officials said.", "2024-03-04"),
        ("en", "It struck on 5 to [7 March].", "2024-03-05"),
        ("en", "It struck on [December 9], last year.", "2023-12-09"),
        ("en", "It struck over the [weekend].", "2024-03"),
        ("en", "It has rained in recent [days].", "2024-03"),
        ("en", "It struck last [summer].", "2023"),
        ("en", "They searched on Tuesday, [three days] after a quake hit.", "2024-03-09"),
        ("en", "[Five days] after the quake, hope fades.", "2024-03-08"),
        ("en", "A [week] after the quake, hope fades.", "2024-03-06"),
        ("en", "A [year] on, the town waits.", "2023"),
        ("en", "It struck a [year] ago.", "2023"),
        ("fr", "Il a frappé avant-[hier].", "2024-03-11"),
        ("fr", "Il a frappé le [11]/03.", "2024-03-11"),
        ("fr", "Il a frappé [lun]. 11 mars.", "2024-03-11"),
        ("fr", "Il a frappé le 19 [févr]. 2023.", "2023-02-19"),
        ("fr", "Il a frappé il y a [deux heures].", "2024-03-13"),
        ("fr", "Il a fait [vendredi] 13 morts.", "2024-03-08"),
        ("fr", "[Deux jours] après le séisme, on cherche.", "2024-03-11"),
        ("fr", "Il brûle depuis [quatre jours].", "2024-03-09"),
        ("fr", "Il a frappé il y a [dix ans] jour pour jour.", "2014-03-13"),
        ("es", "Ocurrió antes de [ayer].", "2024-03-11"),
        ("es", "Ocurrió la mañana de este [martes].", "2024-03-12"),
        ("es", "Ocurrió el 11/[3].", "2024-03-11"),
        ("es", "Ocurrió el 19 [feb] 2023.", "2023-02-19"),
        ("es", "Ocurrió el 4-[mar]-2024.", "2024-03-04"),
        ("es", "Ocurrió hace una [hora].", "2024-03-13"),
        ("es", "Ocurrió la [semana] pasada.", "2024-03"),
        ("es", "A [cinco días] del sismo, siguen buscando.", "2024-03-08"),
        ("es", "[Tres días] después del sismo, siguen buscando.", "2024-03-10"),
    ],
)
def test_date_ends_where_its_grammar_does(lang, example, value):
    assert grown("date", example, lang)[1].value == value


@pytest.mark.parametrize(
    ("lang", "example", "country"),
    [
        ("en", "It struck [Al] Haouz on Monday.", "MA"),
        ("en", "It struck eastern DR [Congo] on Monday.", "CD"),
        ("en", "It struck S. [Korea] on Monday.", "KR"),
        ("en", "It struck N. [Korea] on Monday.", "KP"),
        ("en", "It struck N. [Carolina] on Monday.", "US"),
        ("en", "It struck [La] Palma on Monday.", "ES"),
        ("en", "It struck the Gulf of [Corinth] on Monday.", "GR"),
        ("en", "It struck New [Mexico] on Monday.", "US"),
        ("en", "It struck Papua New [Guinea] on Monday.", "PG"),
        ("en", "It struck the [U].S on Monday.", "US"),
        ("en", "It struck [PNG] on Monday.", "PG"),
        ("en", "It struck the [UAE] on Monday.", "AE"),
        ("en", "just felt one in los [angeles], wow", "US"),
        ("en", "It struck near [Victoria], B.C., on Monday.", "CA"),
        ("en", "It struck near [Sidney], B.C., on Monday.", "CA"),
        ("en", "It struck near [Richmond], BC, on Monday.", "CA"),
        ("en", "It struck near [London], Ont., on Monday.", "CA"),
        ("en", "It struck near [Perth], WA, on Monday.", "AU"),
        ("en", "It struck near [Norseman], WA, on Monday.", "AU"),
        ("en", "It struck near [Vancouver], WA, on Monday.", "US"),
        ("en", "It struck near [Mansfield], Vic., on Monday.", "AU"),
        ("en", "It struck near [Newcastle], NSW, on Monday.", "AU"),
        ("en", "It struck near [Athens], Ga., on Monday.", "US"),
        ("en", "It struck near [Bogota], Tennessee, on Monday.", "US"),
        ("en", "Floods swamped [Perth], in Scotland, on Tuesday.", "GB"),
        ("en", "Floods swamped [Perth] on Tuesday. Much of Scotland is on alert.", "GB"),
        ("en", "Fire swept the Greek village of [Xqzville].", "GR"),
        ("en", "Snow slid in the French [Alps].", "FR"),
        ("en", "Ash rose from [Mount] Semeru.", "ID"),
        ("fr", "Il a frappé la RD [Congo].", "CD"),
        ("fr", "Il a frappé [Xqzville], selon les autorités marocaines.", "MA"),
        ("fr", "Il a frappé [Valence], en Espagne.", "ES"),
        ("es", "Sacudió [Granada] y se sintió en Santa Fe.", "ES"),
        ("es", "Sacudió [Córdoba], según el gobierno argentino.", "AR"),
        ("es", "Sacudió [La Paz], BCS, el lunes.", "MX"),
        ("es", "Sacudió EE. [UU]. el lunes.", "US"),
    ],
)
def test_place_is_read_whole_and_with_the_region_beside_it(lang, example, country):
    assert grown("place", example, lang)[1].country == country


def test_html_in_a_text_changes_no_value_and_quotes_stay_exact():
    example = (
        '<p>Un s&eacute;isme a fait <b>1&nbsp;[200]</b>&nbsp;morts.</p><p class="x">12 bless&eacute;s</p>'
    )
    words, count = grown("count", example, "fr")
    assert (words, count.value) == ("1&nbsp;200", 1200)
    words, place = grown("place", 'Sacudi&oacute; <a href="/chile">[Bogot]&aacute;</a>.', "es")
    assert (words, place.country) == ("Bogot&aacute;", "CO")
    assert tokenise("if a <b and c> d &c; e", "en").cleaned.text == "if a <b and c> d &c; e"


@pytest.mark.parametrize("ending", ["1… [+2841 chars]", "1 2... [950 chars]", "thir… [+12 chars]"])
def test_word_that_a_news_api_cut_short_is_not_read(ending):
    assert tokenise(f"The toll rose to {ending}", "en").words == ["The", "toll", "rose", "to"]


def test_number_at_the_cut_end_of_a_text_is_unknown():
    assert grown("count", "The toll rose to [1]…")[1].value is None


@pytest.mark.parametrize(
    ("lang", "example", "status"),
    [
        ("en", "Up to [1,000] people are feared dead.", "feared"),
        ("en", "The toll could rise to [10,000].", "feared"),
        ("en", "[Twelve] dead and many feared dead.", None),
        ("en", "[Twelve] people died, and 50 are feared dead.", None),
        ("en", "Officials denied reports that [500] people had died.", "denied"),
        ("en", "It killed 40 people, including [12] children.", "partial"),
        ("en", "It killed [40] people, including 12 children.", None),
        ("en", "The toll rose from [10] to 15.", "superseded"),
        ("en", "The toll rose from 10 to [15].", None),
        (
            "en",
            "Pakistan revised the death toll of Monday's Quetta earthquake down from [162] to 103.",
            "superseded",
        ),
        (
            "en",
            "Pakistan revised the death toll of Monday's Quetta earthquake down from 162 to [103].",
            "revised",
        ),
        ("en", "The toll stands at [97], down from 115.", "revised"),
        ("fr", "Le bilan pourrait atteindre [20 000] morts.", "feared"),
        ("fr", "Il a fait 40 morts, dont [douze] enfants.", "partial"),
        ("fr", "Le bilan a été revu à la baisse, à [97] morts.", "revised"),
        ("fr", "Un précédent bilan faisait état de [115] morts.", "superseded"),
        ("fr", "La préfecture a démenti le chiffre de [500] morts.", "denied"),
        ("es", "Se teme que haya [200] muertos.", "feared"),
        ("es", "Dejó 40 muertos, entre ellos [12] niños.", "partial"),
        ("es", "El gobierno rebajó a [97] la cifra de muertos.", "revised"),
        ("es", "La cifra subió de [10] a 15.", "superseded"),
    ],
)
def test_count_says_whether_it_is_the_toll(lang, example, status):
    _, count = grown("count", example, lang)
    assert (count.status, count.is_total) == (status, status in (None, "revised"))
    assert Count.from_json(count.as_json()) == count


@pytest.mark.parametrize(
    ("lang", "text", "denials"),
    [
        (
            "en",
            "No one was hurt. There were no deaths, but no more.",
            [("No one", "was hurt"), ("no", "deaths")],
        ),
        (
            "fr",
            "Il n'a pas fait de victime, ni de dégâts.",
            [("pas fait de", "victime, ni de dégâts"), ("ni", "de dégâts")],
        ),
        ("es", "No se reportaron heridos. Sin embargo, llueve.", [("No", "se reportaron heridos")]),
    ],
)
def test_denial_is_a_count_of_zero(lang, text, denials):
    found = Count.find_denials(text, lang)
    assert [(text[slice(*span)], text[slice(*denied)].strip()) for span, denied in found] == denials
    assert all(span in Count.find_spans(text, lang) for span, _ in found)
    assert {Count.read(*span, Context(text, lang)).value for span, _ in found} == {0}
