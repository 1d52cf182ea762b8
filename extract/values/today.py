"""What "today" is for an article. The clock at the event may show another day than the publication stamp."""

from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache

from extract.text.folding import fold
from extract.text.patterns import meaning, pattern
from extract.values.context import Context
from extract.values.instants import local_zone
from extract.values.namesakes import event_places
from extract.values.periods import YEARS

_FAR_EAST = 60  # degrees of longitude from which it is often tomorrow for a Western newsroom
_DEGREES_AN_HOUR = 15


@lru_cache(maxsize=2)
def _weekdays_named(text: str, lang: str) -> frozenset[int]:
    return frozenset(
        meaning(lang, "weekday", word) for word in pattern(lang, "weekday_word").findall(fold(text))
    )


def publication(context: Context) -> datetime | None:
    """The publication stamp. It has no zone if it gives only a day, as feeds do by writing midnight UTC."""
    stamp = datetime.fromisoformat(context.published) if context.published else None
    if stamp is None or stamp.year not in YEARS:
        return None
    return stamp.replace(tzinfo=None) if stamp.time() == time() and not stamp.utcoffset() else stamp


def _zone_at_event(context: Context) -> tzinfo | None:
    """In a country of several zones, the sun's time at its centre is near enough to tell the day."""
    if zone := local_zone(context):
        return zone
    place = next((place for place in event_places(context, limit=3) if place.country), None)
    return timezone(timedelta(hours=round(place.longitude / _DEGREES_AN_HOUR))) if place else None


def writers_clock(published: datetime, context: Context) -> datetime:
    """The moment that "today" and "yesterday" count from.

    A stamp with an offset is on the newsroom's own clock. One in UTC says nothing of where the writer was,
    so the clock at the event is taken.
    """
    is_utc = published.utcoffset() == timedelta(0)
    return published.astimezone(zone) if is_utc and (zone := _zone_at_event(context)) else published


def is_tomorrow_at_event(published: datetime, context: Context, *, seems_fresh: bool) -> bool:
    """Whether the event's own day was already the next one when the article came out.

    With no hour of publication to go by, it takes fresh news from the East: an article that names tomorrow's
    weekday and none of the four after it, and that names today's or `seems_fresh` for another reason.
    """
    today: date = published.date()
    named = _weekdays_named(context.text, context.lang)
    if (today.weekday() + 1) % 7 not in named:
        return False
    if published.tzinfo and (zone := _zone_at_event(context)):
        return published.astimezone(zone).date() > today
    older = any((today.weekday() + ahead) % 7 in named for ahead in range(2, 6))
    place = next(event_places(context, limit=3), None)
    if older or place is None or place.longitude < _FAR_EAST:
        return False
    return seems_fresh or today.weekday() in named
