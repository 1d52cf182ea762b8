import time
from email.utils import formatdate

import pytest

from kg.retry_after import retry_after_seconds


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("120", 120), (" 7 ", 7), ("9" * 5000, 600), (None, 0), ("soon", 0), ("-5", 0), ("²", 0)],
    ids=lambda value: str(value)[:8],
)
def test_a_pause_in_seconds_is_capped_and_nonsense_asks_for_none(header, seconds):
    assert retry_after_seconds(header, 600) == seconds


def test_a_date_counts_from_now():
    assert 200 < retry_after_seconds(formatdate(time.time() + 300, usegmt=True), 600) <= 300
    assert retry_after_seconds("Sun, 06 Nov 1994 08:49:37 GMT", 600) == 0
