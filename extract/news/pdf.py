"""PDFs with a text layer."""

import io
import logging
import re

import pypdf

from extract.documents import MAX_CHARACTERS
from extract.errors import InputError
from extract.news.options import MAX_PDF_PAGES
from extract.news.records import Fields, story

logging.getLogger("pypdf").addHandler(logging.NullHandler())

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\x00": None})


def _paragraphs(text: str) -> list[str]:
    """A PDF has only lines. One that stops well short of the margin ends its paragraph."""
    lines = [line.strip() for line in text.translate(_LIGATURES).splitlines()]
    full = 0.7 * max(map(len, lines), default=0)
    ends = [
        len(line) < full and not after[:1].islower()
        for line, after in zip(lines, [*lines[1:], ""], strict=False)
    ]
    joined = "".join(line + ("\n\n" if end else "\n") for line, end in zip(lines, ends, strict=True))
    return re.sub(r"(?<=\w-)\n(?=\w)|\xad\n", "", joined).split("\n\n")


def read_pdf(data: bytes) -> Fields:
    """The file's own dates say when it was saved, not when the article was published, so none is given."""
    text = ""
    try:
        reader = pypdf.PdfReader(io.BytesIO(data))
        if len(reader.pages) > MAX_PDF_PAGES:
            raise InputError(f"it has more than the limit of {MAX_PDF_PAGES} pages. Split it.")
        for page in reader.pages:
            text += page.extract_text() + "\n"
            if len(text) > MAX_CHARACTERS:
                raise InputError(f"it is longer than the limit of {MAX_CHARACTERS:,} characters. Split it.")
        title = reader.metadata.title if reader.metadata else None
    except InputError:
        raise
    except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
        raise InputError("it is encrypted. Save a copy without protection.") from None
    except Exception as error:  # pypdf raises many built-in kinds on damaged files
        raise InputError(f"it is not a readable PDF ({error}).") from error
    if not text.strip():
        raise InputError("it has no text layer. Run it through OCR first.")
    body = story(None, _paragraphs(text))
    # The title field often holds a file's name or "untitled", so it counts only if the text has it too.
    return {"title": str(title) if title and str(title) in body else None, "text": body}
