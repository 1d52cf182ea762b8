"""The days that a date mention means, set against the publication date in its own zone."""

import re
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import lru_cache

from extract.text.folding import fold
from extract.text.patterns import find_spans, meaning, pattern
from extract.text.tenses import TENSES, temporal_cues
from extract.values.clocks import clock_qualifier, read_clock
from extract.values.context import Context, Span
from extract.values.date_fields import Fields, read_fields, valid_date
from extract.values.instants import local_zone
from extract.values.namesakes import event_places
from extract.values.numerals import parse_numeral
from extract.values.periods import Period

_DAY = timedelta(days=1)
_YEARS = range(1000, 3000)  # 0001-01-01 and 9999-12-31 are how databases write "no date"
_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14}
_YEARS_IN = {"year": 1, "decade": 10, "century": 100}
_NEARBY = 1500  # characters within which another mention can bear on this one
_SAME_PASSAGE = 400
_FAR_EAST = 60  # degrees of longitude from which it is often tomorrow for a Western newsroom
_TOKEN = re.compile(r"[^\W\d_]+|\S")
_CLAUSE_END = re.compile(r"[.;:!?]\s|\n\s*\n")


def _dated(year: int, month: int | None = None, day: int | None = None) -> Period | None:
    exists = year in _YEARS and valid_date(year, month or 1, (month and day) or 1)
    return Period.of_calendar(year, month, day) if exists else None


def _moved(origin: Period, count: int, unit: str | None) -> Period | None:
    """So many units on, known only to that unit: "two years ago" is a year and not a day."""
    if unit in _YEARS_IN:
        return _dated(origin.first.year + count * _YEARS_IN[unit]) if unit == "year" else None
    if unit == "month" and origin.precision != "year":
        year, month = divmod(origin.first.year * 12 + origin.first.month - 1 + count, 12)
        return _dated(year, month + 1)
    if unit not in _DAYS_IN or origin.precision != "day":
        return None
    day = origin.first + count * _DAYS_IN[unit] * _DAY
    return Period.of_day(day) if unit == "day" else Period(day - 3 * _DAY, day + 3 * _DAY)


@lru_cache(maxsize=2)
def _weekdays_named(text: str, lang: str) -> frozenset[int]:
    return frozenset(
        meaning(lang, "weekday", word) for word in pattern(lang, "weekday_word").findall(fold(text))
    )


@lru_cache(maxsize=2)
def _years_given(text: str, lang: str) -> dict[tuple[int | None, int | None], set[int]]:
    """The years that the article gives with each month and day."""
    years: dict[tuple[int | None, int | None], set[int]] = {}
    for start, end in find_spans("date_mention", text, lang):
        fields = read_fields(fold(text[start:end]), lang)
        if fields.year:
            years.setdefault((fields.month, fields.day), set()).add(fields.year)
    return years


