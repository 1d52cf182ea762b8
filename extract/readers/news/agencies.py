"""News agencies' XML: NewsML-G2, and the NewsML 1 and NITF that came before it."""

from collections.abc import Callable, Iterator

from extract.errors import InputError
from extract.readers.news.fields import Fields
from extract.readers.news.markup import Element, html_paragraphs, paragraphs
from extract.readers.news.records import Found, story, withdrawal


def _first(item: Element, *paths: str) -> str | None:
    values = (" ".join(item.xpath(f"string({path})").split()) for path in paths)
    return next(filter(None, values), None)


def _body(item: Element, *paths: str) -> list[str]:
    bodies = ([line for part in item.xpath(path) for line in paragraphs(part)] for path in paths)
    return next(filter(None, bodies), [])


def _g2(item: Element) -> Fields | None:
    if not (_first(item, "itemMeta/itemClass/@qcode") or "text").endswith("text"):
        return None  # a picture or a video that travels with the story
    title = _first(item, "contentMeta/headline[not(@role)]", "contentMeta/headline", ".//hl1")
    body = _body(item, ".//inlineXML//body.content", ".//inlineXML//body", ".//inlineXML")
    body = body or html_paragraphs(item.xpath("string(.//inlineData[not(@encoding)])"))
    provider = (f"itemMeta/provider/@{name}" for name in ("literal", "qcode", "uri"))
    return {
        "id": item.get("guid"),
        "source": _first(item, *provider) or "NewsML",
        "lang": _first(item, "contentMeta/language/@tag", "@xml:lang"),
        "title": title,
        "published": _first(
            item, "itemMeta/firstCreated", "contentMeta/contentCreated", "itemMeta/versionCreated"
        ),
        "updated": _first(item, "itemMeta/versionCreated"),
        "status": _first(item, "itemMeta/pubStatus/@qcode"),
        "text": body and story(title, body),
    }


def _newsml_1(item: Element) -> Fields:
    title = _first(item, ".//HeadLine")
    body = _body(item, ".//DataContent//body.content", ".//DataContent")
    return {
        # PublicIdentifier ends in the revision, and would make each correction a new article.
        "id": _first(item, "concat(.//DateId, ':', .//NewsItemId)")
        if _first(item, ".//NewsItemId")
        else None,
        "source": _first(item, ".//ProviderId"),
        "lang": _first(item, ".//Language/@FormalName"),
        "title": title,
        "published": _first(item, ".//FirstCreated"),
        "updated": _first(item, ".//ThisRevisionCreated"),
        "status": _first(item, "NewsManagement/Status/@FormalName"),
        "text": body and story(title, body),
    }


def _nitf(item: Element) -> Fields:
    title = _first(item, ".//hl1", "head/title")
    body = _body(item, ".//body.content")
    return {
        "id": _first(item, ".//doc-id/@id-string"),
        "source": _first(item, ".//doc-id/@regsrc", ".//doc.copyright/@holder", ".//distributor"),
        "title": title,
        "published": _first(
            item, ".//date.issue/@norm", ".//pubdata/@date.publication", ".//story.date/@norm"
        ),
        "status": _first(item, ".//docdata/@management-status"),
        "text": body and story(title, body),
    }


_READERS: dict[str, Callable[[Element], Fields | None]] = {
    "newsItem": _g2,
    "NewsItem": _newsml_1,
    "nitf": _nitf,
}


def read_agency_items(root: Element) -> Iterator[Found]:
    """The text items under `root`, whose namespaces have been removed."""
    name = next((name for name in _READERS if next(root.iter(name), None) is not None), None)
    if name is None:
        raise InputError(f"<{root.tag}> is not RSS, Atom, NewsML or NITF.")
    records = [(item.sourceline, record) for item in root.iter(name) if (record := _READERS[name](item))]
    if not records:
        raise InputError("it holds no text item.")
    for line, record in records:
        refusal = withdrawal(record["status"], record["id"])
        yield line, refusal or (record if record["text"] else InputError("the item has no text."))
