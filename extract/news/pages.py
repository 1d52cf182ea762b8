"""Web pages: the body without the boilerplate, the title and the dates."""

import logging
import re
import warnings
from contextlib import suppress

from extract.errors import InputError
from extract.news.dates import iso_date
from extract.news.markup import Element, check_depth
from extract.news.options import MAX_PAGE_ELEMENTS
from extract.news.records import Fields, story

with warnings.catch_warnings(action="ignore"):  # about SOCKS proxies, for downloads that we leave to httpx
    import trafilatura

logging.getLogger("htmldate").addHandler(logging.NullHandler())

# "AFP, published Monday 3 March 2031 at 10:05" would pass for the event's own date and time.
_BYLINE = re.compile(
    r"(?=.{,120}$).*\b(published|posted|updated|publié|mis à jour|publicado|actualizado)\b"
    r".*\d{4}.*(?<![.\"”»])",
    re.IGNORECASE,
)


def _declared_date(page: Element, opengraph: str, schema: str) -> str | None:
    """A date that the page states for machines. trafilatura would drop its time and zone."""
    linked_data = " ".join(page.xpath("//script[@type='application/ld+json']/text()"))
    for written in (
        *page.xpath("//meta[@property=$name or @name=$name]/@content", name=opengraph),
        *re.findall(rf'"{schema}"\s*:\s*"([^"]+)"', linked_data),
        *page.xpath("//*[@itemprop=$name]/@content | //*[@itemprop=$name]/@datetime", name=schema),
    ):
        with suppress(InputError):
            return iso_date(written)
    return None


def read_page(data: bytes | str) -> Fields:
    page = trafilatura.load_html(data)
    if page is None:
        raise InputError("it is not a web page. If it is plain text, give --input-format text.")
    check_depth(page)
    if page.xpath("count(//*)") > MAX_PAGE_ELEMENTS:
        raise InputError(f"it has more than the limit of {MAX_PAGE_ELEMENTS:,} elements.")
    published = _declared_date(page, "article:published_time", "datePublished")
    updated = _declared_date(page, "article:modified_time", "dateModified")
    found = trafilatura.bare_extraction(
        page,
        with_metadata=True,
        include_comments=False,
        favor_precision=True,
        # An extensive search would take any date in the text, or the year of the copyright line.
        date_extraction_params={"extensive_search": False, "original_date": True, "max_date": "2999-12-31"},
    )
    if not isinstance(found, trafilatura.settings.Document) or not found.text:
        raise InputError("the page has no article text. If scripts load it, save it from a browser.")
    lines = found.text.splitlines()
    body = [line for number, line in enumerate(lines) if number > 2 or not _BYLINE.fullmatch(line.strip())]
    return {
        "title": found.title,
        "url": found.url,
        "published": published or found.date,
        "updated": updated,
        "text": story(found.title, body),
    }
