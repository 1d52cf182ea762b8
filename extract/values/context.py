"""The article around a mention, which a value is read with."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from extract.text.folding import PARAGRAPH, plain
from extract.text.patterns import find_spans, meaning, pattern
from extract.values.periods import Period

Span = tuple[int, int]
_WINDOW = 80


@dataclass(frozen=True, slots=True)
class Context:
    """An article, and what is known so far of one of its events.

    `places` are the spans of place names, the event's own first. They choose among namesakes, and say where
    "local time" is. `day` is the event's date, which a time needs to become an instant. The article's
    `url` hints at the country of local news.
    """

    text: str
    lang: str
    published: str | None = None
    places: Sequence[Span] = ()
    day: str | None = None
    url: str | None = None

    @property
    def event_day(self) -> date | None:
        """The event's date, if it is as exact as a day."""
        period = Period.from_iso(self.day) if self.day else None
        return period.first if period and period.precision == "day" else None

    def words(self, start: int, end: int) -> str:
        return plain(self.text[start:end])

    def before(self, start: int, width: int = _WINDOW) -> str:
        """The plain words that lead up to an offset, within its paragraph."""
        return self.words(max(0, start - width), start).rpartition(PARAGRAPH)[2].lstrip()

    def after(self, end: int, width: int = _WINDOW) -> str:
        return self.words(end, end + width).partition(PARAGRAPH)[0].rstrip()

    def mentions(self, name: str, start: int, end: int) -> list[Span]:
        """The mentions that a pattern finds in a stretch, less any that its edges may have cut."""
        start = max(0, start)
        spans = [(start + a, start + b) for a, b in find_spans(name, self.text[start:end], self.lang)]
        return [(a, b) for a, b in spans if (a > start or start == 0) and b < end]

    def pattern(self, name: str) -> re.Pattern[str]:
        return pattern(self.lang, name)

    def meaning(self, word_list: str, phrase: str) -> Any:
        return meaning(self.lang, word_list, phrase)
