"""Finding an article's fields in a record that has them under the user's own names."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from extract.errors import InputError
from extract.readers.dates import iso_date, needs_order
from extract.readers.news.options import ReadOptions

Fields = Mapping[str, Any]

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
    "texte contenu texto contenthtml bodyhtml bodyxhtml articlehtml html",
    "description": "description summary abstract leadparagraph lead standfirst teaser excerpt snippet "
    "descriptiontext résumé resume resumen descripción descripcion",
}
FIELDS = tuple(field for field in _NAMES if field != "description")
# Other names for the date of publication, such as created_at. Those of a download or an event are not here.
_LIKE_PUBLISHED = re.compile(
    r"(article|news|story|first|web|original)?((date|time|fecha|data)(de|of)?)?"
    r"(pub|publish(ed|ing)?|publication|publicaci[oó]n|publicado|publi[eé]|parution|post(ed|ing)?|created|creation"
    r"|issued?|released?|seen|sent|date|datum|timestamp)(at|on|le|day|date|time|datetime|timestamp|ts)?(utc|gmt|iso)?"
)
BLANKS = frozenset({"", "-", "n/a", "#n/a", "na", "nan", "nat", "null", "none", "\\n"})


@lru_cache(maxsize=1024)
def plain_name(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


@lru_cache(maxsize=256)
def _columns(field: str, names: tuple[str, ...], given: str | None) -> tuple[str, ...]:
    wanted = _NAMES[field].split() if given is None else [plain_name(given)]
    matching = (name for name in names if plain_name(name) in wanted)
    return tuple(sorted(matching, key=lambda name: (wanted.index(plain_name(name)), name != field)))


def columns_for(field: str, names: Iterable[str], options: ReadOptions) -> tuple[str, ...]:
    """Those of `names` that can hold the field, best first."""
    return _columns(field, tuple(names), options.columns.get(field))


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
        if text.strip().casefold() not in BLANKS:
            return text.strip()
    return None


def published_text(record: Fields, options: ReadOptions) -> str | None:
    """The date of publication as written. Under a less usual name, only what is a date counts."""
    if "published" in options.columns or columns_for("published", record, options):
        return field_text("published", record, options)
    names = (name for name in record if _LIKE_PUBLISHED.fullmatch(plain_name(name)))
    for name in sorted(names, key=lambda name: "pub" not in plain_name(name)):
        written = str(record[name]).strip()
        with suppress(InputError):
            if needs_order(written) or iso_date(written):
                return written
    return None
