"""One plain form of a text, however it was saved, with the way back to the original offsets."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff"
_IRREGULAR = re.compile(rf"[\s{_INVISIBLE}]{{2,}}|[^\S ]|[{_INVISIBLE}]|[^\W\d][\u0300-\u036f]+")
_ANY_INVISIBLE = re.compile(f"[{_INVISIBLE}]")
_NEXT_WORD = re.compile(r"\S*")
_WIDEST_WRAP = 160


@dataclass(frozen=True, slots=True)
class Cleaned:
    """Accents are composed, invisible characters gone, and white space is one " " or, between paragraphs,
    one "\\n". From each offset in `marks` on, the original is ahead by the matching `shifts`."""

    text: str
    marks: NDArray[np.int64]
    shifts: NDArray[np.int64]

    def original(self, offsets: list[int]) -> list[int]:
        moved: list[int] = (offsets + self.shifts[np.searchsorted(self.marks, offsets, "right") - 1]).tolist()
        return moved


def visible(text: str) -> str:
    """The text without soft hyphens, zero-width characters, direction marks and byte-order marks."""
    return _ANY_INVISIBLE.sub("", text)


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
    width = _wrap_width(text)
    marks, shifts = [0], [0]

    def regular(match: re.Match[str]) -> str:
        shown = visible(match[0])
        plain = _space(text, match, width) if shown.isspace() else unicodedata.normalize("NFC", shown)
        if lost := len(match[0]) - len(plain):
            shifts.append(shifts[-1] + lost)
            marks.append(match.end() - shifts[-1])
        return plain

    return Cleaned(_IRREGULAR.sub(regular, text), np.array(marks), np.array(shifts))
