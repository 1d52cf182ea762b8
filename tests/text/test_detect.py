import subprocess
import sys

import pytest

from extract.text.detect import UNDETERMINED, detect_language, language_code

SERVED = ("en", "fr", "es")


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "Quake hits Japan"),
        ("en", "Magnitude 6.1 earthquake strikes Papua New Guinea"),
        ("en", "A 5.1 quake hit Lorca on Monday."),
        ("en", "Strong quake jolts Oaxaca https://example.org/noticias/sismo-en-la-costa-de-oaxaca"),
        ("fr", "Séisme en Turquie"),
        ("fr", "Violent séisme à Taïwan"),
        ("fr", "Japon : un séisme de magnitude 6,1 fait deux morts"),
        ("es", "Fuerte sismo sacude Oaxaca"),
        ("es", "Terremoto de magnitud 6 en Chile"),
        ("de", "Erdbeben in Japan"),
        ("de", "Ein starkes Erdbeben hat am Montag den Norden Japans erschüttert."),
        ("it", "Forte scossa di terremoto in Abruzzo"),
        ("it", "Un terremoto di magnitudo 6 ha colpito la città, e le case del centro sono crollate."),
        ("pt", "Terremoto de magnitude 6 atinge o Chile"),
        ("pt", "Um sismo de magnitude 6 foi sentido em Lisboa, e as autoridades pedem calma à população."),
        ("ca", "Un terratrèmol de magnitud 4 ha sacsejat les comarques del nord i es va notar a Girona."),
        ("nl", "Een zware aardbeving heeft maandag het noorden van Japan getroffen."),
        ("ja", "月曜日、北海道で強い地震がありました。"),
    ],
)
def test_short_text_keeps_its_language_in_any_case(lang, text):
    assert [detect_language(form, SERVED) for form in (text, text.lower(), text.upper())] == [lang] * 3


def test_language_is_not_forced_to_a_served_one():
    assert (
        detect_language("La terre a tremblé lundi dans le sud du pays, selon les autorités.", ["en"]) == "fr"
    )


@pytest.mark.parametrize("text", ["", " \n", "6.1 — 12:40"])
def test_text_without_words_has_no_language(text):
    assert detect_language(text, SERVED) == UNDETERMINED


def test_ordinary_article_does_not_load_the_statistical_model():
    script = (
        "import sys; from extract.text.detect import detect_language as detect;"
        "print(detect('The agency said that the quake was felt in the north and in the capital.', ['en']),"
        "'py3langid' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["en", "False"]


def test_tags_and_names_give_one_code():
    tags = ["en-US", " EN ", "en_GB.UTF-8", "fra", "fre", "French", "Français", "es-419", "pt-BR", "sw"]
    assert [language_code(tag) for tag in tags] == ["en"] * 3 + ["fr"] * 4 + ["es", "pt", "sw"]


@pytest.mark.parametrize(
    "text",
    [
        "M 4.4 - 20 km N of Kuqa, China",
        "M 4.7 - Izu Islands, Japan region",
        "ML 3.2 CENTRAL ITALY",
        "Etna erupts",
        "Peru quake",
    ],
)
def test_names_in_a_short_item_are_not_taken_for_another_language(text):
    assert detect_language(text, SERVED) == "en"


def test_bulletin_in_another_language_keeps_it():
    assert detect_language("M 4.4 - scossa avvertita nella provincia di Ancona", SERVED) == "it"