class _Mention:
    """A date mention, with the rules that resolve it."""

    def __init__(self, span: Span, context: Context) -> None:
        # The span may be part of a longer expression: "July" of "last July", "May 12" of "May 12, 2008".
        around = context.mentions("date_mention", span[0] - 50, span[1] + 50)
        self.start, self.end = next((s for s in around if s[0] <= span[0] and span[1] <= s[1]), span)
        self.context = context
        self.words = context.words(self.start, self.end)
        self.fields = read_fields(self.words, context.lang)
        published = datetime.fromisoformat(context.published) if context.published else None
        self.published = published if published and published.year in _YEARS else None
        if not self.fields.year and (
            shared := context.pattern("shared_ending").match(context.after(self.end))
        ):
            rest = read_fields(shared["rest"], context.lang)
            if (
                self.fields.day
                and (rest.month or rest.year)
                and (rest.month or 13) >= (self.fields.month or 0)
            ):
                self.fields.month, self.fields.year = self.fields.month or rest.month, rest.year

    def says(self, name: str) -> re.Match[str] | None:
        return self.context.pattern(name).search(self.words)

    def period(self) -> Period | None:
        fields = self.fields
        if fields.ambiguous:
            return None
        if self.says("night_between") or self.says("last_evening"):
            return self._night()
        if self.says("ago") or (not fields.year and fields.weekday is None and self.says("from_last_date")):
            return self._counted()
        return self._named(fields)

    def _named(self, fields: Fields) -> Period | None:
        year = fields.year or self._full_year(fields.short_year)
        if year:
            return _dated(year, fields.month, fields.day)
        if self.published is None or fields.short_year is not None:
            return None
        today = self.published.date()
        if fields.month:
            return self._in_some_year(fields.month, today)
        if fields.relative is not None or self.says("tomorrow"):
            return Period.of_day(
                self._today(today) + (1 if fields.relative is None else fields.relative) * _DAY
            )
        if fields.weekday is not None:
            return self._on_weekday(fields.weekday, today)
        if fields.unit == "weekend":
            saturday = today - (today.weekday() - 5) % 7 * _DAY
            return None if self._is_ahead() else Period(saturday, saturday + _DAY)
        if fields.unit == "week" and fields.step is not None:
            monday = today + (7 * fields.step - today.weekday()) * _DAY
            return Period(monday, monday + 6 * _DAY)
        if fields.step is None:
            return None
        if fields.part or self.says("named_hour"):
            return Period.of_day(self._today(today) + fields.step * _DAY)
        return _moved(Period.of_day(today), fields.step, fields.unit)

    def _full_year(self, short: int | None) -> int | None:
        if short is None:
            return None
        if self.published:
            return self.published.year - (self.published.year - short) % 100
        given = {
            year for years in _years_given(self.context.text, self.context.lang).values() for year in years
        }
        return next((year for year in sorted(given, reverse=True) if year % 100 == short), None)

    def _is_ahead(self) -> bool:
        """Whether the date is still to come: "next Friday", or "will strike on Friday"."""
        if self.fields.step:
            return self.fields.step > 0
        text = self.context.text
        clause = _CLAUSE_END.split(text[max(0, self.start - 70) : self.start])[-1]
        words = _TOKEN.findall(clause.lower())
        # The nearest verb before the date decides, as in "said that it will open on Friday".
        for size in (5, len(words)):
            if tenses := temporal_cues(words[-size:], self.context.lang) & TENSES:
                return tenses == {"future"}
        return False

    def _in_some_year(self, month: int, today: date) -> Period | None:
        fields = self.fields
        if fields.unit == "year" and fields.step is not None:  # "in May last year"
            return _dated(today.year + fields.step, month, fields.day)
        if fields.day:
            latest = today - _DAY if fields.step == -1 else today + _DAY
            passed = (month, fields.day) <= (latest.month, latest.day)
        else:
            latest = today
            passed = month < today.month or (month == today.month and fields.step != -1)
        year = latest.year - (not passed)
        if self._is_ahead() and (
            (year, month, fields.day or today.day) < today.timetuple()[:3] or fields.step
        ):
            year += 1
        day = valid_date(year, month, fields.day) if fields.day else None
        if day and not -7 <= (today - day).days <= 7:
            given = _years_given(self.context.text, self.context.lang).get((month, fields.day), ())
            if len(given) == 1 and fields.step is None:  # the article has already said which 12 May
                return _dated(min(given), month, fields.day)
            if fields.weekday not in (None, day.weekday()):
                following = valid_date(year + 1, month, day.day)
                return (
                    Period.of_day(following) if following and following.weekday() == fields.weekday else None
                )
        return _dated(year, month, fields.day)

    def _on_weekday(self, weekday: int, today: date) -> Period | None:
        fields = self.fields
        back = (today.weekday() - weekday) % 7
        if fields.unit == "week" and fields.step is not None:  # "Monday last week"
            day = today + (weekday - today.weekday() + 7 * fields.step) * _DAY
        elif fields.day:  # "lundi 12"
            nearby = (today + (7 * weeks - back) * _DAY for weeks in (0, 1, -1, -2, -3, 2, 3))
            found = next((day for day in nearby if day.day == fields.day), None)
            return Period.of_day(found) if found else None
        elif self._is_ahead():
            day = today + (-back % 7 or (7 if fields.step else 0)) * _DAY
        elif fields.step == -1:
            day = today - (back or 7) * _DAY
        else:
            day = today + _DAY if back == 6 and self._today(today) > today else today - back * _DAY
        return Period.of_day(day)

    def _today(self, today: date) -> date:
        """The date at the event when the article came out. East of the newsroom, that may be tomorrow's.

        With no hour of publication to go by, it takes fresh news from the East: an article that names
        tomorrow's weekday, none of the four after it, and a clock time.
        """
        context, published = self.context, self.published
        named = _weekdays_named(context.text, context.lang)
        if (today.weekday() + 1) % 7 not in named or published is None:
            return today
        if published.tzinfo and (zone := local_zone(context)):
            return max(today, published.astimezone(zone).date())
        older = any((today.weekday() + ahead) % 7 in named for ahead in range(2, 6))
        place = next(event_places(context, limit=3), None)
        if older or place is None or place.longitude < _FAR_EAST:
            return today
        fresh = self.fields.part == "morning" or today.weekday() in named or self._clocks(_NEARBY)
        return today + _DAY if fresh else today

    def _clocks(self, within: int) -> list[Span]:
        spans = self.context.mentions("time_mention", self.start - within, self.end + within)
        return sorted(spans, key=lambda span: max(span[0] - self.end, self.start - span[1]))

    def _night(self) -> Period | None:
        """A night has two dates. The nearest night-time hour says which; failing that, details give both."""
        fields = self.fields
        if fields.weekday is None and not fields.day:
            morning = Period.of_day(self._today(self.published.date())) if self.published else None
        else:
            morning = self._named(replace(fields, step=None if fields.step == 0 else fields.step))
        if morning is None or morning.precision != "day":
            return morning
        second = morning.first
        for start, end in self._clocks(_SAME_PASSAGE):
            clock = read_clock(start, end, self.context)
            if clock is None or 8 <= clock.hour < 19 or (clock.hour < 8 and self.says("last_evening")):
                continue
            at_midnight = (clock.hour, clock.minute) == (0, 0)
            qualifier = clock_qualifier(start, self.context) if at_midnight else None
            if qualifier == "about":
                return Period(second - _DAY, second)
            return Period.of_day(second - _DAY if clock.hour >= 19 or qualifier == "before" else second)
        return Period(second - _DAY, second, usual_day=second - _DAY if self.says("last_evening") else second)

    def _counted(self) -> Period | None:
        """So long before publication ("two years ago"), or from the date named last ("a day earlier")."""
        context = self.context
        elapsed, eve = self.says("elapsed_parts"), self.says("day_before")
        unit = "day" if eve else self.fields.unit
        numeral = parse_numeral(elapsed["amount"], context.lang) if elapsed else None
        count = int(numeral.value) if numeral else 2 if eve and eve["twice"] else 1
        hedged = context.pattern("bound_before").search(context.before(self.start, 30)) or self.says("hedge")
        if hedged or (numeral and (numeral.vague or numeral.rounded)):
            return None
        if self.says("loose_period"):
            count, unit = count // 7, "week"
        if self.says("ago"):
            return _moved(Period.of_day(self.published.date()), -count, unit) if self.published else None
        origin, way = self._last_date(), self.says("from_last_date")
        if origin is None or way is None:
            return None
        moved = _moved(origin, -count if way["back"] else count if way["on"] else 0, unit)
        if self.fields.month and unit == "year" and moved:  # "in May that year"
            return _dated(moved.first.year, self.fields.month, self.fields.day)
        return moved

    def _last_date(self) -> Period | None:
        spans = self.context.mentions("date_mention", self.start - _NEARBY, self.start)
        earlier = _Mention(spans[-1], self.context) if spans else None
        # A chain of such references is too easily misread.
        period = None if earlier is None or earlier.says("from_last_date") else earlier.period()
        return period.named if period else None


def resolve_date(span: Span, context: Context) -> Period | None:
    """The days that a mention may mean, or None if the article does not settle them."""
    return _Mention(span, context).period()
