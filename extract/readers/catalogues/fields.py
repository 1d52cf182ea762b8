"""Text, numbers and times out of a catalogue's fields."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any, get_args

from extract.errors import InputError
from extract.readers.catalogues.records import Alert
from extract.readers.dates import iso_date
from extract.readers.decoding import check_decoded

# A feature's properties with its `id` and `geometry`, a row's cells, or an XML item's elements by local name.
Entry = Mapping[str, Any]

_LONGEST = 4_000
_BLANKS = frozenset({"", "?", "-", "null", "none", "nan", "na", "n/a", "#n/a", "\\n", "[unknown]"})
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# A storm that has no name yet goes by its number.
_NUMBER_WORD = re.compile(r"one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty\S*")


def text(value: object) -> str | None:
    """The value as one line of text, or None if it is blank."""
    if isinstance(value, dict | list):
        raise InputError(f"it has a {type(value).__name__} where text or a number belongs.")
    written = " ".join(str(value).split())
    if len(written) > _LONGEST:
        raise InputError(f"a field has {len(written):,} characters, and the limit is {_LONGEST:,}.")
    check_decoded(written)
    return None if written.casefold() in _BLANKS else written


def number(value: object) -> float | None:
    """No catalogue groups thousands, so a comma is the decimal mark of a spreadsheet that saved it again."""
    if (written := text(value)) is None:
        return None
    with suppress(ValueError):
        if math.isfinite(found := float(written.replace(",", ".").replace("−", "-"))):
            return found
    raise InputError(f"{written[:40]!r} is not a number.")


def moment(value: object) -> datetime | None:
    """A time in UTC, as the agencies also mean one with no zone. A number is Unix milliseconds."""
    if (written := text(value)) is None:
        return None
    with suppress(ValueError, OverflowError, InputError):
        if isinstance(value, int | float):
            return _EPOCH + timedelta(milliseconds=value)
        plain = written.removesuffix(" UTC")
        if named_month := re.fullmatch(r"(\d\d?)[/ ]([A-Z][a-z]{2})[/ ](\d{4} \d\d:\d\d:\d\d)", plain):
            plain = f"{' '.join(named_month.groups())} GMT"
        found = datetime.fromisoformat(iso_date(plain))
        return found.astimezone(UTC) if found.tzinfo else found.replace(tzinfo=UTC)
    raise InputError(f"{written[:80]!r} is not a full, unambiguous time. Write it like 2031-03-04T23:30:00Z.")


def web_address(value: object) -> str | None:
    written = text(value)
    return written if written and written.startswith(("http://", "https://")) else None


def point(entry: Entry) -> tuple[float | None, float | None]:
    """The latitude and longitude of a GeoJSON or GeoRSS point."""
    geometry = entry.get("geometry") or {}
    if geometry.get("type") == "Point":
        longitude, latitude = (*geometry["coordinates"], None, None)[:2]
    elif written := text(entry.get("point")):
        latitude, longitude = written.split()
    else:
        latitude = entry.get("latitude", entry.get("lat"))
        longitude = entry.get("longitude", entry.get("long"))
    east = number(longitude)
    # A track that crosses the date line is continued past 180.
    if east is not None and 180 < abs(east) <= 360:
        east = round(east - math.copysign(360, east), 6)
    return number(latitude), east


def storm_name(written: str) -> str | None:
    """A storm's name as the news spells it, or None if it has only a number."""
    if not written or re.search(r"\d", written) or _NUMBER_WORD.fullmatch(written.lower()):
        return None
    return written.capitalize()


def alert_level(value: object) -> Alert | None:
    """None also for a level that is still pending."""
    written = (text(value) or "").lower()
    return next((level for level in get_args(Alert) if level == written), None)
