import math
from collections import Counter
from itertools import product

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from extract.domains.schema import Domain
from extract.pipeline.tagging.decoding import decode
from extract.pipeline.tagging.inputs import TaggerConfig, Windower
from extract.text.tokens import tokenise
from extract.training.cross_supervision import CrossSupervision
from extract.training.matrix import TypeMatrix
from extract.training.network import BiLstm

CONFIG = TaggerConfig(
    entity_types=("CITY", "PERSON"),
    trigger_types=("Flood", "Hire"),
    beliefs=(),
    word_features="word",
    vocabulary=(),
    window=8,
    longest_window=12,
)


def by_listing_sequences(logits, sentence):
    weights, total = Counter(), 0.0
    for tags in product(range(logits.shape[1]), repeat=len(sentence)):
        if any(
            tag and not tag % 2 and before not in (tag, tag - 1)
            for before, tag in zip((0, *tags), tags, strict=False)
        ):
            continue
        weight = math.exp(sum(float(logits[token, tag]) for token, tag in zip(sentence, tags, strict=True)))
        total += weight
        for at, tag in enumerate(tags):
            if tag % 2:
                last = next(
                    (later for later in range(at + 1, len(tags)) if tags[later] != tag + 1), len(tags)
                )
                weights[sentence.start + at, sentence.start + last, tag // 2] += weight
    return {span: weight / total for span, weight in weights.items()}


@given(st.lists(st.integers(1, 4), min_size=1, max_size=3), st.integers(0, 1000))
def test_span_probabilities_are_those_of_the_valid_tag_sequences(lengths, seed):
    ends = np.cumsum(lengths).tolist()
    sentences = [range(end - length, end) for end, length in zip(ends, lengths, strict=True)]
    logits = np.random.default_rng(seed).normal(0, 2, (ends[-1], 5)).astype(np.float32)
    wanted = {span: p for s in sentences for span, p in by_listing_sequences(logits, s).items() if p >= 0.01}
    assert {span[:3]: span[3] for span in decode(logits, sentences, 0.01)} == pytest.approx(wanted, abs=1e-5)


def test_a_long_run_of_confident_inside_tags_becomes_one_span():
    logits = np.tile(np.array([0, 1, 30], dtype=np.float32), (160, 1))
    [(first, last, _, probability)] = decode(logits, [range(160)], 0.1)
    assert (first, last, probability) == (0, 160, pytest.approx(1))


def test_windows_cover_every_token_once_and_keep_short_sentences_whole():
    text = tokenise("One two. Three four. Five six seven. " + "Long " * 30, "en")
    windows = [window.tokens for window in Windower(CONFIG, Domain(name="any"))(text, [])]
    assert windows == [range(6), range(6, 10), range(10, 22), range(22, 34), range(34, 40)]


def test_padding_does_not_change_what_the_bilstm_reads():
    torch.manual_seed(0)
    layer, rows = BiLstm(4, 3), torch.randn(2, 6, 4)
    together = layer(rows, torch.tensor([6, 3]))
    torch.testing.assert_close(together[1, :3], layer(rows[1:, :3], None)[0])


def cross_loss(matrix, said, tags, sentences, coarse=None):
    logits = 50 * torch.eye(9)[said]
    return CrossSupervision(matrix, CONFIG, coarse or {})(
        logits, torch.tensor(tags), torch.tensor(sentences)
    ).item()


MATRIX = TypeMatrix(("CITY", "PERSON"), ("Flood", "Hire"), np.array([[3.0, 1.0], [0.0, 4.0]]))
CITY, PERSON, FLOOD = 1, 3, 5


def test_cross_supervision_is_the_divergence_of_gold_types_from_those_that_the_matrix_predicts():
    flood_given_city, city_given_flood = 0.999 * 0.75 + 0.0005, 0.999 + 0.0005
    loss = cross_loss(MATRIX, [CITY, FLOOD, 0], [CITY, FLOOD, 0], [0, 0, 0])
    assert loss == pytest.approx(-math.log(flood_given_city) - math.log(city_given_flood), rel=1e-4)
    assert cross_loss(MATRIX, [PERSON, FLOOD, 0], [CITY, FLOOD, 0], [0, 0, 0]) > 7


def test_a_sentence_without_both_a_trigger_and_an_entity_adds_no_cross_loss():
    assert cross_loss(MATRIX, [PERSON, FLOOD], [CITY, FLOOD], [0, 1]) == 0


def test_types_count_towards_their_coarse_type():
    coarse = TypeMatrix(("NAME",), ("Flood", "Hire"), np.array([[1.0, 1.0]]))
    loss = cross_loss(coarse, [PERSON, FLOOD], [CITY, FLOOD], [0, 0], {"CITY": "NAME", "PERSON": "NAME"})
    assert loss == pytest.approx(math.log(2), rel=1e-4)
