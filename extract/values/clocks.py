"""The hour and minute that a time mention gives, in whatever zone it is written."""

from datetime import time

from extract.values.context import Context
from extract.values.numerals import parse_numeral

_MINUTES_A_DAY = 24 * 60


def _number(words: str | None, context: Context) -> int:
    numeral = parse_numeral(words or "", context.lang)
    return int(numeral.value) if numeral else 0


def _on_24_hours(hour: int, words: str, start: int, end: int, context: Context) -> int:
    following = context.pattern("half_after").match(context.after(end, 30))
    half = context.pattern("clock_half").search(f"{words} {following[0] if following else ''}")
    if half and half["letter"]:
        return hour % 12 + (12 if half["letter"] == "p" else 0)
    half = half or context.pattern("half_before").search(context.before(start, 40))
    if half is None or words.startswith("0"):  # a leading zero marks the 24-hour clock
        return hour
    part = context.meaning("part_of_day", half["part"])
    if hour == 12:
        return 12 if part == "afternoon" else 0
    return hour + 12 if part == "afternoon" or (part != "morning" and hour >= 5) else hour


def read_clock(start: int, end: int, context: Context) -> time | None:
    words = context.words(start, end)
    shift = context.pattern("clock_shift").search(words)
    bare = words.replace(shift[0], " ") if shift else words
    named = context.pattern("clock_name").match(bare)
    second = 0
    if named:
        hour, minute = context.meaning("named_hour", named["hour"]), _number(bare[named.end() :], context)
    else:
        written = context.pattern("clock_digits").search(bare) or context.pattern("clock_words").search(bare)
        if written is None or any(map(str.isdigit, bare[written.end() :])):
            return None
        hour, minute = _number(written["hour"], context), _number(written["minute"], context)
        second = int(written.groupdict().get("second") or 0)
        if 1 <= hour <= 12:
            hour = _on_24_hours(hour, words, start, end, context)
    if hour > 24 or minute > 59 or second > 59:
        return None
    minutes = (
        hour * 60 + minute + (context.meaning("minute_shift", shift["shift"]) if shift else 0)
    ) % _MINUTES_A_DAY
    return time(minutes // 60, minutes % 60, second)


def clock_qualifier(start: int, context: Context) -> str | None:
    """One of "about", "before" and "after", or None for an exact time."""
    bound = context.pattern("time_bound_before").search(context.before(start, 40))
    return str(context.meaning("time_bound", bound["bound"])) if bound else None
