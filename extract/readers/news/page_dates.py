"""When a web page was published and updated.

A page also shows the dates of updates, of quotations and of other stories. Taking one of those would move the
event, so a page that does not settle its date of publication gets none.
"""

import logging
import re
from contextlib import suppress
from copy import deepcopy
from datetime import datetime
from typing import NamedTuple

import htmldate
import lxml.html

from extract.errors import InputError
from extract.readers.dates import DateOrder, date_in, iso_date
from extract.readers.news.markup import Element

logging.getLogger("htmldate").addHandler(logging.NullHandler())

_PUBLISHED = r"published|posted|publiée?|publicad[oa]|mis en ligne|veröffentlicht|pubblicato"
_UPDATED = r"updated?|modified|edited|mise? à jour|modifiée?|màj|actualizad[oa]|actualización|aktualisiert"
_SAYS_PUBLISHED = re.compile(rf"\b(?:{_PUBLISHED})\b", re.IGNORECASE)
_SAYS_UPDATED = re.compile(rf"\b(?:{_UPDATED})\b", re.IGNORECASE)
_BYLINE = re.compile(rf"(?=.{{,120}}$).*\b({_PUBLISHED}|{_UPDATED})\b.*\d{{4}}.*(?<![.\"”»])", re.IGNORECASE)
_LABELLED_DATE = re.compile(
    rf"(?=.{{,120}}$)(?:(?:first|last|originally) )?(?:{_PUBLISHED}|{_UPDATED})\b(?: ?:| on| le| el| a)?"
    r"(?: [^\W\d]+[.,]?){,2} \d.{,24}\d{4}\b.{,24}",
    re.IGNORECASE,
)
_MARKED_AS_DATE = re.compile(r"date|time|publi|posted|byline|meta|fecha|author|info", re.IGNORECASE)
_MARKED_AS_PUBLISHED = re.compile(r"publish|pubdate", re.IGNORECASE)
_MARKED_AS_UPDATE = re.compile(r"updat|modif|revis|lastmod", re.IGNORECASE)
_MARKED_AS_OTHER = re.compile(
    r"quote|statement|claim|tweet|embed|related|teaser|comment(?!ary)", re.IGNORECASE
)
# The address of a picture often holds the day on which it was uploaded.
_OTHER_METADATA = re.compile(r"copyright|image|thumbnail|video", re.IGNORECASE)
_OTHER_TAGS = ("blockquote", "q", "aside", "nav", "figure")
_LONGEST_LINE = 160
_MOST_WORDS_BESIDE = 5


class _Shown(NamedTuple):
    """A date that the page shows, and whether it is called the date of publication."""

    element: Element
    date: str
    is_labelled: bool


def is_date_line(line: str, *, at_top: bool) -> bool:
    """Whether it is like "AFP, published 3 March 2031 at 10:05", which would pass for the event's time."""
    return bool(_LABELLED_DATE.fullmatch(line.strip()) or (at_top and _BYLINE.fullmatch(line.strip())))


def _declared_date(page: Element, opengraph: str, schema: str) -> str | None:
    """A date that the page states for machines. htmldate would drop its time and zone."""
    linked_data = " ".join(page.xpath("//script[@type='application/ld+json']/text()"))
    dates = []
    for written in (
        *page.xpath("//meta[@property=$name or @name=$name]/@content", name=opengraph),
        *re.findall(rf'"{schema}"\s*:\s*"([^"]+)"', linked_data),
        *page.xpath("//*[@itemprop=$name]/@content | //*[@itemprop=$name]/@datetime", name=schema),
    ):
        with suppress(InputError):
            dates.append(iso_date(written))
    # The first, in its fullest form: a page may state one date in several places, and its zone in only one.
    same = (date for date in dates if date.startswith(dates[0][:19]))
    return max(same, key=lambda date: datetime.fromisoformat(date).tzinfo is not None, default=None)


