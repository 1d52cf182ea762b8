import pytest

from extract.text.classes import word_class


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("August aou\u0302t AGOSTO", "month"),
        ("Tuesday mardi miercoles", "weekday"),
        ("dozens dizaines decenas", "vague quantity"),
        ("miles kilomètres millas", "length unit"),
        ("north ouest sureste", "direction"),
        ("quake séisme sismo", ""),
    ],
)
def test_class_is_the_same_in_every_language(words, name):
    assert [word_class(word, lang) for word, lang in zip(words.split(), ("en", "fr", "es"), strict=True)] == [
        name
    ] * 3


def test_language_settles_a_false_friend():
    assert [word_class("sur", lang) for lang in ("es", "fr", None)] == ["direction", "", ""]
    assert word_class("miles", "es") == "vague quantity"
