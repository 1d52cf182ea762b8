"""The entries of RSS and Atom feeds."""

import hashlib
import io
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urljoin, urlsplit

import feedparser

from extract.errors import InputError
from extract.readers.dates import iso_date
from extract.readers.news.markup import html_paragraphs, plain_paragraphs
from extract.readers.news.records import FeedEntry, Fields, story


def feed_source(url: str) -> str:
    """A feed's address as a `source`: without the login, and with the query, which may hold a key, hashed."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    query = parts.query and hashlib.sha256(parts.query.encode()).hexdigest()[:12]
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query=query, fragment="").geturl()


def _date(entry: dict[str, Any], name: str) -> str | None:
    """The date as written, where possible. feedparser's own reading is in UTC, which can shift the day."""
    with suppress(InputError):
        return iso_date(entry.get(name) or "")
    with suppress(ValueError):
        if parsed := entry.get(f"{name}_parsed"):
            return datetime(*parsed[:6]).replace(tzinfo=UTC).isoformat()
    return None


def _paragraphs(detail: dict[str, Any] | None) -> list[str]:
    if not detail or not detail.get("type", "").endswith(("html", "html+xml", "plain")):
        return []
    return (plain_paragraphs if detail["type"] == "text/plain" else html_paragraphs)(detail["value"])


def _length(paragraphs: list[str]) -> int:
    return len("".join("".join(paragraphs).split()))


def _summary(entry: dict[str, Any]) -> dict[str, Any] | None:
    """The summary with its type. feedparser lets a <description> in embedded XML replace it in the detail."""
    detail = entry.get("summary_detail")
    return {**detail, "value": entry.get("summary") or detail.get("value", "")} if detail else None


def _declared_language(entry: FeedEntry) -> str | None:
    """The entry's dc:language, else the xml:lang that holds for its text, else the feed's language."""
    fields = entry.fields
    texts = (*fields.get("content", ()), fields.get("summary_detail"), fields.get("title_detail"))
    declared = (
        fields.get("language"),
        *(text.get("language") for text in texts if text),
        entry.feed_language,
    )
    return next(filter(None, declared), None)


def read_entry(feed_entry: FeedEntry) -> Fields:
    """The record of one entry, with its HTML turned into paragraphs."""
    entry, source = feed_entry.fields, feed_entry.source
    title = " ".join(" ".join(_paragraphs(entry.get("title_detail"))).split())
    content = max(map(_paragraphs, entry.get("content", ())), key=_length, default=[])
    summary = _paragraphs(_summary(entry))
    if _length(content) < _length(summary):  # such as a picture's caption
        content = []
    updated = _date(entry, "updated")
    link = entry.get("link", "")
    with suppress(ValueError):
        link = link and urljoin(source or "", link)
    return {
        "id": entry.get("id") or link,
        "source": source,
        "title": title,
        "url": link if link.lower().startswith(("http://", "https://")) else None,
        "published": _date(entry, "published") or updated,
        "updated": updated,
        "text": story(title, content or summary),
        "feed_language": _declared_language(feed_entry),
        "summary_only": not content,
    }


def feed_entries(data: bytes, encoding: str | None, url: str | None) -> list[FeedEntry]:
    """The entries of a feed. `encoding` overrides the one that it declares."""
    parsed = feedparser.parse(
        io.BytesIO(data),
        response_headers={"content-type": f"application/xml; charset={encoding}"} if encoding else None,
        resolve_relative_uris=False,
        sanitize_html=False,  # only the text is kept
    )
    own = [link.get("href") for link in parsed.feed.get("links", ()) if link.get("rel") == "self"]
    name = next(filter(None, (url, *own, parsed.feed.get("id"), parsed.feed.get("link"))), None)
    source, language = name and feed_source(name), parsed.feed.get("language")
    # A plain dict, as feedparser's own gives `published` when asked for a missing `updated`.
    return [FeedEntry(dict(dict.items(entry)), source, language) for entry in parsed.entries]