def _date_in_metadata(page: Element, url: str | None) -> str | None:
    """The day in the address, or in one of the many other <meta> names that htmldate knows."""
    bare = lxml.html.document_fromstring("<html><head></head><body></body></html>")
    for meta in page.iter("meta"):
        names = " ".join(value for name, value in meta.attrib.items() if name != "content")
        if not _MARKED_AS_UPDATE.search(names) and not _OTHER_METADATA.search(names):
            bare.head.append(deepcopy(meta))
    found = htmldate.find_date(
        bare, extensive_search=False, original_date=True, url=url, max_date="2999-12-31"
    )
    return str(found) if found else None


def _marks(element: Element) -> str:
    return " ".join(element.get(name, "") for name in ("class", "id", "itemprop", "data-testid"))


def _text_before(element: Element) -> str:
    previous = element.getprevious()
    if previous is None:
        return str(element.getparent().text or "")
    return "".join(previous.itertext())[-40:] + (previous.tail or "")


def _is_about_something_else(element: Element) -> bool:
    """Whether it is in a quotation, a list of other stories or the like, which never holds the headline."""
    return any(
        (one.tag in _OTHER_TAGS or _MARKED_AS_OTHER.search(_marks(one))) and one.find(".//h1") is None
        for one in (element, *element.iterancestors())
        if one.tag not in ("body", "html")
    )


def _shown(element: Element, order: DateOrder | None) -> _Shown | None:
    marks, text = _marks(element), " ".join(" ".join(element.itertext()).split())
    is_marked = element.tag == "time" or _MARKED_AS_DATE.search(marks)
    if not (is_marked or _LABELLED_DATE.fullmatch(text)) or _is_about_something_else(element):
        return None
    label = " ".join(_text_before(element).split()[-3:])
    own, *updates = _SAYS_UPDATED.split(text, maxsplit=1)
    is_labelled = bool(_MARKED_AS_PUBLISHED.search(marks) or _SAYS_PUBLISHED.search(f"{label} {own}"))
    around = f"{marks} {_marks(element.getparent())}"
    is_update = not is_labelled and (_MARKED_AS_UPDATE.search(around) or _SAYS_UPDATED.search(label))
    if not is_update and not updates:
        with suppress(InputError):
            return _Shown(element, iso_date(element.get("datetime", "")), is_labelled)
    # "3 March 2031 | Updated 9 March 2031" gives the first date, whatever the element is marked as.
    if (is_update and not updates) or not (found := date_in(own, order)):
        return None
    if not updates and any(_MARKED_AS_UPDATE.search(_marks(inner)) for inner in element.iterfind(".//*")):
        return None
    words_beside = re.findall(r"[^\W\d]{3,}", own.replace(found[0], ""))
    is_byline = len(words_beside) <= _MOST_WORDS_BESIDE or re.match(r"(By|Par|Por) ", own)
    return _Shown(element, found[1], is_labelled) if is_labelled or is_byline else None


def _shown_date(page: Element) -> str | None:
    """The one day of publication that is shown nearest to the headline."""
    order: DateOrder | None = "dmy" if page.get("lang", "")[:2] in ("fr", "es", "de", "it", "pt") else None
    short = f"(//time | //p | //div | //span | //li)[string-length(normalize-space()) <= {_LONGEST_LINE}]"
    shown = [found for element in page.xpath(short) if (found := _shown(element, order))]
    headline = next(iter(page.xpath("//article//h1") or page.xpath("//h1")), None)
    for scope in [page] if headline is None else headline.iterancestors():
        if near := [one for one in shown if scope in one.element.iterancestors()]:
            dates = [one.date for one in [one for one in near if one.is_labelled] or near]
            return max(dates, key=len) if len({date[:10] for date in dates}) == 1 else None
        if scope.tag in ("article", "main") and scope.getparent().tag == "body":
            break  # a date outside it, such as in the masthead, may be today's
    return None


def dates_of_page(page: Element, url: str | None) -> tuple[str | None, str | None]:
    """The dates of publication and of the last update."""
    published = _declared_date(page, "article:published_time", "datePublished")
    updated = _declared_date(page, "article:modified_time", "dateModified")
    return published or _date_in_metadata(page, url) or _shown_date(page), updated
