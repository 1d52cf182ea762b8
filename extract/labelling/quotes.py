"""Finding the words that a language model quotes in the text that it was shown."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from extract.labelling.passages import Passage
from extract.text.folding import fold
from extract.text.tokens import tokenise

Tokens = tuple[int, int]
"""A run of tokens, from the first up to but not including the last."""

_NUMBERED = re.compile(r"(.*\S)\s*#([1-9]\d?)", re.DOTALL)


@dataclass(frozen=True)
class QuoteFinder:
    """Finds quotes in a passage as whole tokens. Case, accents, spacing and kinds of dash may differ."""

    passage: Passage

    @cached_property
    def _folded(self) -> dict[int, str]:
        text, sentences = self.passage.text, self.passage.sentences
        return {at: fold(text.words[at]) for sentence in sentences for at in text.sentences[sentence]}

    def _occurrences(self, words: list[str], sentence: int) -> list[Tokens]:
        if not words or sentence not in self.passage.sentences:
            return []
        tokens, wanted = self.passage.text.sentences[sentence], [fold(word) for word in words]
        return [
            (first, first + len(words))
            for first in range(tokens.start, tokens.stop - len(words) + 1)
            if all(self._folded[first + at] == word for at, word in enumerate(wanted))
        ]

    def find(
        self, quote: str, sentence: int, near: Tokens | None = None, taken: Collection[Tokens] = ()
    ) -> Tokens | None:
        """The tokens that a quote means, or None.

        Of several in the sentence, it means the one that `#2` counts to. Otherwise it means one that overlaps
        nothing `taken`, is spelt alike, and is nearest to `near`, in that order. Models miscount sentences,
        so words that the sentence lacks are also found if they stand just once in the whole passage.
        """
        words = tokenise(quote, "").words
        found = self._occurrences(words, sentence)
        if not found and (numbered := _NUMBERED.fullmatch(quote)):
            words = tokenise(numbered[1], "").words
            found = self._occurrences(words, sentence)
            found = found[int(numbered[2]) - 1 :][:1] or found
        if not found:
            elsewhere = [one for other in self.passage.sentences for one in self._occurrences(words, other)]
            return elsewhere[0] if len(elsewhere) == 1 else None

        def badness(tokens: Tokens) -> tuple[bool, bool, int]:
            first, last = tokens
            overlaps = any(first < stop and start < last for start, stop in taken)
            distance = max(near[0] - last, first - near[1]) if near else first
            return overlaps, self.passage.text.words[first:last] != words, distance

        return min(found, key=badness)
