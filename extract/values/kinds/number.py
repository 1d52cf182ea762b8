"""Numbers without a unit, such as a magnitude."""

from dataclasses import dataclass
from typing import Self

from extract.values.context import Context
from extract.values.quantities import Quantity, words_with_scale


@dataclass(frozen=True, kw_only=True)
class Number(Quantity):
    """A number, which may be negative and have decimals."""

    kind = "number"

    @classmethod
    def mention_pattern(cls, lang: str) -> str:
        return "number_mention"

    @classmethod
    def parse(cls, start: int, end: int, context: Context) -> Self:
        words, after = words_with_scale(start, end, context)
        # A hyphen after a word joins it ("magnitude-7"); only after a space is it a sign.
        has_sign_before = context.words(max(0, start - 2), start) == "-" == context.words(start - 1, start)
        sign = -1 if words.startswith("-") or has_sign_before else 1
        return cls.from_words(words, context.before(start), after, context, lambda number: sign * number)
