"""From a record under the user's own names to a checked article."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from extract.documents import MAX_CHARACTERS, Article
from extract.errors import InputError
from extract.readers.dates import DateOrder, iso_date, needs_order
from extract.readers.decoding import check_decoded
from extract.readers.news.options import MAX_FIELD_CHARACTERS, ReadOptions
from extract.text.detect import contradicts, language_code

Fields = Mapping[str, Any]
# What a reader yields: the line, if the format has lines, and the record or what is wrong with it.
Found = tuple[int | None, Fields | InputError]

_NAMES = {
    "id": "id articleid docid documentid guid uuid",
    "source": "source",
    "lang": "lang language langue idioma",
    "title": "title headline titre titulo título",
    "published": "published publishedat publisheddate datepublished publicationdate publishdate datepublish "
    "pubdate date datetime fecha",
    "updated": "updated updatedat modified datemodified lastmodified",
    "url": "url link weburl permalink",
    "text": "text body content articletext articlebody bodytext fulltext maintext contenttext article story "
    "texte contenu texto",
}
FIELDS = tuple(_NAMES)
_BLANKS = frozenset({"", "-", "n/a", "#n/a", "na", "nan", "nat", "null", "none", "\\n"})


class StandardFields(dict[str, Any]):
    """A record under our own field names, as made from a page or a text file. --column does not apply."""


@dataclass(frozen=True)
class FeedEntry:
    """An entry of a feed as feedparser gives it, with its HTML not yet parsed, and what its feed says."""

    fields: dict[str, Any]
    source: str | None
    feed_language: str | None


class Summary(Article):
    """A feed's title and summary, standing in for an article whose full text could not be had."""


@lru_cache(maxsize=1024)
def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


def columns_for(field: str, names: Iterable[str], options: ReadOptions) -> list[str]:
    """Those of `names` that can hold the field, best first."""
    wanted = [_plain(options.columns[field])] if field in options.columns else _NAMES[field].split()
    matching = (name for name in names if _plain(name) in wanted)
    return sorted(matching, key=lambda name: (wanted.index(_plain(name)), name != field))


def field_text(field: str, record: Fields, options: ReadOptions) -> str | None:
    """The record's value for one of the article's fields, or None if it is missing or blank."""
    for name in columns_for(field, record, options):
        value = record[name]
        if field == "source" and isinstance(value, dict):
            value = value.get("name")
        if value is None or value != value:
            continue
        if isinstance(value, dict) and value:
            raise InputError(
                f"{name} must be text, not an object. Name a field inside it, as in "
                f"--column {field}={name}.{next(iter(value))}, or give one object for each article."
            )
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise InputError(f"{name} must be text, not {type(value).__name__}.")
        text = str(value)
        if field == "text" and text.strip():
            return text
        if text.strip().casefold() not in _BLANKS:
            return text.strip()
    return None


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


def to_article(
    record: Fields, options: ReadOptions, order_of_file: Callable[[], DateOrder | None] = lambda: None
) -> Article:
    """Check a record and make an article of it. `order_of_file` is asked only about dates like 03/04/2031."""
    fields = {field: text for field in FIELDS if (text := field_text(field, record, options))}
    if "text" not in fields:
        if columns_for("text", record, options):
            raise InputError("it has no text.")
        names = ", ".join(map(repr, list(record)[:12])) or "no fields"
        raise InputError(f"it has no text among {names}. Name the field with --column text=NAME.")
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
    kind = Summary if record.get("summary_only") is True else Article
    return kind.model_validate({"source": options.source, **fields, "lang": lang})


def story(title: str | None, paragraphs: Iterable[str]) -> str:
    """An article's text as the models know it: the headline, then the body, parted by blank lines."""
    headline, *body = (" ".join(part.split()) for part in (title or "", *paragraphs))
    body = [paragraph for paragraph in body if paragraph]
    return "\n\n".join([headline, *body] if headline and body[:1] != [headline] else body)
