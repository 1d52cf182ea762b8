import pytest

from extract.text.classes import word_class
from extract.text.detect import contradicts
from extract.text.tenses import temporal_cues
from extract.text.tokens import tokenise
from extract.values import KINDS, Context


@pytest.mark.parametrize(
    ("lang", "raw", "first_words"),
    [
        ("de", "Ein Beben erschütterte Köln. Es gab 3 Verletzte.", ["Ein", "Beben", "erschütterte"]),
        ("hi", "नेपाल में भूकंप आया। 3 लोग घायल हुए।", ["नेपाल", "में", "भूकंप"]),
        ("ur", "کوئٹہ میں زلزلہ آیا۔ 3 افراد زخمی ہوئے۔", ["کوئٹہ", "میں", "زلزلہ"]),
    ],
)
def test_language_without_word_lists_has_words_and_sentences_but_no_values(lang, raw, first_words):
    text = tokenise(raw, lang)
    assert (text.words[:3], len(text.sentences)) == (first_words, 2)
    assert temporal_cues(text.lower, lang) == set()
    assert word_class(first_words[1], lang) == ""
    at = raw.index("3")
    for kind in KINDS.values():
        assert kind.find_spans(raw, lang) == []
        assert kind.read(at, at + 1, Context(raw, lang)).as_json() == {"text": "3", "value": None}


@pytest.mark.parametrize(
    ("text", "declared", "is_other"),
    [
        ("Un fuerte sismo sacude el sur de Perú y deja tres heridos", "en", True),
        ("Un fuerte sismo sacude el sur de Perú y deja tres heridos", "es", False),
        ("Lorca: M5.1", "en", False),
    ],
)
def test_only_plain_evidence_contradicts_a_declared_language(text, declared, is_other):
    assert contradicts(text, declared) == is_other
