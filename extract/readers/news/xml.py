"""XML of any kind: checked first, then handed to the reader of its root element."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat

from lxml import etree

from extract.errors import InputError
from extract.readers.decoding import decode, is_utf8, without_byte_order_mark
from extract.readers.news.agencies import read_agency_items
from extract.readers.news.feeds import feed_entries
from extract.readers.news.fields import Fields
from extract.readers.news.markup import Element, check_depth, local_name
from extract.readers.news.options import MAX_XML_TAGS
from extract.readers.news.records import FeedEntry

_FEED_ROOTS = ("rss", "RDF", "feed", "entry")
_CUT_SHORT = ("ERR_TAG_NOT_FINISHED", "ERR_CDATA_NOT_FINISHED")


# The line, and a record, an entry that `read_entry` will make one of, or what is wrong.
Item = tuple[int | None, Fields | FeedEntry | InputError]


@dataclass(frozen=True)
class _Parsed:
    """An XML file's tree. `encoding` overrides its declaration, and `errors` are those recovered from."""

    data: bytes
    encoding: str | None
    text: str
    root: Element
    errors: list[etree._LogEntry]


def _parse(data: bytes) -> _Parsed:
    if data.count(b"<") > MAX_XML_TAGS:
        raise InputError(f"it has more than the limit of {MAX_XML_TAGS:,} tags. Split it.")
    # XML that an editor saved again still declares its old encoding.
    encoding = "utf-8" if is_utf8(data) else None
    parser = etree.XMLParser(
        encoding=encoding, resolve_entities=False, no_network=True, load_dtd=False, recover=True
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError:
        root = None
    if root is None:
        raise InputError("it is not XML.")
    about = root.getroottree().docinfo
    try:
        text = decode(data, about.encoding or "utf-8", "replace")
    except LookupError:
        raise InputError(f"it declares the unknown encoding {about.encoding}. Save it as UTF-8.") from None
    # The second test is for feedparser, which finds declarations even in a DOCTYPE that libxml2 gave up on.
    prolog = re.split(r"<[A-Za-z0-9_]", text, maxsplit=1)[0]
    if (about.internalDTD is not None and about.internalDTD.entities()) or "<!ENTITY" in prolog:
        raise InputError("it declares XML entities, which kg does not expand. Remove its DOCTYPE.")
    check_depth(root)
    return _Parsed(data, encoding, text, root, list(parser.error_log.filter_from_fatals()))


def _feed_items(feed: _Parsed, url: str | None) -> Iterator[Item]:
    """The entries of a feed. Feeds are often ill-formed, and only a missing end loses anything."""
    entries = feed_entries(feed.data, feed.encoding, url)
    closed = re.search(r"</(\w+:)?(rss|RDF|feed)\s*>", feed.text)
    is_cut = not closed and any(error.type_name in _CUT_SHORT for error in feed.errors)
    lines = [element.sourceline for element in feed.root.iter() if local_name(element) in ("item", "entry")]
    found = list(zip(lines if len(lines) == len(entries) else repeat(None), entries, strict=False))
    yield from found[:-1] if is_cut else found
    if is_cut:
        yield None, InputError("the feed is cut short, so its last entry was left out.")


def _items(parsed: _Parsed, feed_url: str | None) -> Iterator[Item]:
    root = parsed.root
    if local_name(root) in _FEED_ROOTS:
        yield from _feed_items(parsed, feed_url)
    elif feed_url is not None:
        raise InputError(f"<{local_name(root)}> is not RSS or Atom. Give the address of the site's feed.")
    elif local_name(root) == "html":
        from extract.readers.news.pages import read_page

        yield None, read_page(parsed.data)
    elif parsed.errors:
        error = parsed.errors[0]
        yield error.line, InputError(f"it is not well-formed XML: {error.message.strip()}.")
    else:
        for entity in list(root.iter(etree.Entity)):  # such as &eacute;, from a DTD that we do not fetch
            entity.tail = html.unescape(entity.text) + (entity.tail or "")
        etree.strip_elements(root, etree.Entity, with_tail=False)
        for element in root.iter(etree.Element):
            element.tag = local_name(element)
        yield from read_agency_items(root)


def read_xml(data: bytes, feed_url: str | None = None) -> list[Item]:
    """The items of an XML file. With `feed_url`, the address that it came from, it must be a feed."""
    data = without_byte_order_mark(data)
    content = data.lstrip()  # parsers allow nothing before the declaration
    blank_lines = data.count(b"\n", 0, len(data) - len(content))
    return [(line and line + blank_lines, item) for line, item in _items(_parse(content), feed_url)]
