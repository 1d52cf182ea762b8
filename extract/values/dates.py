"""The days that a date mention means, set against the publication date and the rest of the article."""

import re
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import cached_property, lru_cache

from extract.text.folding import fold
from extract.text.patterns import find_spans
from extract.text.tenses import TENSES, temporal_cues
from extract.values.clocks import clock_qualifier, read_clock
from extract.values.context import Context, Span
from extract.values.date_fields import DateFields, read_fields, valid_date
from extract.values.elapsed import Duration, before_now, ending_today, moved, read_duration
from extract.values.namesakes import event_places
from extract.values.periods import Period, calendar_period, season_around
from extract.values.today import is_tomorrow_at_event, publication, writers_clock

_DAY = timedelta(days=1)
_NEARBY = 1500  # characters within which another mention can bear on this one
_SAME_PASSAGE = 400
_SAME_SENTENCE = 200
_RECENT_DAYS = 31
_TOKEN = re.compile(r"[^\W\d_]+|\S")
_CLAUSE_END = re.compile(r"[.;:!?]\s|\n\s*\n|¶")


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
        self.context = context
        self.published = publication(context)
        # The span may be part of a longer expression: "July" of "last July", "May 12" of "May 12, 2008".
        around = context.mentions("date_mention", span[0] - 50, span[1] + 50)
        whole = next((s for s in around if s[0] <= span[0] and span[1] <= s[1]), span)
        is_one_of_two_days = whole != span and read_fields(context.words(*whole), context.lang).first_day
        is_night = is_one_of_two_days and context.pattern("night_between").search(context.words(*whole))
        self.start, self.end = span if is_one_of_two_days and not is_night else whole
        self.words, self.after = context.words(self.start, self.end), context.after(self.end)
        self.fields = read_fields(self.words, context.lang)
        if self.fields.day and not self.fields.year:
            self._borrow_ending()

    def _borrow_ending(self) -> None:
        """In "14 and 16 April 2016", the first date has the month and the year of the second."""
        if shared := self.context.pattern("shared_ending").match(self.after):
            rest = read_fields(shared["rest"], self.context.lang)
            if (rest.month or rest.year) and (rest.month or 13) >= (self.fields.month or 0):
                self.fields.month, self.fields.year = self.fields.month or rest.month, rest.year

    def says(self, name: str) -> re.Match[str] | None:
        return self.context.pattern(name).search(self.words)

    @cached_property
    def now(self) -> datetime | None:
        return writers_clock(self.published, self.context) if self.published else None

    @cached_property
    def duration(self) -> Duration:
        before = self.context.before(self.start, 30)
        return read_duration(self.words, self.fields.unit, before, self.after, self.context)

    def period(self) -> Period | None:
        fields = self.fields
        if fields.rival_days:
            return self._one_of_two_orders()
        if self.says("night_between") or self.says("last_evening"):
            return self._night()
        if self.says("ago"):
            return self._ago()
        if fields.year or fields.weekday is not None or fields.relative is not None:
            return self._named_or_run()
        if self.says("up_to_now"):
            return ending_today(self.now.date(), self.duration) if self.now else None
        if fields.unit and fields.step is None and self._counts_back_to_event():
            return self._before_the_report()
        if way := self.says("from_last_date"):
            return self._from_last_date(-1 if way["back"] else 1 if way["on"] else 0)
        return self._named_or_run()

    def _ago(self) -> Period | None:
        """In "a week ago Monday", the count starts from that day."""
        if self.now is None:
            return None
        names_a_day = self.fields.relative is not None or self.fields.weekday is not None
        origin = self._named(replace(self.fields, day=None, unit=None, year=None)) if names_a_day else None
        return moved(origin, self.duration, -1) if origin else before_now(self.now, self.duration)

    def _one_of_two_orders(self) -> Period | None:
        """03/04/2031 is settled if just one of its readings is in the month before publication."""
        if self.published is None:
            return None
        today = self.published.date()
        year = self.fields.year or self._full_year(self.fields.short_year) or today.year
        days = (valid_date(year, *month_day) for month_day in self.fields.rival_days)
        recent = [day for day in days if day and -1 <= (today - day).days <= _RECENT_DAYS]
        return Period.of_day(recent[0]) if len(recent) == 1 else None

    def _named_or_run(self) -> Period | None:
        """A run of days, such as "17 to 18 March", goes by its first."""
        fields, last = self.fields, self._named(self.fields)
        if not fields.first_day or last is None or last.precision != "day":
            return last
        month, day = fields.first_day
        first = valid_date(last.first.year, month or last.first.month, day)
        if first is None or first >= last.first:
            return last
        return Period(first, last.first, known_as=Period.of_day(first), qualifier="from")

    def _named(self, fields: DateFields) -> Period | None:
        year = fields.year or self._full_year(fields.short_year)
        if year:
            return calendar_period(year, fields.month, fields.day)
        if fields.short_year is not None:
            return None
        if self.published is None or self.now is None:
            given = self._year_given()
            return calendar_period(given, fields.month, fields.day) if given else None
        if fields.month:
            return self._in_some_year(fields.month, self.published.date())
        if fields.weekday is not None and fields.relative is None:
            return self._on_weekday(fields.weekday, self.published.date())
        return self._near_today(fields, self.now.date())

    def _near_today(self, fields: DateFields, today: date) -> Period | None:
        step = fields.step
        if fields.relative is not None or self.says("tomorrow"):
            return Period.of_day(self._today() + (1 if fields.relative is None else fields.relative) * _DAY)
        if fields.season is not None:
            return self._season(fields.season, today)
        if fields.unit == "weekend":
            # On a Sunday, "last weekend" is the one before.
            back = (today.weekday() - 5) % 7 + (7 if step and step < 0 and today.weekday() >= 5 else 0)
            back += 7 if step == -2 else 0
            saturday = today - back * _DAY
            weekend = Period.of_days(saturday, saturday + _DAY)
            if weekend.named is None:
                weekend = replace(weekend, known_as=Period.of_day(saturday), qualifier="from")
            return None if self._is_ahead() else weekend
        if step is None and (self.says("part_of_period") or self.says("early_hours")):
            step = 0
        if step is None:
            return self._day_of_month(today) if fields.day and not fields.unit else None
        if fields.unit == "week":
            monday = today + (7 * step - today.weekday()) * _DAY
            is_so_far = step == 0 and not self._is_ahead()
            return Period.of_days(monday, today if is_so_far else monday + 6 * _DAY)
        if fields.part or self.says("named_hour"):
            return Period.of_day(self._today() + step * _DAY)
        period = moved(Period.of_day(today), Duration(1, fields.unit), step)
        if period and fields.day and fields.unit == "month":  # "the 6th of this month"
            return calendar_period(period.first.year, period.first.month, fields.day)
        return period

    def _day_of_month(self, today: date) -> Period | None:
        """The latest day of this number, for "on the 11th"."""
        days = (today - back * _DAY for back in range(_RECENT_DAYS))
        found = next((day for day in days if day.day == self.fields.day), None)
        return Period.of_day(found) if found and self.says("ordinal_day") and not self._is_ahead() else None

    def _season(self, first_month: int, today: date) -> Period | None:
        """The latest such season at the event's place. "Last summer" is one that has ended."""
        if self._is_ahead():
            return None
        place = next(event_places(self.context, limit=3), None)
        if place and place.latitude < 0:
            first_month = (first_month + 5) % 12 + 1
        season = season_around(first_month, today)
        if self.fields.step == -1 and season.last >= today:
            return season_around(first_month, season.first - _DAY)
        return Period.of_days(season.first, min(season.last, today))

    def _full_year(self, short: int | None) -> int | None:
        if short is None:
            return None
        if self.published:
            return self.published.year - (self.published.year - short) % 100
        given = set().union(*_years_given(self.context.text, self.context.lang).values())
        return max((year for year in given if year % 100 == short), default=None)

    def _year_given(self) -> int | None:
        """The year of this month and day, if the article has already said which 12 May it means."""
        fields = self.fields
        if not fields.month or fields.step is not None:
            return None
        given = _years_given(self.context.text, self.context.lang).get((fields.month, fields.day), ())
        return min(given) if len(given) == 1 else None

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
            return calendar_period(today.year + fields.step, month, fields.day)
        if fields.day:
            latest = today - _DAY if fields.step == -1 else today + _DAY
            passed = (month, fields.day) <= (latest.month, latest.day)
        else:
            latest = today
            passed = month < today.month or (month == today.month and fields.step != -1)
        year = latest.year - (not passed)
        is_over = (year, month, fields.day or today.day) < (today.year, today.month, today.day)
        if (is_over or fields.step) and self._is_ahead():
            year += 1
        day = valid_date(year, month, fields.day) if fields.day else None
        if day and abs((today - day).days) > 7:
            if given := self._year_given():
                return calendar_period(given, month, fields.day)
            if fields.weekday not in (None, day.weekday()):
                following = valid_date(year + 1, month, day.day)
                return (
                    Period.of_day(following) if following and following.weekday() == fields.weekday else None
                )
        return calendar_period(year, month, fields.day)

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
        elif fields.step and fields.step < 0:
            day = today - (back or 7) * _DAY + 7 * (fields.step + 1) * _DAY
        else:
            day = today + _DAY if back == 6 and self._is_tomorrow_there() else today - back * _DAY
        return Period.of_day(day)

    def _is_tomorrow_there(self) -> bool:
        assert self.published is not None
        seems_fresh = self.fields.part == "morning" or bool(self._clocks(_NEARBY))
        return is_tomorrow_at_event(self.published, self.context, seems_fresh=seems_fresh)

    def _today(self) -> date:
        assert self.now is not None
        if self.published and self.published.utcoffset() != timedelta(0) and self._is_tomorrow_there():
            return self.now.date() + _DAY
        return self.now.date()

    def _clocks(self, within: int) -> list[Span]:
        spans = self.context.mentions("time_mention", self.start - within, self.end + within)
        return sorted(spans, key=lambda span: max(span[0] - self.end, self.start - span[1]))

    def _night(self) -> Period | None:
        """A night has two dates. The nearest night-time hour says which, if there is one."""
        fields = self.fields
        if fields.weekday is None and not fields.day:
            morning = Period.of_day(self._today()) if self.now else None
        else:
            morning = self._named(replace(fields, step=None if fields.step == 0 else fields.step))
        if morning is None or morning.precision != "day":
            return morning
        first, second = morning.first - _DAY, morning.first
        for start, end in self._clocks(_SAME_PASSAGE):
            clock = read_clock(start, end, self.context)
            if clock is None or 8 <= clock.hour < 19 or (clock.hour < 8 and self.says("last_evening")):
                continue
            at_midnight = (clock.hour, clock.minute) == (0, 0)
            qualifier = clock_qualifier(start, self.context) if at_midnight else None
            if qualifier == "about":
                return Period(first, second)
            return Period.of_day(first if clock.hour >= 19 or qualifier == "before" else second)
        usual = Period.of_day(first if self.says("last_evening") else second)
        return Period(first, second, known_as=usual, qualifier="overnight")

    def _counts_back_to_event(self) -> bool:
        """Whether the words say how old an event is: "five days after the quake", "depuis quatre jours"."""
        before = self.context.before(self.start, 30)
        return bool(self.context.pattern("age_of_event").search(f"{before} #{self.words}# {self.after}"))

    def _before_the_report(self) -> Period | None:
        """In "On Monday, five days after the quake", the count starts from Monday, and else from today."""
        sentence = _CLAUSE_END.split(self.context.text[max(0, self.start - _SAME_SENTENCE) : self.start])[-1]
        origin = self._last_date(len(sentence) + 1)
        if origin is None:
            period = before_now(self.now, self.duration) if self.now else None
        else:
            period = moved(origin, self.duration, -1)
        if (
            period
            and self.duration.unit == "week"
            and self.duration.count in (1, 2)
            and not self.duration.rough
        ):
            # Such stories are written when the week comes round.
            middle = Period.of_day(period.first + period.days // 2 * _DAY)
            return period if period.precision else replace(period, known_as=middle, qualifier="about")
        return period

    def _from_last_date(self, sign: int) -> Period | None:
        """So long from the date named last, as in "a day earlier"."""
        origin = self._last_date(_NEARBY)
        if origin is None:
            # With no date to count from, "a month earlier" and "80 years later" are said of today.
            is_about_now = self.fields.unit in ("week", "month", "year") or self.says("day_before")
            return before_now(self.now, self.duration) if self.now and is_about_now and sign else None
        period = moved(origin, self.duration, sign)
        if period and self.fields.month and self.fields.unit == "year":  # "in May that year"
            return calendar_period(period.first.year, self.fields.month, self.fields.day)
        return period

    def _last_date(self, within: int) -> Period | None:
        spans = self.context.mentions("date_mention", self.start - within, self.start)
        earlier = _Mention(spans[-1], self.context) if spans else None
        # A chain of such references is too easily misread.
        if earlier is None or earlier.says("from_last_date") or earlier._counts_back_to_event():
            return None
        period = earlier.period()
        return period.named if period else None


def resolve_date(span: Span, context: Context) -> Period | None:
    """The days that a mention may mean, or None if the article does not settle them."""
    return _Mention(span, context).period()
