"""Counts of people or things."""

from dataclasses import dataclass
from typing import Self

from extract.text.lexicon import word_list
from extract.values.context import Context
from extract.values.quantities import Quantity, words_with_scale


def _whole(number: float) -> int | None:
    return int(number) if number % 1 == 0 else None


@dataclass(frozen=True, kw_only=True)
class Count(Quantity):
    """A whole number. "1,234" and "1.234" are both 1234, whatever the language."""

    kind = "count"
    mention_pattern = "number_mention"
    usual_types = ("number", "count", "cardinal")

    @classmethod
    def parse(cls, start: int, end: int, context: Context) -> Self:
        words, after = words_with_scale(start, end, context)
        if words in word_list(context.lang, "nobody"):
            return cls(amount=0)
        if words in word_list(context.lang, "indefinite"):
            return cls(amount=1)
        return cls.from_words(words, context.before(start), after, context, _whole, whole=True)
