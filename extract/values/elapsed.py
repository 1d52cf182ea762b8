"""Dates that are counted from another one: "two years ago", "a day earlier", "five days after the quake"."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from extract.values.context import Context
from extract.values.date_fields import valid_date
from extract.values.numerals import parse_numeral
from extract.values.periods import Period, calendar_period

_DAY = timedelta(days=1)
_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14}
_HOURS_IN = {"minute": 1 / 60, "hour": 1}
_FEW = (2, 6)  # the least and the most that "a few" may be
_MOST_DAYS = 100_000
_SAME_DAY_HOURS = 3  # with no hour of publication, this much earlier is taken to be the same day


@dataclass(frozen=True, slots=True)
class Duration:
    """So many units of time. `count` is None for "a few".

    It is `rough` after a word such as "about", and `exact` with one such as "to the day".
    """

    count: int | None
    unit: str | None
    rough: bool = False
    exact: bool = False


def read_duration(words: str, unit: str | None, before: str, after: str, context: Context) -> Duration:
    """`words` are the mention's, and hold one `unit` unless they give a number."""
    if eve := context.pattern("day_before").search(words):
        return Duration(2 if eve["twice"] else 1, "day")
    elapsed = context.pattern("elapsed_parts").search(words)
    numeral = parse_numeral(elapsed["amount"], context.lang, whole=True) if elapsed else None
    count = 1 if numeral is None else int(numeral.value)
    if context.pattern("loose_period").search(words):
        count, unit = count // 7, "week"
    is_hedged = context.pattern("bound_before").search(before) or context.pattern("hedge").search(words)
    is_vague = (numeral and numeral.vague) or (not numeral and context.pattern("some_units").search(words))
    return Duration(
        count=None if is_vague else count,
        unit=unit,
        rough=bool(is_hedged or (numeral and numeral.rounded)),
        exact=bool(context.pattern("to_the_day").search(f"{before[-20:]} {words} {after[:25]}")),
    )


def _by_days(origin: date, duration: Duration, sign: int) -> Period | None:
    size = _DAYS_IN[str(duration.unit)]
    if duration.count is None:
        first, last = sorted(origin + sign * few * size * _DAY for few in _FEW)
        return Period.of_days(first, last)
    if duration.count * size > _MOST_DAYS:
        return None
    day = origin + sign * duration.count * size * _DAY
    if duration.exact or (size == 1 and not duration.rough):
        return Period.of_day(day)
    slack = min(3 if size > 1 else 2, duration.count * size - 1) * _DAY
    return Period.of_days(day - slack, day + slack)


def moved(origin: Period, duration: Duration, sign: int) -> Period | None:
    """So long after the origin, or before it, known only to that unit: "two years ago" is a year, no day."""
    start = origin.first
    if duration.unit in _DAYS_IN:
        return _by_days(start, duration, sign) if origin.precision == "day" else None
    if duration.count is None or duration.rough:
        return None
    day = start.day if duration.exact and origin.precision == "day" else None
    if duration.unit == "year":
        return calendar_period(start.year + sign * duration.count, day and start.month, day)
    if duration.unit == "month" and origin.precision != "year":
        year, month = divmod(start.year * 12 + start.month - 1 + sign * duration.count, 12)
        return calendar_period(year, month + 1, day if day and valid_date(2000, month + 1, day) else None)
    return None


def before_now(now: datetime, duration: Duration) -> Period | None:
    """As `moved`, back from a moment, and so also by hours and minutes."""
    if duration.unit not in _HOURS_IN:
        return moved(Period.of_day(now.date()), duration, -1)
    hours = (_FEW[0] if duration.count is None else duration.count) * _HOURS_IN[duration.unit]
    if hours > _MOST_DAYS:
        return None
    if now.tzinfo or hours % 24 == 0:
        return Period.of_day((now - timedelta(hours=hours)).date())
    last = now.date() - hours // 24 * _DAY
    return Period.of_day(last) if hours % 24 <= _SAME_DAY_HOURS else Period.of_days(last - _DAY, last)


def ending_today(today: date, duration: Duration) -> Period | None:
    """The period of "the past two weeks" or "recent days"."""
    size = _DAYS_IN.get(str(duration.unit)) or {"month": 30, "hour": 1 / 24}.get(str(duration.unit))
    if size is None:
        return None
    days = size * (sum(_FEW) // 2 if duration.count is None else duration.count)
    return Period.of_days(today - round(days) * _DAY, today) if days <= _MOST_DAYS else None
