"""Quantities with a unit, such as lengths, areas and speeds."""

from dataclasses import dataclass
from functools import cache
from typing import ClassVar, Self

from extract.text.lexicon import spellings, word_list
from extract.text.patterns import any_of, plain_phrase
from extract.values.context import Context
from extract.values.quantities import Quantity
from extract.values.value import spaced

Symbols = tuple[tuple[str, float], ...]


@cache
def _units(symbols: Symbols, names: str, lang: str) -> tuple[dict[str, float], str]:
    """The size of each unit, and a pattern for any of them."""
    sizes = spellings(dict(symbols)) | word_list(lang, names)
    return sizes, any_of(sizes)


@dataclass(frozen=True, kw_only=True)
class Measure(Quantity):
    """A quantity that is converted to the kind's own `unit`.

    A subclass gives the size of each international symbol. A language adds the names of units in the word
    list `<kind>_unit`.
    """

    mention_starts = "amount_start"
    unit: ClassVar[str]
    symbols: ClassVar[Symbols] = ()
    """Each symbol, as its spellings joined by "|", and its size in the kind's own unit."""

    @classmethod
    def unit_pattern(cls, lang: str) -> str:
        return _units(cls.symbols, f"{cls.kind}_unit", lang)[1]

    @classmethod
    def mention_pattern(cls, lang: str) -> str:
        return rf"{{start}}({{amount}}(?: {{of}})?~{cls.unit_pattern(lang)}){{unit_end}}"

    @classmethod
    def parse(cls, start: int, end: int, context: Context) -> Self:
        """The unit may also stand just after the mention."""
        words, after = context.words(start, end), context.after(end)
        units = context.pattern(f"(?<![a-z]){cls.unit_pattern(context.lang)}")
        if unit := units.search(words):
            words = words[: unit.start()].rstrip(" -")
        elif unit := units.match(after.lstrip("- ")):
            after = after.lstrip("- ")[unit.end() :].lstrip()
        else:
            return cls()
        sizes, _ = _units(cls.symbols, f"{cls.kind}_unit", context.lang)
        size = sizes[plain_phrase(unit[0])]
        if words in word_list(context.lang, "indefinite"):
            words = "1"

        def convert(number: float) -> float:
            return cls.rounded(float(number * size), size)

        return cls.from_words(words, context.before(start), after, context, convert)

    @classmethod
    def rounded(cls, amount: float, unit_size: float) -> float:
        """The amount without the false precision that a conversion gives."""
        return round(amount, 1 if amount >= 10 and unit_size != 1 else 4)

    @property
    def label(self) -> str:
        """As in "1,200 ha". Only a plain number keeps a zero after the point, as a magnitude of 6.0 does."""
        if self.amount is None:
            return self.wording
        return spaced(self.qualifier, f"{self.amount:,}".removesuffix(".0"), self.unit)
