"""The value of a number, in digits or in words."""

import re
from dataclasses import dataclass

from extract.text.lexicon import lexicon, word_list
from extract.text.patterns import pattern

_MARK = re.compile(r"[.,]")
_SPACE_AFTER_COMMA = re.compile(r"(?<=\d), (?=\d{3}\b)")  # "75, 900", as some papers type it
_SPACING = re.compile(r"[\s']")


@dataclass(frozen=True, slots=True)
class Numeral:
    """`vague` is for "hundreds", whose value is only its order. `rounded` is for "une centaine"."""

    value: float
    vague: bool = False
    rounded: bool = False


def from_digits(written: str, lang: str, whole: bool = False) -> float | None:
    """One mark before three digits is read as the language reads it, unless the number must be `whole`."""
    digits = _SPACING.sub("", written)
    marks = _MARK.findall(digits)
    *groups, last = _MARK.split(digits)
    if not marks:
        return float(last)
    if len(marks) > 1:
        decimal = marks[-1] not in marks[:-1]
    elif len(last) != 3 or len(groups[0]) > 3 or groups[0].startswith("0"):
        decimal = True
    else:
        decimal = not whole and marks[0] == lexicon(lang)["decimal_mark"]
    thousands = groups[1:] if decimal else [*groups[1:], last]
    # Groups of two are Indian usage: 1,00,000.
    if thousands and (len(thousands[-1]) != 3 or any(len(group) not in (2, 3) for group in thousands)):
        return None
    return float("".join(groups) + ("." if decimal else "") + last)


def parse_numeral(words: str, lang: str, whole: bool = False) -> Numeral | None:
    """The number in plain words such as "two hundred and five", "1,5 million" or "two-tenths of a"."""
    numbers, scales, fractions, vague_words = (
        word_list(lang, n) for n in ("number", "scale", "fraction", "vague")
    )
    articles = word_list(lang, "indefinite")
    tokens = list(pattern(lang, "number_token").finditer(_SPACE_AFTER_COMMA.sub(",", words)))
    is_amount = whole  # a magnitude of "6.1M" is not millions
    whole = whole and len(tokens) == 1  # "1.234 million" is no integer until it is scaled
    total = group = 0.0  # the thousands and millions that are complete, and what has been read since
    decimals: str | None = None
    vague = rounded = False
    for index, token in enumerate(tokens):
        word = " ".join(token[0].replace("-", " ").split())
        if token["ratio"]:
            group += int(word[0]) / int(word[2])
        elif token["digits"]:
            value = from_digits(word, lang, whole)
            if value is None or (index and tokens[index - 1]["digits"]):
                return None
            group += value
        elif token["short"]:
            group *= word_list(lang, "short_scale")[word] if is_amount else 1
        elif word in numbers and decimals is not None:
            decimals += str(numbers[word])
            group = int(group) + float(f"0.{decimals}")
        elif word in numbers:
            if index and not _may_follow(group, numbers[word]):
                return None
            group += numbers[word]
        elif word in scales and scales[word] < 1000:
            group = (group or 1) * scales[word]
        elif word in scales:
            scale = scales[word]
            total = total + (group or 1) * scale if total > scale else ((total + group) or 1) * scale
            group = 0
        elif word in fractions:
            if not pattern(lang, r"\b{and}").search(token.string, 0, token.start()):
                group = (group or 1) * fractions[word]
            else:  # "a million and a half" is half a million more, but "two and a half" only a half
                previous = (earlier[0] for earlier in reversed(tokens[:index]) if earlier[0] not in articles)
                group += fractions[word] * scales.get(next(previous, ""), 1)
        elif word in vague_words:
            # "Une centaine" and "deux dizaines" name a round number; "des centaines" only an order.
            counted = vague_words[word] > 0 and (
                not word.endswith("s") or (group > 0 and not vague and not rounded)
            )
            vague, rounded = vague or not counted, rounded or counted
            group = (group or 1) * (vague_words[word] or 1)
        else:
            decimals = ""
    return Numeral(round(total + group, 9), vague, rounded) if tokens and decimals != "" else None


def _may_follow(group: float, number: int) -> bool:
    """Whether a number word can go on from those before it: "twenty one" can, "two three" cannot."""
    units, tens = group % 10, group % 100
    if number < 10:
        return units == 0
    return tens in (0, 60, 80) if number < 20 else tens == 0  # soixante-dix, quatre-vingt-onze
