"""Moving spans onto the text that they quote."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate

import regex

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


def recounting(text: str, *, utf16: bool = False, short_line_ends: bool = False) -> Callable[[int], int]:
    """From a tool's offsets to ours. It may count an emoji as two, and a Windows line end as one."""
    widths = [1 + (utf16 and char > "\uffff") for char in text]
    if short_line_ends:
        for line_end in re.finditer("\r\n", text):
            widths[line_end.start()] = 0
    return _recounted(widths)


def recounting_graphemes(text: str) -> Callable[[int], int]:
    """From offsets that count what a reader sees as one character, such as a letter with its accents."""
    ends = {grapheme.end() for grapheme in regex.finditer(r"\X", text)}
    return _recounted(end in ends for end in range(1, len(text) + 1))


def _other_countings(text: str, spans: Sequence[Quoted]) -> Iterator[Callable[[int], int]]:
    """Tools count UTF-16 units, bytes or graphemes, line ends get converted, and a header shifts it all."""
    yield recounting(text, utf16=True)
    yield _recounted(len(char.encode(errors="replace")) for char in text)
    yield recounting(text, short_line_ends=True)
    yield recounting(text, utf16=True, short_line_ends=True)
    yield _recounted(1 + (char == "\n") for char in text)
    yield recounting_graphemes(text)
    shifts = Counter(near[0] - start for start, _, quote in spans if (near := _nearest(text, start, quote)))
    for shift, _ in shifts.most_common(1):
        yield shift.__add__


def align(text: str, spans: Sequence[Quoted]) -> list[Span | None]:
    """Each span by the counting that fits most quotes, or else at its quote near by, or else None."""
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
