"""Web pages: the body without the boilerplate, the title and the dates."""

import email
import logging
import re
import warnings
from contextlib import suppress
from datetime import datetime
from typing import Any

from extract.errors import InputError
from extract.readers.dates import iso_date
from extract.readers.news.markup import Element, check_attributes, check_depth
from extract.readers.news.options import MAX_PAGE_ELEMENTS
from extract.readers.news.records import Fields, story

with warnings.catch_warnings(action="ignore"):  # about SOCKS proxies, for downloads that we leave to httpx
    import trafilatura

logging.getLogger("htmldate").addHandler(logging.NullHandler())

_TEASER_SHARE = 0.7
# "AFP, published Monday 3 March 2031 at 10:05" would pass for the event's own date and time.
_BYLINE = re.compile(
    r"(?=.{,120}$).*\b(published|posted|updated|publié|mis à jour|publicado|actualizado)\b"
    r".*\d{4}.*(?<![.\"”»])",
    re.IGNORECASE,
)


def _declared_date(page: Element, opengraph: str, schema: str) -> str | None:
    """A date that the page states for machines. trafilatura would drop its time and zone."""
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


def _address(page: Element) -> str | None:
    """The page's own address. trafilatura's check of one refuses some that are sound."""
    stated = page.xpath("//link[@rel='canonical']/@href") + page.xpath("//meta[@property='og:url']/@content")
    return next((url.strip() for url in stated if re.match(r"\s*https?://", url)), None)


def _drop_teasers(page: Any) -> None:
    """Remove lines that are little but a link to another story, whose figures would pass for ours."""
    for block in page.xpath("//p[.//a[@href]] | //li[.//a[@href]][not(.//p)]"):
        text = "".join(block.text_content().split())
        linked = "".join("".join(block.xpath(".//a[@href]//text()")).split())
        if len(linked) > _TEASER_SHARE * len(text) and not re.search(r"\.[\"”»]?$", text):
            block.drop_tree()


def _out_of_mhtml(data: bytes) -> bytes:
    """The HTML of a page that a browser saved as a single file, which is a MIME message."""
    if not re.match(rb"From: <Saved by |MIME-Version:", data):
        return data
    parts = (part for part in email.message_from_bytes(data).walk() if part.get_content_type() == "text/html")
    page = next((part.get_payload(decode=True) for part in parts), None)
    return page if isinstance(page, bytes) else data


def read_page(data: bytes) -> Fields:
    """A page's title, address, dates and text."""
    data = _out_of_mhtml(data)
    check_attributes(data)
    page = trafilatura.load_html(data)
    if page is None:
        raise InputError("it is not a web page. If it is plain text, give --input-format text.")
    check_depth(page)
    if page.xpath("count(//*)") > MAX_PAGE_ELEMENTS:
        raise InputError(f"it has more than the limit of {MAX_PAGE_ELEMENTS:,} elements.")
    published = _declared_date(page, "article:published_time", "datePublished")
    updated = _declared_date(page, "article:modified_time", "dateModified")
    url = _address(page)
    _drop_teasers(page)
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
        "url": url,
        "published": published or found.date,
        "updated": updated,
        "text": story(found.title, body),
    }
