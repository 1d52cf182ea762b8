"""What a user can say about their files, and the limits that hold for all of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from extract.readers.dates import DateOrder

MAX_DOCUMENT_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_FIELD_CHARACTERS = 4_000
MAX_MARKUP_DEPTH = 250
MAX_ATTRIBUTES = 5_000
MAX_PAGE_ELEMENTS = 100_000
MAX_PDF_PAGES = 200
MAX_XML_TAGS = 1_000_000
PARSE_SECONDS = 10.0

Format = Literal["text", "json", "jsonl", "csv", "html", "xml", "pdf", "docx", "xlsx", "eml"]


@dataclass(frozen=True)
class ReadOptions:
    """How to read the user's files.

    `columns` maps an article's field to the user's name for it. `source` and `lang` only fill gaps.
    `parse_seconds` is the processor time that one document, such as a page, or one feed entry may take.
    """

    columns: Mapping[str, str] = field(default_factory=dict)
    source: str | None = None
    lang: str | None = None
    date_order: DateOrder | None = None
    encoding: str = "utf-8"
    format: Format | None = None
    parse_seconds: float = PARSE_SECONDS
