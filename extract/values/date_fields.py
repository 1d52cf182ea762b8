"""What the words of a date mention say, before they are set against the publication date."""

import re
from dataclasses import dataclass
from datetime import date

from extract.text.lexicon import lexicon
from extract.text.patterns import meaning, pattern

_DIGITS = re.compile(r"\d+")


@dataclass(slots=True)
class DateFields:
    """The parts of a date that a mention names.

    `step` is -2 for "before last", -1 for "last", 0 for "this" and 1 for "next". `relative` counts days: -1
    for "yesterday". `season` is its first month in the north. Of a run of days, `day` is the last, and
    `first_day` holds the month, if given, and the day of the first. `rival_days` are those that
    03/04/2031 may mean.
    """

    year: int | None = None
    short_year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    relative: int | None = None
    step: int | None = None
    unit: str | None = None
    part: str | None = None
    season: int | None = None
    first_day: tuple[int | None, int] | None = None
    rival_days: tuple[tuple[int, int], ...] = ()


def valid_date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _read_numeric(fields: DateFields, written: str, lang: str) -> None:
    """A date with dots has its day first in every language. "11/03" has no year."""
    parts = [written[:4], written[4:6], written[6:]] if written.isdigit() else _DIGITS.findall(written)
    orders = ["YMD"] if len(parts[0]) == 4 else ["DMY"] if "." in written else lexicon(lang)["date_orders"]
    month_days = {(int(parts[order.index("M")]), int(parts[order.index("D")])) for order in orders}
    possible = sorted(month_day for month_day in month_days if valid_date(2000, *month_day))
    if len(possible) == 1:
        fields.month, fields.day = possible[0]
    else:
        fields.rival_days = tuple(sorted(month_days))
    if len(parts) == 3:
        year = parts[orders[0].index("Y")]
        fields.year, fields.short_year = (int(year), None) if len(year) == 4 else (None, int(year))


def read_fields(words: str, lang: str) -> DateFields:
    """Where two days are named, as in "the night of Monday to Tuesday", the later one is kept."""
    fields = DateFields()
    for token in pattern(lang, "date_token").finditer(words):
        word = token[0]
        match token.lastgroup:
            case "numeric":
                _read_numeric(fields, word, lang)
            case "holiday":
                fields.month, fields.day = map(int, meaning(lang, "holiday", word).split("-"))
            case "year":
                fields.year = fields.year or int(word)
            case "short_year":
                fields.short_year = int(word[-2:])
            case "day":
                digits = _DIGITS.match(word)
                if fields.day and not fields.first_day:
                    fields.first_day = fields.month, fields.day
                fields.day = int(digits[0]) if digits else 1
            case "month" | "short_month" as word_list:
                fields.month = meaning(lang, word_list, word)
            case "weekday" | "short_weekday" as word_list:
                fields.weekday = meaning(lang, word_list, word)
            case "season":
                fields.season = meaning(lang, "season", word)
            case "relative":
                fields.relative = meaning(lang, "relative_day", word)
            case "part":
                fields.part = meaning(lang, "part_of_day", word)
            case "unit":
                fields.unit = meaning(lang, "time_unit", word)
            case "short_unit":
                fields.unit = fields.unit or meaning(lang, "short_time_unit", word)
            case "step":
                fields.step = meaning(lang, "step", word)
    if pattern(lang, "before_last").search(words):
        fields.step = -2
    if fields.first_day and fields.first_day[0] is None and fields.day and fields.first_day[1] > fields.day:
        fields.first_day = None  # the run starts in the month before, which is not named
    return fields
