"""Moving spans onto the text that they quote."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate

Span = tuple[int, int]
Quoted = tuple[int, int, str | None]

_REACH = 100


def _words(text: str) -> list[str]:
    return unicodedata.normalize("NFKC", text).casefold().split()


def _fits(text: str, span: Span, quote: str | None) -> bool:
    start, end = span
    return 0 <= start <= end <= len(text) and (quote is None or _words(text[start:end]) == _words(quote))


def _nearest(text: str, start: int, quote: str | None) -> Span | None:
    if not quote or not quote.strip():
        return None
    pattern = re.compile(r"\s+".join(map(re.escape, quote.split())))
    found = pattern.finditer(text, max(0, start - _REACH), max(0, start + len(quote) + _REACH))
    cut_off = (start, len(text)) if 0 <= start < len(text) and quote.startswith(text[start:]) else None
    return min((match.span() for match in found), key=lambda span: abs(span[0] - start), default=cut_off)


def _recounted(widths: Iterable[int]) -> Callable[[int], int]:
    """From offsets that give each character this width, to offsets in characters."""
    return partial(bisect_left, [0, *accumulate(widths)])


def from_utf16(text: str) -> Callable[[int], int]:
    return _recounted(1 + (char > "\uffff") for char in text)


def _other_countings(text: str, spans: Sequence[Quoted]) -> Iterator[Callable[[int], int]]:
    """Tools count UTF-16 units or bytes, line ends get converted, and a header shifts everything."""
    yield from_utf16(text)
    yield _recounted(len(char.encode(errors="replace")) for char in text)
    yield _recounted(char != "\r" for char in text)
    yield _recounted(1 + (char == "\n") for char in text)
    shifts = Counter(near[0] - start for start, _, quote in spans if (near := _nearest(text, start, quote)))
    for shift, _ in shifts.most_common(1):
        yield shift.__add__


def align(text: str, spans: Sequence[Quoted]) -> list[Span | None]:
    """Take the way of counting that fits most quotes, then look near by for the rest. None is not found."""
    readings = [[(start, end) for start, end, _ in spans]]
    quotes = [quote for _, _, quote in spans]

    def fitting(reading: list[Span]) -> int:
        pairs = zip(reading, quotes, strict=True)
        return sum(quote is None or _fits(text, span, quote) for span, quote in pairs)

    if fitting(readings[0]) < len(spans):
        readings += [
            [(to(start), to(end)) for start, end, _ in spans] for to in _other_countings(text, spans)
        ]
    return [
        span if _fits(text, span, quote) else _nearest(text, span[0], quote)
        for span, quote in zip(max(readings, key=fitting), quotes, strict=True)
    ]
