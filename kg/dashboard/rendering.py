"""The page templates, and the functions that they call. All that they print is escaped."""

import re
import zlib
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

import jinja2
from fastapi import Request
from fastapi.responses import HTMLResponse

from extract.templates import Filler
from extract.values import Period
from kg.connections.publishers import publisher_of
from kg.dashboard.projection import WORLD_WIDTH
from kg.store.connection import Row
from kg.stream.dating import has_clock

# As in the rules for tolls, a value below this confidence is doubtful.
DOUBTFUL_BELOW = 0.7
# These have a sign in static/hazards.svg, and a colour. Any other type has its first letter.
HAZARDS = ("Earthquake", "Storm", "Flood", "Wildfire", "Landslide", "Eruption")
_DATE_WORDS = {"day": "{0.day} {0:%b} {0.year}", "month": "{0:%b} {0.year}", "year": "{0.year}"}


def _link(path: str, **parameters: Any) -> str:
    given = {name: value for name, value in parameters.items() if value not in (None, "", [])}
    return f"{quote(path)}?{urlencode(given, doseq=True)}" if given else quote(path)


@jinja2.pass_context
def _changed(context: jinja2.runtime.Context, path: str | None = None, **changes: Any) -> str:
    """This page's address, back at its first page, with other values for some parameters."""
    request: Request = context["request"]
    current = {name: list(filter(None, request.query_params.getlist(name))) for name in request.query_params}
    return _link(path or request.scope["path"], **current | {"offset": None} | changes)


def _is_web_address(url: str | None) -> bool:
    """Only these become links: `javascript:` and `data:` would run in the dashboard's name."""
    return bool(re.match(r"https?://", url or "", re.IGNORECASE))


def _day(iso: str | None) -> str:
    """An ISO year, month, day or moment, in words, and in its own zone."""
    if not iso or not (calendar := re.match(r"\d{4}(-\d\d){0,2}", iso)):
        return iso or ""
    period = Period.from_iso(calendar[0])
    words = _DATE_WORDS[period.precision or "day"].format(period.first)
    if not has_clock(iso):
        return words
    moment = datetime.fromisoformat(iso)
    zone = (moment.tzname() or "").replace("UTC+", "+").replace("UTC-", "-")
    return f"{words}, {moment:%H:%M} {zone}".strip()


def _publisher(url: str | None, source: str | None) -> str:
    """The site of an article, after the name of its source if that is no address."""
    names = (None if "://" in (source or "") else source, publisher_of(url, source))
    return ", ".join(dict.fromkeys(filter(None, names))) or "publisher unknown"


def _colour(event_type: str) -> int:
    """A type has the same colour on every page."""
    return HAZARDS.index(event_type) if event_type in HAZARDS else zlib.crc32(event_type.encode()) % 8


def _cut(text: str, spans: Sequence[tuple[int, int]]) -> Iterator[tuple[str, bool]]:
    """The text in pieces, each with whether it lies in one of the sorted spans, which may overlap."""
    at = 0
    for start, end in spans:
        if end > at:
            yield text[at:start], False
            yield text[max(at, start) : end], True
            at = end
    yield text[at:], False


def _label(filler: Row, kind: str) -> str:
    return Filler.from_json(filler, kind).typed.label


def _figure(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _duration(seconds: int) -> str:
    for size, unit in (86400, "d"), (3600, "h"), (60, "min"):
        if seconds >= 2 * size:
            return f"{seconds // size} {unit}"
    return f"{seconds} s"


_environment = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    extensions=["jinja2.ext.do"],
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.globals |= {"link": _link, "changed": _changed, "label": _label, "publisher": _publisher}
_environment.globals |= {"WORLD_WIDTH": WORLD_WIDTH, "DOUBTFUL_BELOW": DOUBTFUL_BELOW, "HAZARDS": HAZARDS}
_environment.filters |= {"day": _day, "figure": _figure, "counted": _counted, "duration": _duration}
_environment.filters |= {"colour": _colour, "cut": _cut}
_environment.tests["web_address"] = _is_web_address


def render(request: Request, template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    page = _environment.get_template(f"{template}.html").render(request=request, **context)
    return HTMLResponse(page, status)
