"""What the words of a date mention say, before they are set against the publication date."""

import re
from dataclasses import dataclass
from datetime import date

from extract.text.lexicon import lexicon
from extract.text.patterns import meaning, pattern

_DIGITS = re.compile(r"\d+")


@dataclass(slots=True)
class Fields:
    """`step` is -1 for "last", 0 for "this" and 1 for "next". `relative` counts days: -1 for "yesterday"."""

    year: int | None = None
    short_year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    relative: int | None = None
    step: int | None = None
    unit: str | None = None
    part: str | None = None
    ambiguous: bool = False


def valid_date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _read_numeric(fields: Fields, written: str, lang: str) -> None:
    parts = _DIGITS.findall(written)
    orders = ["YMD"] if len(parts[0]) == 4 else lexicon(lang)["date_orders"]
    month_days = {(int(parts[order.index("M")]), int(parts[order.index("D")])) for order in orders}
    possible = [month_day for month_day in month_days if valid_date(2000, *month_day)]
    fields.ambiguous = len(possible) != 1
    if not fields.ambiguous:
        fields.month, fields.day = possible[0]
        year = parts[orders[0].index("Y")]
        fields.year, fields.short_year = (int(year), None) if len(year) == 4 else (None, int(year))


def read_fields(words: str, lang: str) -> Fields:
    """Where two days are named, as in "the night of Monday to Tuesday", the later one is kept."""
    fields = Fields()
    for token in pattern(lang, "date_token").finditer(words):
        word = token[0]
        match token.lastgroup:
            case "numeric":
                _read_numeric(fields, word, lang)
            case "holiday":
                fields.month, fields.day = map(int, meaning(lang, "holiday", word).split("-"))
            case "year":
                fields.year = int(word)
            case "short_year":
                fields.short_year = int(word[1:])
            case "day":
                digits = _DIGITS.match(word)
                fields.day = int(digits[0]) if digits else 1
            case "month":
                fields.month = meaning(lang, "month", word)
            case "weekday":
                fields.weekday = meaning(lang, "weekday", word)
            case "relative":
                fields.relative = meaning(lang, "relative_day", word)
            case "part":
                fields.part = meaning(lang, "part_of_day", word)
            case "unit":
                fields.unit = meaning(lang, "time_unit", word)
            case "step":
                fields.step = meaning(lang, "step", word)
    return fields
