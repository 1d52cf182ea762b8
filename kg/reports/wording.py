"""What the words around an event and its figures say, by the patterns under [story] in each language."""

import re
from functools import cache, lru_cache
from itertools import islice
from typing import Literal

from extract.text.folding import fold, plain
from extract.text.lexicon import LANGUAGES, common_words, lexicon
from extract.text.sentences import sentence_spans
from kg.hashing import digest
from kg.reports.report import Cue

OPENING = 500
"""The characters of an article in which it says what it is about."""
_AROUND = 400
_COPIED = 2000
_LEAST_WORDS = 6
_MOST_WORDS, _MOST_TOPICS = 16, 24
_STEM = 6
_DATELINE = re.compile(r"^.{0,70}?(?:\s[-–—]+\s|\)\s?[-–—]+|--|—)")
_FULL_STOP = re.compile(r"""[.!?]["'”’»]?$""")
_LARGE_NUMBER = re.compile(r"\b(?:[4-9]\d|\d{3,}|hundred|cent|cien) (?:days|jours|dias)")
_WORD = re.compile(r"\w+")


@cache
def _pattern(lang: str, name: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\n\s*", "", lexicon(lang)["story"][name]))


def _says(lang: str | None, name: str, words: str) -> bool:
    return lang in LANGUAGES and bool(_pattern(lang, name).search(words))


def sentence_around(text: str, start: int, end: int) -> tuple[int, int]:
    """The start and end of the sentence that holds a span."""
    begin = max(0, start - _AROUND)
    spans = [(begin + first, begin + last) for first, last in sentence_spans(text[begin : end + _AROUND])]
    touched = [span for span in spans if span[0] < end and start < span[1]] or [(start, end)]
    return min(start, touched[0][0]), max(end, touched[-1][1])


@lru_cache(maxsize=4)  # several patterns are tried on the sentence of one trigger
def _marked(text: str, start: int, end: int) -> str:
    """The plain sentence, with "#" in place of the span."""
    first, last = sentence_around(text, start, end)
    before, after = (plain(part.replace("#", "")) for part in (text[first:start], text[end:last]))
    return f"{before} # {after}"


def cues_of(text: str, start: int, end: int, lang: str | None) -> tuple[Cue, ...]:
    """How the sentence of an event's first trigger presents it. A follow-up is never an onset."""
    sentence = _marked(text, start, end)
    cues: list[Cue] = ["another"] if _says(lang, "another", sentence) else []
    if _says(lang, "follow_up", sentence):
        cues.append("follow_up")
    elif _says(lang, "onset", sentence):
        cues.append("onset")
    return tuple(cues)


def struck_lately(text: str, start: int, end: int, lang: str | None) -> bool:
    """Whether the sentence of a trigger counts the hours or days since the event: "three days after"."""
    sentence = _marked(text, start, end)
    return _says(lang, "lately", sentence) and not _LARGE_NUMBER.search(sentence.partition("#")[0])


def scope_of(text: str, start: int, end: int, lang: str | None) -> Literal["all", "group"] | None:
    """Whether a count is given as everyone's, or as that of one group or one spot."""
    sentence = _marked(text, start, end)
    if _says(lang, "group_count", sentence):
        return "group"
    return "all" if _says(lang, "whole_count", sentence) else None


@cache
def _name_words() -> frozenset[str]:
    return frozenset(word for lang in LANGUAGES for word in lexicon(lang)["story"]["name_words"])


def core_name(name: str) -> str:
    """A name without the words around it that only say what it names: "Ian" for "Tropical Storm Ian"."""
    words = list(_WORD.finditer(name))
    core = [word for word in words if fold(word[0]) not in _name_words()]
    return name[core[0].start() : core[-1].end()] if core else name


@cache
def _ordinary_words() -> frozenset[str]:
    return _name_words() | common_words()


def capitalised_words(opening: str) -> tuple[str, ...]:
    """The distinct capitalised words, which are mostly names, in their plain form."""
    words = (fold(word) for word in _WORD.findall(opening) if word[0].isupper() and 2 < len(word) < 30)
    return tuple(dict.fromkeys(word for word in words if word not in _ordinary_words()))[:_MOST_WORDS]


def topics(opening: str) -> tuple[str, ...]:
    """The stems of the distinct words that are not capitalised."""
    words = (fold(word) for word in _WORD.findall(opening) if not word[0].isupper() and len(word) > 2)
    return tuple(dict.fromkeys(word[:_STEM] for word in words if word not in _ordinary_words()))[
        :_MOST_TOPICS
    ]


def origin_of(text: str) -> str:
    """A key that copies share: they get a new headline, dateline and ending, but keep the first sentences."""
    sentences = (text[start:end] for start, end in sentence_spans(text[:_COPIED]))
    bodies = (_WORD.findall(fold(_DATELINE.sub("", one))) for one in sentences if _FULL_STOP.search(one))
    long = (words for words in bodies if len(words) >= _LEAST_WORDS)
    return digest(list(islice(long, 2)) or text.split())[:10]
