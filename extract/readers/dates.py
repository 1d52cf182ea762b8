"""Dates as people spell them, to ISO 8601 in their own zone."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Literal

from extract.errors import InputError

DateOrder = Literal["dmy", "mdy"]

_NUMERIC = re.compile(r"(?:[^\W\d]+\.?,? )?(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d/])(.*)")
_YEAR_FIRST = re.compile(r"(\d{4})([/.-])(\d\d?)\2(\d\d?)(?!\d)(.*)")
_MAIL = re.compile(r"(?:\w{3}, )?\d\d? \w{3} \d{2,4} \d\d?:\d\d(?::\d\d)? (?:[+-]\d{4}|GMT|UTC?|[ECMP][SD]T)")
_ZONE_NAME = re.compile(r"(?<=[+-]\d\d:\d\d)\[[\w/+-]+\]$")
_CLOCK = re.compile(r"\d[:h]\d\d|\d ?[ap]\.?m", re.IGNORECASE)
_DAY, _MONTH = r"\d\d?(?:er|st|nd|rd|th|[.º])?", r"[^\W\d_]{3,10}\.?"
_WITHIN_A_LINE = re.compile(
    rf"\b(?:{_DAY} (?:de )?{_MONTH},? (?:del? )?\d{{4}}|{_MONTH} {_DAY},? \d{{4}}"
    r"|\d\d?[/.-]\d\d?[/.-]\d{4}|\d{4}[/.-]\d\d?[/.-]\d\d?)(?!\d)"
)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_LONGEST = 80


def needs_order(written: str) -> bool:
    """Whether day and month are both numbers that come before the year."""
    return _NUMERIC.match(written) is not None


def order_shown(written: str) -> DateOrder | None:
    """The order of day and month, if this date can only be read one way."""
    numeric = _NUMERIC.match(written.strip())
    if numeric is None:
        return None
    if int(numeric[3]) > 12:
        return "mdy"
    return "dmy" if int(numeric[1]) > 12 else None


def _year_first(written: str, order: DateOrder | None) -> str:
    if found := _YEAR_FIRST.match(written):
        return f"{found[1]}-{found[3]:0>2}-{found[4]:0>2}{found[5]}"
    found = _NUMERIC.match(written)
    if found is None:
        return written
    first, separator, second, year, rest = found.groups()
    order = order or order_shown(written) or ("dmy" if separator == "." else None)
    if order is None and int(first) != int(second):
        raise InputError(
            f"the date {written!r} may have the day or the month first. Give --date-order dmy or mdy."
        )
    day, month = (second, first) if order == "mdy" else (first, second)
    if len(year) == 2:
        year = str(datetime.strptime(year, "%y").year)
    return f"{year}-{month:0>2}-{day:0>2}{rest}"


def _counted(written: str) -> date | None:
    """A spreadsheet's day number, Unix time in seconds or milliseconds, or 20310304233000."""
    if re.fullmatch(r"[2-6]\d{4}([.,]\d+)?", written):
        days = float(written.replace(",", "."))
        moment = _SPREADSHEET_EPOCH + timedelta(seconds=round(days * 86_400))
        return moment if days % 1 else moment.date()
    if re.fullmatch(r"\d{14}", written):
        return datetime.strptime(written, "%Y%m%d%H%M%S")
    if re.fullmatch(r"\d{9,10}(\.\d+)?", written):
        return datetime.fromtimestamp(float(written), UTC)
    if re.fullmatch(r"\d{12,13}", written):
        return datetime.fromtimestamp(int(written) / 1000, UTC)
    return None


def _in_words(written: str) -> date | None:
    import dateparser

    moment: datetime | None = dateparser.parse(
        written,
        languages=["en", "fr", "es", "de", "it", "pt"],
        # No relative dates and no missing parts, which dateparser would take from today.
        settings={
            "PARSERS": ["absolute-time"],
            "STRICT_PARSING": True,
            "DATE_ORDER": "YMD" if _YEAR_FIRST.match(written) else "DMY",
        },
    )
    return moment if moment is None or _CLOCK.search(written) else moment.date()


def _parse(written: str) -> date | None:
    if counted := _counted(written):
        return counted
    if re.fullmatch(r"\d{4}-?W\d\d", written):  # fromisoformat would take the week's Monday
        return None
    for parse in (date.fromisoformat, datetime.fromisoformat):
        with suppress(ValueError):
            return parse(_ZONE_NAME.sub("", written))
    if _MAIL.fullmatch(written):
        return parsedate_to_datetime(written.replace("-0000", "+0000"))
    with suppress(ValueError):
        return datetime.strptime(written, "%a %b %d %H:%M:%S %z %Y")
    if _YEAR_FIRST.match(written):
        date.fromisoformat(written[:10])  # dateparser would swap an impossible month with the day
    return _in_words(written)


def iso_date(written: str, order: DateOrder | None = None) -> str:
    """A date, or a date-time if a time is given. Nothing is guessed."""
    written = " ".join(written.split())
    with suppress(ValueError, OverflowError):
        if len(written) <= _LONGEST and (moment := _parse(_year_first(written, order))):
            return moment.isoformat()
    raise InputError(f"{written[:_LONGEST]!r} is not a full date. Write it like 2031-03-04, or leave it out.")


def date_in(line: str, order: DateOrder | None = None) -> tuple[str, str] | None:
    """The first full date in a line such as "Monday 3 March 2031, page 4": as written, and as an ISO day."""
    for found in _WITHIN_A_LINE.finditer(" ".join(line.split())):
        with suppress(InputError):
            return found[0], iso_date(found[0], order)
    return None
