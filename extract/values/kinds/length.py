"""Lengths, in kilometres."""

from dataclasses import dataclass
from typing import Self

from extract.text.lexicon import word_list
from extract.values.context import Context
from extract.values.quantities import Quantity


@dataclass(frozen=True, kw_only=True)
class Length(Quantity):
    """A distance or a depth. Its unit may also stand just after the mention."""

    kind = "length"
    mention_pattern = "length_mention"
    unit = "km"

    @classmethod
    def parse(cls, start: int, end: int, context: Context) -> Self:
        words, after = context.words(start, end), context.after(end)
        if unit := context.pattern("unit").search(words):
            words = words[: unit.start()].rstrip(" -")
        elif unit := context.pattern("unit").match(after.lstrip("- ")):
            after = after.lstrip("- ")[unit.end() :].lstrip()
        else:
            return cls()
        kilometres = context.meaning("length_unit", unit["unit"])
        if words in word_list(context.lang, "indefinite"):
            words = "1"

        def convert(number: float) -> float:
            return round(float(number * kilometres), 2 if number * kilometres >= 1 and kilometres > 1 else 4)

        return cls.from_words(words, context.before(start), after, context, convert)
