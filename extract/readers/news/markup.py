"""Paragraphs out of HTML fragments and XML elements."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from lxml import etree

from extract.errors import InputError
from extract.readers.news.options import MAX_ATTRIBUTES, MAX_MARKUP_DEPTH

Element: TypeAlias = etree._Element
_BLOCK = re.compile(r"p|div|li|tr|blockquote|block|pre|section|article|footer|dd|dt|h[1-6]|hl[12]")
_SEPARATORS = {"br": "\n", "td": " ", "th": " "}
_UNREAD = frozenset({"script", "style", "figure", "media", "head", "title", "header", "nav"})
_ATTRIBUTE = rb"""\s++[\w:-]++(?:=(?:"[^"]*+"|'[^']*+'|[^\s<>]*+))?+"""
_TOO_MANY_ATTRIBUTES = re.compile(rb"<[a-zA-Z][\w:-]*+(?:%b){%d}" % (_ATTRIBUTE, MAX_ATTRIBUTES + 1))


def check_attributes(html: bytes) -> None:
    """Refuse an element with too many attributes, as libxml2's time grows with their square."""
    if _TOO_MANY_ATTRIBUTES.search(html):
        raise InputError(f"an element has more than the limit of {MAX_ATTRIBUTES:,} attributes.")


def check_depth(root: Element) -> None:
    """Refuse deep nesting, as libxml2 silently drops what lies past its own limit, just above ours."""
    if root.xpath("/*" * (MAX_MARKUP_DEPTH + 1)):
        raise InputError(f"its elements are nested deeper than the limit of {MAX_MARKUP_DEPTH} levels.")


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2].rpartition(":")[2] if isinstance(element.tag, str) else ""


def _pieces(element: Element) -> Iterator[str]:
    name = local_name(element)
    if name and name not in _UNREAD:
        edge = "\n\n" if _BLOCK.fullmatch(name) else _SEPARATORS.get(name, "")
        yield edge + (element.text or "")
        for child in element:
            yield from _pieces(child)
            yield child.tail or ""
        yield "" if name == "br" else edge


def plain_paragraphs(text: str) -> list[str]:
    return [paragraph for paragraph in re.split(r"\n\s*\n", text) if paragraph.strip()]


def paragraphs(element: Element) -> list[str]:
    return plain_paragraphs("".join(_pieces(element)))


def html_paragraphs(fragment: str) -> list[str]:
    html = f"<div>{fragment}".encode()
    check_attributes(html)
    root = etree.fromstring(html, etree.HTMLParser(encoding="utf-8"))
    check_depth(root)
    return paragraphs(root)
