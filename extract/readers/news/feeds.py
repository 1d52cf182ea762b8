"""The entries of RSS, Atom and JSON feeds."""

import io
import json
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urljoin

import feedparser

from extract.errors import InputError
from extract.readers.dates import iso_date
from extract.readers.decoding import decode
from extract.readers.news.fields import Fields
from extract.readers.news.markup import html_paragraphs, plain_paragraphs
from extract.readers.news.records import FeedEntry, feed_source, story
from extract.readers.news.services import json_feed_items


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
        link = link and urljoin(feed_entry.base or "", link)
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
    return [FeedEntry(dict(dict.items(entry)), source, language, source) for entry in parsed.entries]


def _as_feedparser_gives(item: dict[str, Any]) -> dict[str, Any]:
    texts = {name: str(value) for name, value in item.items() if isinstance(value, str | int)}

    def detail(name: str) -> dict[str, str]:
        return {"type": "text/html" if name == "content_html" else "text/plain", "value": texts.get(name, "")}

    return {
        "id": texts.get("id"),
        "link": texts.get("url") or texts.get("external_url", ""),
        "language": texts.get("language"),
        "published": texts.get("date_published"),
        "updated": texts.get("date_modified"),
        "title_detail": detail("title"),
        "summary_detail": detail("summary"),
        "content": [detail("content_text"), detail("content_html")],
    }


def read_json_feed(data: bytes, url: str) -> list[tuple[None, FeedEntry]]:
    """The entries of a JSON Feed that came from `url`."""
    items = json_feed_items(json.loads(decode(data)))
    if items is None:
        raise InputError("it is JSON, but not a JSON Feed. Save it, and give it to `kg submit`.")
    source = feed_source(url)
    return [
        (None, FeedEntry(_as_feedparser_gives(item), source, str(item["feed_language"] or ""), source))
        for item in items
        if isinstance(item, dict)
    ]
