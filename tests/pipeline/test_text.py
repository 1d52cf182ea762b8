import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extract.text.sentences import sentence_spans
from extract.text.tokens import LONGEST_SENTENCE, tokenise

AWKWARD = st.text("aeB1.,!é \n\r\t\u00a0\u200b\u0301\ufeff😀", max_size=40)


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Gov. Ames met the U.S. Navy at 6 a.m. Monday.", "It rose 6.5 m."],
        ['"Run!" she said.', '"Now."', "They ran."],
        ["« C'est fini. »", "M. Roy est parti."],
        ["the bomb exploded.", "two people died."],
    ],
)
def test_sentences_end_at_full_stops_but_not_at_abbreviations(expected):
    assert sentences(" ".join(expected)) == expected


def test_a_headline_on_its_own_line_is_a_sentence():
    body = "The river rose overnight and closed the two bridges of the old town."
    assert sentences(f"River closes bridges\n{body}") == ["River closes bridges", body]


@pytest.mark.parametrize("width", [30, 50, 72])
def test_wrapped_text_has_the_sentences_of_unwrapped_text(width):
    text = "On Monday the River Aire rose at Leeds and at Castleford, the Environment Agency said. " * 3
    wrapped, plain = tokenise(textwrap.fill(text, width).replace("\n", "\r\n"), "en"), tokenise(text, "en")
    assert (wrapped.words, wrapped.sentences, wrapped.paragraph_of) == (
        plain.words,
        plain.sentences,
        [0, 0, 0],
    )


@given(AWKWARD)
def test_every_token_is_found_again_at_its_offsets(raw):
    text = tokenise(raw, "en")
    for at, word in enumerate(text.words):
        start, end = text.offsets(at, at + 1)
        assert "".join(tokenise(raw[start:end], "en").words) == word
    assert [token for sentence in text.sentences for token in sentence] == list(range(len(text.words)))


def test_decomposed_accents_give_the_same_words():
    assert tokenise(unicodedata.normalize("NFD", "Un séisme à Haïti"), "fr").words == [
        "Un",
        "séisme",
        "à",
        "Haïti",
    ]


def test_a_text_without_full_stops_is_cut_into_bounded_sentences():
    assert max(map(len, tokenise("word " * 1000, "en").sentences)) == LONGEST_SENTENCE
