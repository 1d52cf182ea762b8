"""Web pages: the body without the boilerplate, the title and the dates."""

import email
import re
import warnings
from collections import defaultdict
from itertools import chain
from typing import Any

from extract.errors import InputError
from extract.readers.news.archives import exported_article, split_export
from extract.readers.news.fields import Fields
from extract.readers.news.markup import Element, check_attributes, check_depth, paragraphs
from extract.readers.news.options import MAX_PAGE_ELEMENTS
from extract.readers.news.page_dates import dates_of_page, is_date_line
from extract.readers.news.records import Found, story

with warnings.catch_warnings(action="ignore"):  # about SOCKS proxies, for downloads that we leave to httpx
    import trafilatura

_TEASER_SHARE = 0.7
_BODY_CLASS = re.compile(r"body|content|text|article|story|entry|post|chunk|prose", re.IGNORECASE)
_OTHER_CLASS = re.compile(r"comment|teaser|related|card|promo|newsletter|author|footer|caption|sidebar", re.I)
_EXPORT_SIGNS = re.compile(rb"DOC_ID_|DOCUMENTS|articleParagraph|End of Document")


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


def _body_parts(page: Element) -> list[list[str]]:
    """The paragraphs of each part of a body that advertisements divide. The parts have a class in common."""
    groups = defaultdict[tuple[Element, str], list[Element]](list)
    for part in page.xpath("//*[@class][p][not(ancestor-or-self::aside or ancestor::footer)]"):
        classes = part.get("class")
        if not _OTHER_CLASS.search(classes):
            article = next(part.iterancestors("article"), None)
            for name in filter(_BODY_CLASS.search, dict.fromkeys(classes.split())):
                groups[article, name].append(part)
    sizes = {part: len("".join(part.xpath("p//text()"))) for group in groups.values() for part in group}
    largest = max(
        groups.values(), key=lambda group: (sum(map(sizes.__getitem__, group)), len(group)), default=[]
    )
    return [
        [" ".join(text.split()) for p in part.iterfind("p") for text in paragraphs(p)] for part in largest
    ]


def _with_missing_parts(lines: list[str], parts: list[list[str]]) -> list[str]:
    """trafilatura takes only the first part of a divided body, or only the largest."""
    read = {"".join(line.split()) for line in lines}
    was_read = [any("".join(paragraph.split()) in read for paragraph in part) for part in parts]
    if not any(was_read):
        return lines
    first, last = was_read.index(True), len(parts) - was_read[::-1].index(True)
    return [*chain(*parts[:first]), *lines, *chain(*parts[last:])]


def _load(data: bytes) -> Any:
    check_attributes(data)
    page = trafilatura.load_html(data)
    if page is None:
        raise InputError("it is not a web page. If it is plain text, give --input-format text.")
    check_depth(page)
    return page


def _article(page: Any) -> Fields:
    if page.xpath("count(//*)") > MAX_PAGE_ELEMENTS:
        raise InputError(f"it has more than the limit of {MAX_PAGE_ELEMENTS:,} elements.")
    url = _address(page)
    published, updated = dates_of_page(page, url)
    _drop_teasers(page)
    parts = _body_parts(page)
    found = trafilatura.bare_extraction(
        page,
        with_metadata=True,
        include_comments=False,
        favor_precision=True,
        date_extraction_params={"extensive_search": False},  # its date is not used
    )
    if not isinstance(found, trafilatura.settings.Document) or not found.text:
        raise InputError("the page has no article text. If scripts load it, save it from a browser.")
    lines = _with_missing_parts(found.text.splitlines(), parts)
    body = [line for number, line in enumerate(lines) if not is_date_line(line, at_top=number <= 2)]
    return {
        "title": found.title,
        "url": url,
        "published": published,
        "updated": updated,
        "text": story(found.title, body),
    }


def read_page(data: bytes) -> Fields:
    """A page's title, address, dates and text."""
    return _article(_load(_out_of_mhtml(data)))


def _europresse(article: Element) -> Fields | InputError:
    def marked(name: str) -> list[Element]:
        return list(article.xpath(".//*[contains(@class, $name)]", name=name))

    title, source, dated = (
        " ".join("".join(element.text_content() for element in marked(name)[:1]).split()) or None
        for name in ("titreArticleVisu", "DocPublicationName", "DocHeader")
    )
    parts = marked("docOcurrContainer") or article.findall("section")
    body = [paragraph for part in parts for paragraph in paragraphs(part)]
    number = re.search(r"\b[a-z]+·\d{8}·\S+", " ".join(article.xpath("footer//text()")))
    # The publisher's name may be followed by the number.
    source = source and re.sub(r",? (no\.|n°|No\.) ?\d+.*", "", source)
    return exported_article(title, source, dated, body, number[0] if number else None)


def read_saved_page(data: bytes) -> list[Found]:
    """The article of a page, or those of an archive's export."""
    data = _out_of_mhtml(data)
    page = _load(data)
    if articles := page.xpath("//article[.//*[contains(@class, 'DocPublicationName')]]"):
        return [(article.sourceline, _europresse(article)) for article in articles]
    if _EXPORT_SIGNS.search(data) and (exported := split_export(story(None, paragraphs(page)))):
        return exported
    return [(None, _article(page))]
