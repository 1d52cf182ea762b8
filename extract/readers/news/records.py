"""From a record under the user's own names to a checked article."""

import hashlib
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from extract.documents import MAX_CHARACTERS, Article
from extract.errors import InputError
from extract.readers.dates import DateOrder, iso_date, needs_order
from extract.readers.decoding import check_decoded
from extract.readers.news.fields import (
    BLANKS,
    FIELDS,
    Fields,
    columns_for,
    field_text,
    plain_name,
    published_text,
)
from extract.readers.news.options import MAX_FIELD_CHARACTERS, ReadOptions
from extract.text.detect import contradicts, language_code

# What a reader yields: the line, if the format has lines, and the record or what is wrong with it.
Found = tuple[int | None, Fields | InputError]


# What news APIs give in place of a text that they withhold, or that a consent form hid from them.
_PLACEHOLDER = re.compile(
    r"\s*(only available (in|for|on|to) [\w ,]{,60}\.?\s*$|\[?(removed|deleted)\]?\s*$"
    r"|(no (content|text)( available)?|(content |text )?(not |un)available)\.?\s*$"
    r"|if you click .accept all., we)",
    re.IGNORECASE,
)
_CUT_ENDING = re.compile(r"\[\+?\d+ chars\]\s*$")
_FEW_WORDS = 8


class StandardFields(dict[str, Any]):
    """A record under our own field names, as made from a page or a text file. --column does not apply."""


@dataclass(frozen=True)
class FeedEntry:
    """An entry of a feed as feedparser gives it, with its HTML not yet parsed, and what its feed says."""

    fields: dict[str, Any]
    source: str | None
    feed_language: str | None
    base: str | None  # the address that its relative links start from


def feed_source(url: str) -> str:
    """A feed's address as a `source`: without the login, and with the query, which may hold a key, hashed."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    query = parts.query and hashlib.sha256(parts.query.encode()).hexdigest()[:12]
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query=query, fragment="").geturl()


class Summary(Article):
    """A title and summary, or the first lines, of an article whose full text could not be had."""


def _language(written: str) -> str | None:
    code = language_code(written) if written else ""
    return None if code in ("", "und", "unknown", "auto", "xx") else code


def feed_language(declared: str | None, text: str) -> str | None:
    """The language that a feed declares, unless the text shows that it is only its template's default."""
    code = _language(declared or "")
    return code if code and not contradicts(text, code) else None


def _id(written: str) -> str:
    if re.fullmatch(r"\d[.,]\d+[eE]\+\d+", written):
        raise InputError(
            f"a spreadsheet has rounded the id to {written}, so other articles may share it. "
            "Export that column as text."
        )
    # pandas writes a column of ids with gaps as floats.
    return written.removesuffix(".0") if re.fullmatch(r"\d+\.0", written) else written


def _body(record: Fields, options: ReadOptions) -> str | None:
    """The text field as it is, so that offsets match it, or the paragraphs of one that is named as HTML."""
    text = field_text("text", record, options)
    if text is None or "text" in options.columns:
        return text
    name = next(name for name in columns_for("text", record, options) if str(record[name]) == text)
    if not plain_name(name).endswith("html"):
        return text
    from extract.readers.news.markup import html_paragraphs

    check_decoded(text)
    return story(None, html_paragraphs(text)) or None


def _is_placeholder(text: str) -> bool:
    return text.strip().casefold() in BLANKS or _PLACEHOLDER.match(text) is not None


def _may_hide_a_body(record: Fields, stand_in: str, options: ReadOptions) -> bool:
    """Whether a field that we do not know holds more prose than the title and description."""
    known = {name for field in (*FIELDS, "description") for name in columns_for(field, record, options)}
    others = (value for name, value in record.items() if name not in known and isinstance(value, str))
    return any(len(value.split()) > max(_FEW_WORDS, len(stand_in.split())) for value in others)


def _text(record: Fields, options: ReadOptions) -> tuple[str, bool]:
    """The body or, with none, the title and description. Also whether it is the whole article."""
    body = _body(record, options)
    if body and not _is_placeholder(body):
        return body, not _CUT_ENDING.search(body[-40:])
    parts = (field_text(field, record, options) or "" for field in ("title", "description"))
    title, description = ("" if _is_placeholder(part) else part for part in parts)
    stand_in = story(title, [description])
    if not columns_for("text", record, options) and (
        not stand_in or "text" in options.columns or _may_hide_a_body(record, stand_in, options)
    ):
        raise InputError(
            f"it has no text among {listed_names(record)}. Name the field with --column text=NAME."
        )
    if stand_in:
        return stand_in, False
    if body and not _PLACEHOLDER.match(body):
        return body, True
    raise InputError("it has no text.")


def listed_names(record: Fields) -> str:
    return ", ".join(map(repr, list(record)[:12])) or "no fields"


def withdrawal(status: object, item_id: object) -> InputError | None:
    """The refusal of an item that its agency has cancelled or withheld."""
    if not str(status).lower().endswith(("canceled", "cancelled", "withheld")):
        return None
    return InputError(f"the agency has withdrawn {item_id!r}. `kg delete` removes a stored copy.")


def to_article(
    record: Fields, options: ReadOptions, order_of_file: Callable[[], DateOrder | None] = lambda: None
) -> Article:
    """Check a record and make an article of it. `order_of_file` is asked only about dates like 03/04/2031."""
    fields = {
        field: text for field in FIELDS if field != "text" and (text := field_text(field, record, options))
    }
    if "published" not in fields and (published := published_text(record, options)):
        fields["published"] = published
    fields["text"], is_whole = _text(record, options)
    for field, text in fields.items():
        limit = MAX_CHARACTERS if field == "text" else MAX_FIELD_CHARACTERS
        if len(text) > limit:
            raise InputError(f"{field} has {len(text):,} characters, and the limit is {limit:,}. Shorten it.")
        check_decoded(text)
    for field in fields.keys() & {"published", "updated"}:
        order = options.date_order or (order_of_file() if needs_order(fields[field]) else None)
        fields[field] = iso_date(fields[field], order)
    if "id" in fields:
        fields["id"] = _id(fields["id"])
    lang = _language(fields.get("lang", "")) or _language(options.lang or "")
    if lang is None and isinstance(declared := record.get("feed_language"), str):
        lang = feed_language(declared, fields["text"])
    kind = Article if is_whole and record.get("summary_only") is not True else Summary
    return kind.model_validate({"source": options.source, **fields, "lang": lang})


def story(title: str | None, paragraphs: Iterable[str]) -> str:
    """An article's text as the models know it: the headline, then the body, parted by blank lines."""
    headline, *body = (" ".join(part.split()) for part in (title or "", *paragraphs))
    body = [paragraph for paragraph in body if paragraph]
    return "\n\n".join([headline, *body] if headline and body[:1] != [headline] else body)
