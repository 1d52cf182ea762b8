"""Numbers, counts and lengths, each with the qualifier that the article gives it."""

from collections.abc import Callable

from pydantic import JsonValue

from extract.text.lexicon import word_list
from extract.values.context import Context, Reading
from extract.values.numerals import parse_numeral


def _qualifier(words: str, before: str, after: str, context: Context) -> str | None:
    if between := context.pattern("between_before").search(before):
        return "at most" if between["low"] else "at least"
    bound = (
        context.pattern("bound_within").match(words)
        or context.pattern("bound_before").search(before)
        or context.pattern("bound_after").match(after.lstrip("-"))
    )
    if bound is None:
        return "at least" if after.startswith("+") or words.endswith("+") else None
    return str(
        context.meaning(
            "trailing_bound" if bound.re is context.pattern("bound_after") else "bound", bound["bound"]
        )
    )


def _read(
    words: str,
    before: str,
    after: str,
    context: Context,
    convert: Callable[[float], JsonValue],
    whole: bool = False,
) -> Reading:
    if ends := context.pattern("between_both").match(words) or context.pattern("range").match(words):
        low, high = (parse_numeral(ends[end], context.lang, whole) for end in ("low", "high"))
        if low and high and not (low.vague or high.vague):
            # In "2 to 3 million", the scale is written once for both.
            scale = context.pattern("scale_after").search(ends["high"])
            factor = parse_numeral(scale[0], context.lang) if scale else None
            least = (
                low.value * factor.value if factor and low.value * factor.value < high.value else low.value
            )
            return Reading(
                None, {"qualifier": "between", "minimum": convert(least), "maximum": convert(high.value)}
            )
    numeral = parse_numeral(words, context.lang, whole)
    if numeral is None:
        return Reading()
    if numeral.vague:
        return Reading(None, {"qualifier": "vague", "order": convert(numeral.value)})
    qualifier = _qualifier(words, before, after, context) or ("about" if numeral.rounded else None)
    return Reading(convert(numeral.value), {"qualifier": qualifier} if qualifier else {})


def _with_scale(start: int, end: int, context: Context) -> tuple[str, str]:
    """The mention with any "million" that follows it, and the words after that."""
    words, after = context.words(start, end), context.after(end)
    scale = context.pattern("scale_after").match(after)
    return (f"{words} {scale[0]}", after[scale.end() :].lstrip()) if scale else (words, after)


def read_number(start: int, end: int, context: Context) -> Reading:
    words, after = _with_scale(start, end, context)
    # A hyphen after a word joins it ("magnitude-7"); only after a space is it a sign.
    negative = words.startswith("-") or context.words(max(0, start - 2), start) == "-" == context.words(
        start - 1, start
    )
    sign = -1 if negative else 1
    return _read(words, context.before(start), after, context, lambda value: sign * value)


def read_count(start: int, end: int, context: Context) -> Reading:
    words, after = _with_scale(start, end, context)
    if words in word_list(context.lang, "nobody"):
        return Reading(0)
    if words in word_list(context.lang, "indefinite"):
        return Reading(1)
    return _read(
        words,
        context.before(start),
        after,
        context,
        lambda value: int(value) if value % 1 == 0 else None,
        whole=True,
    )


def read_length(start: int, end: int, context: Context) -> Reading:
    """In kilometres. The unit may also stand just after the mention."""
    words, after = context.words(start, end), context.after(end)
    if unit := context.pattern("unit").search(words):
        words = words[: unit.start()].rstrip(" -")
    elif unit := context.pattern("unit").match(after.lstrip("- ")):
        after = after.lstrip("- ")[unit.end() :].lstrip()
    else:
        return Reading()
    kilometres = context.meaning("length_unit", unit["unit"])
    if words in word_list(context.lang, "indefinite"):
        words = "1"

    def convert(value: float) -> float:
        return round(float(value * kilometres), 2 if value * kilometres >= 1 and kilometres > 1 else 4)

    return _read(words, context.before(start), after, context, convert)
