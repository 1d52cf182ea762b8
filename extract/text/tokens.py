"""A text cut into sentences and tokens: what every stage of the pipeline reads."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import pairwise

from extract.text.cleaning import Cleaned, clean
from extract.text.folding import PARAGRAPH
from extract.text.sentences import sentence_ends

# A longer run without a full stop is read as several sentences, which bounds the work on pairs of mentions.
LONGEST_SENTENCE = 160
# Emoji are no tokens: they say nothing that a slot takes, and unknown words make the tagger doubt a sentence.
_EMOJI = "\u2600-\u27bf\u2b00-\u2bff\ufe0f\u20e3\U0001f000-\U0001faff"
# The vowel signs of Hindi, Tamil or Arabic are part of a word, but are no letters to `re`.
_MARKS = "".join(
    mark for mark in map(chr, range(0x300, 0x1E00)) if unicodedata.category(mark) in ("Mn", "Mc")
)
_TOKEN = re.compile(rf"\d+(?:[.,:]\d+)*|[^\W\d_]++(?:[{_MARKS}]++[^\W\d_]*+)*+|[^\s{_EMOJI}]")
_PLAIN_MARKS = str.maketrans("’‘“”·", "''\"\".")


@dataclass(frozen=True, slots=True)
class Text:
    """`starts` and `ends` index the cleaned text. A sentence is a range of tokens."""

    raw: str
    lang: str
    cleaned: Cleaned
    words: list[str]
    lower: list[str]
    starts: list[int]
    ends: list[int]
    sentences: list[range]
    sentence_of: list[int]
    paragraph_of: list[int]  # by sentence
    for_patterns: str  # the cleaned text with paragraph breaks marked, so that no pattern crosses one

    def offsets(self, first: int, last: int) -> tuple[int, int]:
        """Where tokens `first` to `last` (exclusive) stand in the raw text."""
        return self.cleaned.original(self.starts[first], self.ends[last - 1])

    def covering(self, start: int, end: int) -> tuple[int, int]:
        """The tokens that overlap a span of the cleaned text."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)


def tokenise(raw: str, lang: str) -> Text:
    cleaned = clean(raw)
    plain = cleaned.text.translate(_PLAIN_MARKS)
    matches = list(_TOKEN.finditer(plain))
    words = [match[0] for match in matches]
    starts = [match.start() for match in matches]
    ends = [match.end() for match in matches]
    cuts = [0, *(bisect_left(starts, end) for end in sentence_ends(cleaned.text))]
    sentences = [
        range(first, min(first + LONGEST_SENTENCE, last))
        for start, last in pairwise(cuts)
        for first in range(start, last, LONGEST_SENTENCE)
    ]
    sentence_of: list[int] = []
    paragraph_of: list[int] = []
    for index, sentence in enumerate(sentences):
        sentence_of += [index] * len(sentence)
        gap = plain[ends[sentence.start - 1] : starts[sentence.start]]
        paragraph_of.append(paragraph_of[-1] + ("\n" in gap) if index else 0)
    lower = [word.lower() for word in words]
    marked = cleaned.text.replace("\n", PARAGRAPH)
    return Text(raw, lang, cleaned, words, lower, starts, ends, sentences, sentence_of, paragraph_of, marked)


def blank_emoji(text: str) -> str:
    """The text with a space for each emoji, so that its offsets still hold."""
    return re.sub(f"[{_EMOJI}]", " ", text)
