"""The zone that a clock time is written in, and the instant that it means."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from extract.text.folding import fold
from extract.values.clocks import read_clock
from extract.values.context import Context, Span
from extract.values.gazetteer import place_key, places_named
from extract.values.namesakes import event_places

LOCAL = "local"
_HOUR = timedelta(hours=1)
_DAY = timedelta(days=1)
_RESTATED_WITHIN = 80  # characters


@dataclass(frozen=True, slots=True)
class ZonedClock:
    """A clock time with the zone and the weekday that are written beside it, if any."""

    span: Span
    time: time
    zone: str | None
    weekday: int | None

    @property
    def rules(self) -> tzinfo | None:
        return None if self.zone in (None, LOCAL) else zone_rules(str(self.zone))

    def on(self, day: date) -> datetime:
        """On that day, or on the nearest one that is the weekday written beside this time."""
        shift = 0 if self.weekday is None else (self.weekday - day.weekday() + 3) % 7 - 3
        return datetime.combine(day + shift * _DAY, self.time, self.rules)


def zone_rules(zone: str) -> tzinfo:
    if zone[0] in "+-":
        return timezone(int(zone[0] + "1") * timedelta(hours=int(zone[1:3]), minutes=int(zone[4:])))
    return ZoneInfo(zone)


def local_zone(context: Context) -> ZoneInfo | None:
    """The time zone at the event: that of the first of its places to lie in just one."""
    return next((ZoneInfo(place.zone) for place in event_places(context, limit=3) if place.zone), None)


def _named_zone(zone: str, shift: str | None, context: Context) -> str | None:
    if shift and zone == "UTC":
        digits = shift[1:].replace(":", "")
        hours, minutes = (int(digits[:-2]), int(digits[-2:])) if len(digits) > 2 else (int(digits), 0)
        return f"{shift[0]}{hours:02}:{minutes:02}" if hours <= 14 and minutes < 60 else None
    usual, *others = zone.split()
    if others and (local := local_zone(context)):  # CST is Chicago's zone, but also China's
        seasons = {datetime(2025, month, 15, tzinfo=local).isoformat()[-6:] for month in (1, 7)}
        return next((other for other in others if other in seasons), usual)
    return usual


def _city_zone(name: str) -> str | None:
    for words in (name, name.partition(" ")[0]):
        places = [place for place, rare in places_named(place_key(words)) if not rare and place.weight >= 5]
        if places:
            return max(places, key=lambda place: (place.kind == "country", place.weight)).zone
    return None


def zoned_clock(span: Span, context: Context) -> ZonedClock | None:
    # The mention may have taken in the zone, as in "06:28 GMT", or left out the "p.m.".
    around = context.mentions("time_mention", span[0] - 20, span[1] + 20)
    start, end = next(((a, b) for a, b in around if a < span[1] and span[0] < b), span)
    reading = read_clock(start, end, context)
    if reading is None or context.pattern("zone_sign").search(fold(context.text[max(0, start - 4) : start])):
        return None
    after = context.after(end)
    zone = None
    if named := context.pattern("zone_after").match(after):
        if named["zone"]:
            zone = _named_zone(context.meaning("zone", named["zone"]), named["shift"], context)
        else:
            zone = _city_zone(named["city"])
    day = context.pattern("weekday_after").match(after)
    return ZonedClock(
        (start, end), reading, zone, context.meaning("weekday", day["weekday"]) if day else None
    )


def restatement_of(clock: ZonedClock, context: Context) -> ZonedClock | None:
    """The same instant on another clock, as in "14h28 locales (06h28 GMT)"."""
    start, end = clock.span
    nearby = context.mentions("time_mention", start - _RESTATED_WITHIN, end + _RESTATED_WITHIN)
    neighbours = [span for span in nearby if span[0] >= end][:1] + [
        span for span in nearby if span[1] <= start
    ][-1:]
    for span in neighbours:
        between = context.words(min(end, span[1]), max(start, span[0]))
        other = zoned_clock(span, context) if context.pattern("restatement").fullmatch(between) else None
        in_step = other and (other.time.minute - clock.time.minute) % 15 == 0
        if other and in_step and other.zone != clock.zone and (other.rules or clock.rules):
            return other
    return None


def _locate(clock: ZonedClock, known: datetime, local: ZoneInfo | None) -> datetime:
    """The reading of a local clock at an instant. The two may be on different days."""
    utc = known.astimezone(UTC).replace(tzinfo=None)
    ahead = datetime.combine(utc.date(), clock.time.replace(second=utc.second)) - utc
    expected = (local.utcoffset(utc) if local else None) or _HOUR + timedelta(
        minutes=1
    )  # zones span -11 to +13
    ahead = min(
        (ahead + days * _DAY for days in (-1, 0, 1) if abs(ahead + days * _DAY) < _DAY),
        key=lambda a: abs(a - expected),
    )
    return known.astimezone(timezone(ahead))


def instant_of(clock: ZonedClock, other: ZonedClock | None, day: date, context: Context) -> datetime | None:
    """The instant, in the zone of `clock`. The event's day goes with the time that is written first."""
    if other is None:
        local = local_zone(context) if clock.zone == LOCAL else None
        return clock.on(day).replace(tzinfo=clock.rules or local) if clock.rules or local else None
    first, second = sorted((clock, other), key=lambda c: (c.weekday is None, c.span))
    local = None if first.rules and second.rules else local_zone(context)
    if first.rules:
        instant = first.on(day)
    else:
        known = (
            datetime.combine(first.on(day).date() + days * _DAY, second.time, second.rules)
            for days in (0, -1, 1)
        )
        readings = (_locate(first, candidate, local) for candidate in known)
        instant = next(reading for reading in readings if reading.date() == first.on(day).date())
    return instant.astimezone(clock.rules) if clock.rules else _locate(clock, instant, local)
