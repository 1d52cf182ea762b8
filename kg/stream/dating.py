"""Comparing the dates of versions, which are ISO days or moments, each in its own zone."""

from datetime import UTC, datetime, timedelta

_DAY = timedelta(days=1)


def has_clock(iso: str) -> bool:
    return "T" in iso


def instant(iso: str) -> datetime:
    """A day gives its start, and a moment with no zone counts as UTC."""
    moment = datetime.fromisoformat(iso)
    return moment.replace(tzinfo=moment.tzinfo or UTC)


def days_after(iso: str, other: str) -> float:
    """Negative if it is earlier. Where one of them has no clock, only the calendar days count."""
    if has_clock(iso) and has_clock(other):
        return (instant(iso) - instant(other)) / _DAY
    return (instant(iso).date() - instant(other).date()).days
