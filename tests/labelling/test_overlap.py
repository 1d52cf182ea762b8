"""Scoring by overlapping spans."""

from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from extract.scoring.counts import Score
from extract.scoring.overlap import overlap_score

SPANS = st.sets(st.tuples(st.integers(0, 8), st.integers(1, 5)).map(lambda s: (s[0], sum(s))), max_size=4)


def test_a_span_matches_once_and_only_its_own_kind():
    gold = [("Victim", (0, 3)), ("Victim", (5, 8)), ("Tool", (10, 12)), ("Time", (20, 22))]
    predicted = [("Victim", (2, 6)), ("Attacker", (10, 12)), ("Time", (22, 24))]
    assert overlap_score(gold, predicted) == Score(1, 3, 1, 4)


@given(SPANS, SPANS)
def test_no_pairing_has_more_matches(gold, predicted):
    few, many = sorted((gold, predicted), key=len)
    pairings = (zip(few, order, strict=True) for order in permutations(many, len(few)))
    best = max(sum(a[0] < b[1] and b[0] < a[1] for a, b in pairs) for pairs in pairings)
    assert overlap_score([("x", one) for one in gold], [("x", one) for one in predicted]).correct == best
