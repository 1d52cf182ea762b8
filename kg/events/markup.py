"""Keeping an article's words from acting as markup or as a mention, in chat and in Markdown."""

import re
import unicodedata
from urllib.parse import quote, urlsplit

from kg.store.connection import Row

_LONGEST_ADDRESS = 400
_LOOK_ALIKES = dict(zip("@<>[]{}*_~`|\\#&:", "＠‹›［］｛｝∗＿∼ˋ¦＼＃＆∶", strict=True))
# No service has an escape for these: a mention, an address that would become a link, an emoji's name.
_UNESCAPABLE = r"@|:(?=//|[a-z_+-][\w+-]*:)"
_MARKUP = re.compile(rf"{_UNESCAPABLE}|[<>\[\]{{}}*~`|\\#]|&(?=\w+;)|(?<![^\W_])_|_(?![^\W_])")
_MARKDOWN = re.compile(r"[<>\[\]*_~`|\\#&$]")


def one_line(text: str, limit: int = 300) -> str:
    """The start of a text, with no line break, control character or change of direction."""
    words = " ".join(text[: 4 * limit].split())
    line = "".join(letter for letter in words if unicodedata.category(letter) not in ("Cc", "Cf", "Cs"))
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def _look_alike(match: re.Match[str]) -> str:
    return _LOOK_ALIKES[match[0]]


def inert(line: str) -> str:
    """For chat. Each service has its own escapes, and Slack has none, so markup becomes look-alike signs."""
    return _MARKUP.sub(_look_alike, line)


def escaped(line: str) -> str:
    """For a Markdown document, anywhere but at the start of a line."""
    return _MARKDOWN.sub(r"\\\g<0>", re.sub(_UNESCAPABLE, _look_alike, line))


def safe_address(url: str | None) -> str | None:
    """A web address with no sign that could end a link or mention someone. None for any other address."""
    if not url or not re.match(r"https?://[^/@\s\\?#]+(?:[/?#]|$)", url, re.IGNORECASE):
        return None
    address = quote(url, safe=":/?=&%#+,", errors="replace")
    return address if len(address) <= _LONGEST_ADDRESS else None


def publisher(report: Row) -> str | None:
    """An article's source. If that is a feed's address, or there is none, the article's host."""
    source: str | None = report["source"]
    if source and "://" not in source:
        return source
    return urlsplit(safe_address(report["url"]) or safe_address(source) or "").hostname
