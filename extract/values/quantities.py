"""What numbers, counts and measures have in common: an amount and its qualifier."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Self

from extract.values.context import Context
from extract.values.numerals import parse_numeral
from extract.values.value import Fields, Value, present, spaced

_LARGEST = 1e300  # a whole number beyond this has no float


def _qualifier(words: str, before: str, after: str, context: Context) -> str | None:
    if between := context.pattern("between_before").search(before):
        return "at most" if between["low"] else "at least"
    if bound := context.pattern("bound_within").match(words) or context.pattern("bound_before").search(
        before
    ):
        return str(context.meaning("bound", bound["bound"]))
    if bound := context.pattern("bound_after").match(after.lstrip("-")):
        return str(context.meaning("trailing_bound", bound["bound"]))
    return "at least" if after.startswith("+") or words.endswith("+") else None


def _range(words: str, context: Context, whole: bool) -> tuple[float, float] | None:
    """The ends of "3 to 5" or "between 3 and 5"."""
    ends = context.pattern("between_both").match(words) or context.pattern("range").match(words)
    if ends is None:
        return None
    low, high = (parse_numeral(ends[end], context.lang, whole) for end in ("low", "high"))
    if low is None or high is None or low.vague or high.vague:
        return None
    # In "2 to 3 million", the scale is written once for both.
    scale = context.pattern("last_scale").search(ends["high"])
    factor = parse_numeral(f"1{scale[0]}", context.lang, whole) if scale else None
    if factor and low.value * factor.value < high.value:
        return low.value * factor.value, high.value
    return low.value, high.value


def words_with_scale(start: int, end: int, context: Context) -> tuple[str, str]:
    """The mention with any "million" that follows it, and the words after that."""
    words, after = context.words(start, end), context.after(end)
    scale = context.pattern("scale_after").match(after)
    return (f"{words} {scale[0]}", after[scale.end() :].lstrip()) if scale else (words, after)


@dataclass(frozen=True, kw_only=True)
class Quantity(Value):
    """An `amount` with its `qualifier`, such as "at least".

    A range has the qualifier "between", and a `minimum` and a `maximum` in place of an amount. "Hundreds" has
    the qualifier "vague", and only an `order` of size.
    """

    is_scalar = True

    amount: float | None = None
    qualifier: str | None = None
    minimum: float | None = None
    maximum: float | None = None
    order: float | None = None

    @classmethod
    def from_words(
        cls,
        words: str,
        before: str,
        after: str,
        context: Context,
        convert: Callable[[float], float | None],
        whole: bool = False,
    ) -> Self:
        """The quantity in plain words that hold no unit. `convert` gives a number in the kind's own unit."""
        if context.pattern("cut_off").match(after):
            return cls()
        if ends := _range(words, context, whole):
            return cls(qualifier="between", minimum=convert(ends[0]), maximum=convert(ends[1]))
        numeral = parse_numeral(words, context.lang, whole)
        if numeral is None:
            return cls()
        if numeral.vague:
            return cls(qualifier="vague", order=convert(numeral.value))
        qualifier = _qualifier(words, before, after, context) or ("about" if numeral.rounded else None)
        return cls(amount=convert(numeral.value), qualifier=qualifier)

    @classmethod
    def from_json(cls, filler: Mapping[str, Any]) -> Self:
        return cls(
            text=filler.get("text", ""),
            amount=filler.get("value"),
            qualifier=filler.get("qualifier"),
            minimum=filler.get("minimum"),
            maximum=filler.get("maximum"),
            order=filler.get("order"),
        )

    def converted(self, convert: Callable[[float], float]) -> Self:
        """The quantity with each of its numbers converted."""
        amount, minimum, maximum, order = (
            None if number is None else convert(number)
            for number in (self.amount, self.minimum, self.maximum, self.order)
        )
        return replace(self, amount=amount, minimum=minimum, maximum=maximum, order=order)

    @property
    def value(self) -> float | None:
        return self.amount

    @property
    def details(self) -> Fields:
        return present(qualifier=self.qualifier, minimum=self.minimum, maximum=self.maximum, order=self.order)

    @property
    def label(self) -> str:
        return spaced(self.qualifier, self.amount) if self.is_known else self.wording

    @property
    def _unknown_key(self) -> str:
        return f"?{self.order}" if self.order else super()._unknown_key

    @property
    def number(self) -> float | None:
        given = (number for number in (self.amount, self.minimum, self.order) if number is not None)
        return next((float(min(number, _LARGEST)) for number in given), None)

    @property
    def search_terms(self) -> tuple[float | str, ...]:
        return () if self.number is None else (self.number,)

    def size(self, published: date | None) -> float | None:
        return self.amount

    def distance(self, other: Self) -> float | None:
        """The difference between the two amounts."""
        return None if self.amount is None or other.amount is None else abs(self.amount - other.amount)
