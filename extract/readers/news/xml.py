"""XML of any kind: checked first, then handed to the reader of its root element."""

import html
import re
from collections.abc import Iterator
from itertools import repeat

from lxml import etree

from extract.errors import InputError
from extract.readers.news.markup import Element, check_depth, local_name
from extract.readers.news.records import Found

_FEED_ROOTS = ("rss", "RDF", "feed", "entry")
_ONE_BYTE = re.compile(rb"""\A([^<]*<\?xml[^>]*encoding=["'])(?:iso-8859|windows|latin)[\w-]*""", re.I)
_CUT_SHORT = ("ERR_TAG_NOT_FINISHED", "ERR_CDATA_NOT_FINISHED")


def _parse(data: bytes) -> tuple[Element, list[etree._LogEntry]]:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, recover=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError:
        root = None
    declarations = None if root is None else root.getroottree().docinfo.internalDTD
    # The second test is for feedparser, which finds declarations even in a DOCTYPE that libxml2 gave up on.
    prolog = re.split(rb"<\w", data.replace(b"\0", b""), maxsplit=1)[0]
    if (declarations is not None and declarations.entities()) or b"<!ENTITY" in prolog:
        raise InputError("it declares XML entities, which kg does not expand. Remove its DOCTYPE.")
    if root is None:
        raise InputError("it is not XML.")
    check_depth(root)
    return root, list(parser.error_log.filter_from_fatals())


def _entries(data: bytes, root: Element, errors: list[etree._LogEntry], url: str | None) -> Iterator[Found]:
    """Feeds are often ill-formed, and feedparser copes. Only a missing end loses anything."""
    from extract.readers.news.feeds import read_feed

    entries = list(read_feed(data, url))
    closed = re.search(rb"</(\w+:)?(rss|RDF|feed)\s*>", data.replace(b"\0", b""))
    is_cut = not closed and any(error.type_name in _CUT_SHORT for error in errors)
    lines = [element.sourceline for element in root.iter() if local_name(element) in ("item", "entry")]
    found = list(zip(lines if len(lines) == len(entries) else repeat(None), entries, strict=False))
    yield from found[:-1] if is_cut else found
    if is_cut:
        raise InputError("the feed is cut short, so its last entry was left out.")


def _with_true_declaration(data: bytes) -> bytes:
    """Parsers allow nothing before the declaration. Blank lines move behind it, to keep the line numbers.

    XML that was saved again as UTF-8 keeps its old declaration, and would be read as "sÃ©isme".
    """
    data = re.sub(rb"\A(\xef\xbb\xbf)?(\s+)(<\?xml[^>]*>)", rb"\1\3\2", data, count=1)
    if _ONE_BYTE.match(data) and data.decode(errors="ignore").encode() == data:
        return _ONE_BYTE.sub(rb"\1UTF-8", data)
    return data


def read_feed_only(data: bytes, url: str) -> Iterator[Found]:
    data = _with_true_declaration(data)
    root, errors = _parse(data)
    if local_name(root) not in _FEED_ROOTS:
        raise InputError(f"<{local_name(root)}> is not RSS or Atom. Give the address of the site's feed.")
    return _entries(data, root, errors, url)


def read_xml(data: bytes) -> Iterator[Found]:
    data = _with_true_declaration(data)
    root, errors = _parse(data)
    if local_name(root) in _FEED_ROOTS:
        yield from _entries(data, root, errors, None)
    elif local_name(root) == "html":
        from extract.readers.news.pages import read_page

        yield None, read_page(data)
    elif errors:
        yield errors[0].line, InputError(f"it is not well-formed XML: {errors[0].message.strip()}.")
    else:
        from extract.readers.news.agencies import read_agency_items

        for entity in list(root.iter(etree.Entity)):  # such as &eacute;, from a DTD that we do not fetch
            entity.tail = html.unescape(entity.text) + (entity.tail or "")
        etree.strip_elements(root, etree.Entity, with_tail=False)
        for element in root.iter(etree.Element):
            element.tag = local_name(element)
        yield from read_agency_items(root)
