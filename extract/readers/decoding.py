"""Turning bytes into text. This is the only module that knows about byte-order marks."""

import codecs
import io
import re
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from extract.errors import InputError

# Files that were joined end to end have one at the start of each part, where no codec removes it.
BYTE_ORDER_MARK = "\ufeff"
WRONG_ENCODING = (
    "it holds bytes that are not text in this encoding. "
    "Save it as UTF-8, or give --encoding (such as cp1252 or utf-16)."
)
_UNDECODED = re.compile("[\ud800-\udfff]")


def _codec(encoding: str) -> str:
    """Python's UTF-16 and UTF-32 codecs drop a byte-order mark, but UTF-8 needs a codec of its own to."""
    return "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding


def decode(data: bytes, encoding: str = "utf-8", errors: str = "strict") -> str:
    """The text of `data`, without a byte-order mark. Line ends stay as they are, since offsets count them."""
    return data.decode(_codec(encoding), errors)


def read_text(path: Path) -> str:
    """The text of a UTF-8 file, without a byte-order mark and with its line ends as they are."""
    try:
        return decode(path.read_bytes())
    except UnicodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def text_stream(file: BinaryIO, encoding: str) -> TextIO:
    """A file as text. Undecodable bytes become lone surrogates, so that only their own record is refused."""
    return io.TextIOWrapper(file, _codec(encoding), errors="surrogateescape", newline="")


def check_decoded(text: str) -> None:
    """Refuse a part of a `text_stream` that holds undecodable bytes."""
    if _UNDECODED.search(text):
        raise InputError(WRONG_ENCODING)


def is_utf8(data: bytes) -> bool:
    """Whether it has UTF-8 beyond ASCII, which text in another encoding hardly ever is by chance."""
    with suppress(UnicodeError):
        return not decode(data).isascii()
    return False


def in_utf8(data: bytes, charset: str | None) -> bytes:
    """The body of an HTTP answer or a mail in UTF-8, if it is in the `charset` that its header names."""
    if charset and not is_utf8(data) and not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        with suppress(LookupError, ValueError):
            codec = codecs.lookup(charset).name
            if codec not in ("idna", "punycode"):  # not for documents, and very slow on one
                # As in browsers, since what is labelled Latin-1 has Windows's quotes and dashes.
                return data.decode("cp1252" if codec in ("iso8859-1", "ascii") else codec).encode()
    return data


def without_byte_order_mark(data: bytes) -> bytes:
    """For a parser that takes bytes and decodes them itself."""
    return data.removeprefix(codecs.BOM_UTF8)
