"""Text without the differences that no word list should care about: case, accents and typography."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache

PARAGRAPH = "¶"
# Letters that Unicode does not decompose, and marks that it would decompose into something misleading.
_PLAIN = {
    **dict.fromkeys("’‘ʼʻ′´", "'"),
    **dict.fromkeys("“”″", '"'),
    **dict.fromkeys("‐‑‒–−", "-"),
    **dict.fromkeys("º˚", "°"),
    "·": ".",  # the decimal point of some journals
    **{"ı": "i", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "œ": "oe", "æ": "ae", "þ": "th"},
    **{"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "²": "²", "³": "³"},
}
_NON_ASCII = re.compile(r"[^\x00-\x7f]")
_IRREGULAR = re.compile(r"\s\s+|[^\x00-\x7f]")
_BLANK_LINE = re.compile(r"\n(?=[^\S\n]*+\n)")


@lru_cache(maxsize=4096)
def _fold_character(character: str) -> str:
    lower = character.casefold()
    if lower in _PLAIN:
        return _PLAIN[lower]
    parts = unicodedata.normalize("NFKD", lower)
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf")).lower()


def unaccented(text: str) -> str:
    """The text with plain punctuation and no accents or invisible characters. ASCII keeps its case."""
    return text if text.isascii() else _NON_ASCII.sub(lambda match: _fold_character(match[0]), text)


def fold(text: str) -> str:
    return unaccented(text).lower()


def plain(text: str) -> str:
    """The folded text on one line, with single spaces and a `PARAGRAPH` mark for each blank line."""
    return " ".join(fold(_BLANK_LINE.sub(f" {PARAGRAPH} ", text)).split())


def is_proper_name(text: str) -> bool:
    """Words such as "the company" name nobody."""
    return not text.rpartition(" ")[2].islower()


@dataclass(frozen=True, slots=True)
class FoldedText:
    """A folded text that knows where its characters came from. A blank line is a `PARAGRAPH` mark."""

    text: str
    steps: list[int]  # the offsets from which the shift changes
    shifts: list[int]

    def original(self, offset: int) -> int:
        at = bisect_right(self.steps, offset)
        original = offset + self.shifts[at - 1]
        # An offset within the " 1/2" that "½" became is that character's own.
        return min(original, self.steps[at] + self.shifts[at] - 1) if at < len(self.steps) else original


@lru_cache(maxsize=2)  # every kind of mention is sought in the same article in turn
def fold_with_offsets(text: str) -> FoldedText:
    steps, shifts = [0], [0]

    def replace(match: re.Match[str]) -> str:
        found = match[0]
        folded = _fold_character(found) if len(found) == 1 else PARAGRAPH if found.count("\n") > 1 else " "
        if len(folded) != len(found):
            steps.append(match.start() - shifts[-1] + len(folded))
            shifts.append(shifts[-1] + len(found) - len(folded))
        return folded

    return FoldedText(_IRREGULAR.sub(replace, text).lower(), steps, shifts)
