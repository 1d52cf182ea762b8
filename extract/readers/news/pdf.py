"""PDFs with a text layer."""

import io
import logging
import re
from collections import Counter

import pypdf

from extract.documents import MAX_CHARACTERS
from extract.errors import InputError
from extract.readers.news.archives import is_export
from extract.readers.news.fields import Fields
from extract.readers.news.options import MAX_PDF_PAGES
from extract.readers.news.records import story

logging.getLogger("pypdf").addHandler(logging.NullHandler())

_STAMP = r"\d+[/.-]\d+[/.-]\d+,? \d+:\d\d"
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\x00": None})


def _without_margins(pages: list[str]) -> str:
    """Drop running heads and feet. A browser prints the time there, which would pass for the event's."""
    split = [[line.strip() for line in page.strip().splitlines()] for page in pages]
    shapes = Counter[str]()
    for number, lines in enumerate(split, 1):
        shapes.update({_shape(line, number) for line in lines[:2] + lines[-2:]})
    # Where each article of an export has a page, the lines that name and part them recur like margins.
    has_many_articles = any(map(is_export, pages))
    kept = []
    for number, lines in enumerate(split, 1):
        counter = re.compile(rf"(^|\s){number}(/| of | sur | de ){len(pages)}($|\s+{_STAMP})")
        edges = lines[:2] + lines[-2:]
        is_printout = any(map(counter.search, edges))
        margins = {
            line
            for line in edges
            if (shapes[_shape(line, number)] > max(1, len(pages) / 2) and not has_many_articles)
            or (is_printout and (counter.search(line) or re.search(rf"{_STAMP}|https?://", line)))
        }
        kept += [line for at, line in enumerate(lines) if 2 <= at < len(lines) - 2 or line not in margins]
    return "\n".join(kept or (line for lines in split for line in lines))


def _shape(line: str, page: int) -> str:
    """The line with the page's number masked, as it then recurs on other pages."""
    return re.sub(rf"(?<![\d/.:,-]){page}\b(?![.:,-]\d)", "#", line, count=1)


def _paragraphs(text: str) -> list[str]:
    """A PDF has only lines. One that stops well short of the margin ends its paragraph."""
    lines = [line.strip() for line in text.translate(_LIGATURES).splitlines()]
    full = 0.7 * max(map(len, lines), default=0)
    ends = [
        (len(line) < full and not after[:1].islower()) or is_export(line) or is_export(after)
        for line, after in zip(lines, [*lines[1:], ""], strict=False)
    ]
    joined = "".join(line + ("\n\n" if end else "\n") for line, end in zip(lines, ends, strict=True))
    return re.sub(r"(?<=\w-)\n(?=\w)|\xad\n", "", joined).split("\n\n")


def read_pdf(data: bytes) -> Fields:
    """A PDF's title and text. It gets no date, as the file's own says only when it was saved."""
    pages: list[str] = []
    try:
        reader = pypdf.PdfReader(io.BytesIO(data))
        if len(reader.pages) > MAX_PDF_PAGES:
            raise InputError(f"it has more than the limit of {MAX_PDF_PAGES} pages. Split it.")
        for page in reader.pages:
            pages.append(page.extract_text())
            if sum(map(len, pages)) > MAX_CHARACTERS:
                raise InputError(f"it is longer than the limit of {MAX_CHARACTERS:,} characters. Split it.")
        title = reader.metadata.title if reader.metadata else None
    except InputError:
        raise
    except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
        raise InputError("it is encrypted. Save a copy without protection.") from None
    except Exception as error:  # pypdf raises many built-in kinds on damaged files
        raise InputError(f"it is not a readable PDF ({error}).") from error
    if not any(map(str.strip, pages)):
        raise InputError("it has no text layer. Run it through OCR first.")
    body = story(None, _paragraphs(_without_margins(pages)))
    # The title field often holds a file's name or "untitled", so it counts only if the text has it too.
    return {"title": str(title) if title and str(title) in body else None, "text": body}
