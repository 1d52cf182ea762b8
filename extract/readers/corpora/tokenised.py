"""Text and character offsets for formats that give only tokens."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

from extract.documents import Sentence
from extract.errors import InputError
from extract.readers.corpora.alignment import Span

_TREEBANK = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_TREEBANK_QUOTES = {"``": '"“«', "''": '"”»', "`": "'‘", "'": "’", "--": "—–", "...": "…"}


def _located(words: Sequence[str], written: str) -> list[Span] | None:
    """Where each word stands in the sentence as it was written, if nothing but white space lies between."""
    spans, at = [], 0
    plain = written.replace("’", "'")
    for word in words:
        if written and (not word or word.isspace()):
            spans.append((at, at))
            continue
        while written[at : at + 1].isspace():
            at += 1
        if plain.startswith(word.replace("’", "'"), at):
            width = len(word)
        elif written.startswith(tuple(_TREEBANK_QUOTES.get(word, "")), at):
            width = 1
        else:
            return None
        spans.append((at, at + width))
        at += width
    return spans


class TokenisedText:
    """A text built from tokens. Blank lines part its sentences, so that any splitter finds them again."""

    def __init__(self) -> None:
        self._written: list[str] = []
        self._length = 0
        self.sentences: list[Sentence] = []
        self.tokens: list[Span] = []

    def add(self, words: Sequence[str], written: str = "") -> list[Span]:
        """Append a sentence and return the spans of its words."""
        words = [_TREEBANK.get(word, word) for word in words]
        if not words:
            return []
        if (spans := _located(words, written)) is None:
            written, spans, at = " ".join(words), [], 0
            for word in words:
                spans.append((at, at + len(word)))
                at += len(word) + 1
        spans = [(self._length + start, self._length + end) for start, end in spans]
        # A token of white space keeps its tag's place, but is no word.
        if visible := list(compress(spans, map(str.strip, words))):
            self.sentences.append(Sentence(start=visible[0][0], end=visible[-1][1]))
            self.tokens += visible
        self._written.append(written)
        self._length += len(written) + 2
        return spans

    @property
    def text(self) -> str:
        return "\n\n".join(self._written)

    @property
    def fields(self) -> dict[str, Any]:
        return {"sentences": self.sentences, "tokens": self.tokens}


def characters(tokens: Sequence[Span], start: int, end: int, where: str) -> Span:
    """The character offsets of a run of tokens."""
    if not 0 <= start < end <= len(tokens):
        raise InputError(
            f"{where}: a label runs from token {start} to {end}, but there are {len(tokens)} tokens. "
            "Offsets count tokens from 0, end exclusive."
        )
    return tokens[start][0], tokens[end - 1][1]
