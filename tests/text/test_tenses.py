import re
import unicodedata

import pytest

from extract.text.tenses import TENSES, temporal_cues


def cues(sentence, lang):
    return temporal_cues(re.findall(r"[\w\u0300-\u036f]+|\S", sentence.lower()), lang)


@pytest.mark.parametrize(
    ("lang", "sentence", "tenses"),
    [
        ("en", "A quake struck the city's port.", {"past"}),
        ("en", "The damaged school is closed.", {"present"}),
        ("en", "It's a disaster.", {"present"}),
        ("en", "Rescuers have not yet been sent.", {"present perfect"}),
        ("en", "A quake had already badly shaken it.", {"past perfect"}),
        ("en", "They hadn’t felt it.", {"past perfect"}),
        ("en", "It had a magnitude of six.", {"past"}),
        ("en", "People were sleeping.", {"imperfect"}),
        ("en", "The road will be closed.", {"future"}),
        ("en", "Hundreds could have died.", {"conditional perfect"}),
        ("en", "We need water.", {"present"}),
        ("en", "A hundred homes in the United States", set()),
        ("fr", "La terre a de nouveau tremblé.", {"present perfect"}),
        ("fr", "Il n'a pas encore été ressenti.", {"present perfect"}),
        ("fr", "Le séisme s'est produit lundi.", {"present perfect"}),
        ("fr", "Le séisme est survenu lundi.", {"present perfect"}),
        ("fr", "La ville est détruite.", {"present"}),
        ("fr", "Un séisme avait déjà fait dix morts.", {"past perfect"}),
        ("fr", "Un toit s'était effondré.", {"past perfect"}),
        ("fr", "Les habitants dormaient.", {"imperfect"}),
        ("fr", "La terre enregistrait des secousses.", {"imperfect"}),
        ("fr", "Le bilan pourrait s'alourdir.", {"conditional"}),
        ("fr", "Il aurait fait dix morts.", {"conditional perfect"}),
        ("fr", "Les secours arriveront demain.", {"future"}),
        ("fr", "Les murs tombèrent.", {"past"}),
        ("fr", "Un portrait dans le nord-est de Sumatra, cet été", set()),
        ("es", "Un sismo sacudió la bahía.", {"past"}),
        ("es", "La policía ha confirmado dos muertes.", {"present perfect"}),
        ("es", "Otro había destruido la ciudad.", {"past perfect"}),
        ("es", "La gente dormía.", {"imperfect"}),
        ("es", "La cifra podría subir.", {"conditional"}),
        ("es", "Los equipos llegarán mañana.", {"future"}),
    ],
)
def test_tense_comes_from_auxiliaries_and_endings(lang, sentence, tenses):
    assert cues(sentence, lang) & TENSES == tenses
    assert cues(unicodedata.normalize("NFD", sentence), lang) & TENSES == tenses


def test_temporal_expressions_have_the_same_names_in_every_language():
    assert cues("Previously, and in recent years", "en") == {"earlier", "recent"}
    assert cues("Auparavant, et ces dernières années", "fr") == {"earlier", "recent"}
    assert cues("Previamente, y en los últimos años", "es") == {"earlier", "recent"}


def test_sentence_may_be_empty_or_end_on_an_auxiliary():
    assert cues("", "en") == set()
    assert cues("It has not", "en") == {"present"}
