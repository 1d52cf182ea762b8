"""Reading the Retry-After header, by which an HTTP server asks for a pause."""

import time
from datetime import UTC
from email.utils import parsedate_to_datetime


def retry_after_seconds(header: str | None, longest: float) -> float:
    """The pause that the header asks for, as seconds or as a date, up to `longest`. 0 if it asks for none."""
    text = (header or "").strip()
    try:
        if text.isdecimal():
            seconds = float(text)
        else:
            moment = parsedate_to_datetime(text)
            seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - time.time()
    except (ValueError, OverflowError):
        return 0
    return max(0, min(seconds, longest))
