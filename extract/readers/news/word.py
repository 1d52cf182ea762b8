"""Word documents."""

from collections.abc import Iterator

import docx

from extract.errors import InputError
from extract.readers.news.markup import Element, local_name
from extract.readers.news.office import checked_package
from extract.readers.news.records import Found, story

# Text that a tracked change has removed, and the second copy that Word keeps of each text box.
_UNREAD = ("del", "moveFrom", "Fallback")


def _pieces(element: Element, in_row: bool = False) -> Iterator[str]:
    """The text with a blank line after each paragraph. A table's row is one paragraph.

    python-docx's own list of paragraphs leaves out tracked insertions and content controls.
    """
    for child in element:
        name = local_name(child)
        if name == "r":
            yield child.text
        elif name not in _UNREAD:
            # A cell with several paragraphs is part of a page's layout, and not of a row of figures.
            is_short_cell = name == "tc" and len(child.findall("{*}p")) == 1
            yield from _pieces(child, is_short_cell)
            if name in ("p", "tr"):
                yield " " if in_row else "\n\n"


def read_word(data: bytes) -> list[Found]:
    """A document's text. It gets no date, as the file's own says only when it was saved."""
    body = docx.Document(checked_package(data, ".docx")).element.body
    if not (text := story(None, "".join(_pieces(body)).split("\n\n"))):
        raise InputError("it has no text.")
    return [(None, {"text": text})]
