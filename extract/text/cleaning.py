"""One plain form of a text, however it was saved, with the way back to the original offsets."""

import html
import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass

_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff"
_ANY_INVISIBLE = re.compile(f"[{_INVISIBLE}]")
_IRREGULAR = re.compile(rf"[\s{_INVISIBLE}]{{2,}}|[^\S ]|[{_INVISIBLE}]|[^\W\d][\u0300-\u036f]+")
# Feeds and news APIs leave HTML in their text. Only its usual tags count, so "a <b and c> d" keeps its words.
_BLOCKS = (
    "p|div|br|hr|h[1-6]|li|ul|ol|dl|dt|dd|tr|table|thead|tbody|tfoot|caption|blockquote|figure|figcaption"
    "|section|article|aside|header|footer|main|html|body|pre|center|iframe|video|audio|noscript"
)
_INLINE = (
    "a|b|i|u|s|q|em|strong|span|font|img|small|big|sub|sup|mark|abbr|cite|time|td|th|code|ins|del|wbr"
    "|picture|source|meta|link|o:p"
)
_FLAGS = r"allowfullscreen|async|autoplay|controls|defer|hidden|itemscope|loop|muted|nowrap|data-[\w-]++"
_ATTRIBUTES = rf"""(?:\s++(?:[\w:-]++\s?=\s?(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++)|(?:{_FLAGS})\b))*+"""
# What a browser does not show. Each search stops at the next opening, so unclosed ones cost linear time.
_HIDDEN = (
    r"(?is:<(?P<hidden>script|style|svg|head)\b[^<>]*+>(?:[^<]++|<(?!/?(?P=hidden)\b))*+</(?P=hidden)>"
    r"|<!--(?:(?!<!--|-->).)*+-->|<!doctype [^<>]*+>)"
)
_TAG = rf"</?(?i:{_BLOCKS}|{_INLINE}){_ATTRIBUTES}\s*+/?>"
_ENTITY = r"&(?:[a-zA-Z]{2,8}\d{0,2}|#\d{1,7}|#[xX][\da-fA-F]{1,6});"
_MARKUP = re.compile(f"{_HIDDEN}|{_TAG}|{_ENTITY}")
_BLOCK_TAG = re.compile(rf"</?(?:{_BLOCKS})\b", re.IGNORECASE)
_CELL_TAG = re.compile(r"</?t[dh]\b", re.IGNORECASE)
# They also cut a text in mid-word, or mid-number, and add "… [+2841 chars]".
_CUT_ENDING = re.compile(r"(?<!\S)(?:\d{1,3}\s)*\S*(?:…|\.{3})\s?\[\+?\d+ chars\]\s*$")
_LONGEST_ENDING = 80
_NEXT_WORD = re.compile(r"\S*")
_WIDEST_WRAP = 160


class _Edits:
    """The replacements that were made in a text, which lead from an offset after them to the one before."""

    def __init__(self) -> None:
        # From each mark on, the original is ahead by the matching shift.
        self._start_marks, self._end_marks, self._shifts = [0], [0], [0]

    def replace(self, match: re.Match[str], replacement: str) -> str:
        if lost := len(match[0]) - len(replacement):
            self._shifts.append(self._shifts[-1] + lost)
            mark = match.end() - self._shifts[-1]
            self._start_marks.append(mark)
            # What was deleted just after a span is no part of it.
            self._end_marks.append(mark if replacement else mark + 1)
        return replacement

    def original(self, start: int, end: int) -> tuple[int, int]:
        return (
            start + self._shifts[bisect_right(self._start_marks, start) - 1],
            end + self._shifts[bisect_right(self._end_marks, end) - 1],
        )


@dataclass(frozen=True, slots=True)
class Cleaned:
    """A text without HTML or invisible characters, and with its accents composed.

    White space is one " " or, between paragraphs, one "\\n".
    """

    text: str
    edits: tuple[_Edits, ...]  # the last made come first

    def original(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of the cleaned text stands in the text as it was given."""
        for edits in self.edits:
            start, end = edits.original(start, end)
        return start, end


def visible(text: str) -> str:
    """The text without soft hyphens, zero-width characters, direction marks and byte-order marks."""
    return _ANY_INVISIBLE.sub("", text)


def _meaning_of_markup(markup: str) -> str:
    if markup.startswith("&"):
        return html.unescape(markup)
    return "\n\n" if _BLOCK_TAG.match(markup) else " " if _CELL_TAG.match(markup) else ""


def _wrap_width(text: str) -> int:
    """The width at which the lines may have been wrapped; 0 if they are too long for that."""
    width = max((len(line) for line in map(str.rstrip, text.splitlines()) if " " in line), default=0)
    return width if width <= _WIDEST_WRAP else 0


def _space(text: str, gap: re.Match[str], width: int) -> str:
    breaks = len(f"{gap[0]}.".splitlines()) - 1
    if breaks != 1:
        return "\n" if breaks else " "
    line = text[max(0, gap.start() - _WIDEST_WRAP) : gap.start()].rpartition("\n")[2]
    word = _NEXT_WORD.match(text, gap.end())
    assert word is not None
    # A line that had room for the next word was ended on purpose, as a headline is.
    was_full = width > 0 and len(line) + 1 + len(word[0]) > 0.9 * width
    return " " if was_full or word[0][:1].islower() else "\n"


def clean(text: str) -> Cleaned:
    markup, spacing = _Edits(), _Edits()
    if text.rstrip().endswith("chars]") and (cut := _CUT_ENDING.search(text, len(text) - _LONGEST_ENDING)):
        text = text[: cut.start()]
    if "<" in text or "&" in text:
        text = _MARKUP.sub(lambda match: markup.replace(match, _meaning_of_markup(match[0])), text)
    width = _wrap_width(text)

    def regular(match: re.Match[str]) -> str:
        shown = visible(match[0])
        plain = _space(text, match, width) if shown.isspace() else unicodedata.normalize("NFC", shown)
        return spacing.replace(match, plain)

    return Cleaned(_IRREGULAR.sub(regular, text), (spacing, markup))
