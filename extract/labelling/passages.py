"""An article as a language model is shown it: numbered sentences, in parts of a bounded length."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from extract.text.tokens import Text

LONGEST_PASSAGE = 8000
"""In characters. That is about 2,000 tokens of English, and few articles are longer."""
_OPENING = 2  # sentences


@dataclass(frozen=True, slots=True)
class Passage:
    """The sentences of a text that one request asks about."""

    text: Text
    sentences: range
    published: str | None = None

    def message(self) -> str:
        """The passage as a message. Each line of the article has a prefix, so none can pose as anything else.

        A later part comes with the article's opening, which tells what its main event is.
        """
        lines = [f"Published: {self.published[:10]}"] if self.published else []
        opening = range(min(_OPENING, self.sentences.start))
        lines += [f"Opening, not to be labelled: {wording(self.text, at)}" for at in opening]
        return "\n".join(lines + [f"[{at}] {wording(self.text, at)}" for at in self.sentences])

    def halves(self) -> list["Passage"]:
        """The passage in two, or nothing if it is one sentence."""
        middle = len(self.sentences) // 2
        parts = (self.sentences[:middle], self.sentences[middle:]) if middle else ()
        return [replace(self, sentences=part) for part in parts]


def wording(text: Text, sentence: int) -> str:
    """A sentence's words, on one line."""
    tokens = text.sentences[sentence]
    return " ".join(text.cleaned.text[text.starts[tokens.start] : text.ends[tokens.stop - 1]].split())


def passages(text: Text, published: str | None) -> Iterator[Passage]:
    """A text in as few parts as `LONGEST_PASSAGE` allows, cut between sentences."""
    first, length = 0, 0
    for at in range(len(text.sentences)):
        size = len(wording(text, at))
        if at > first and length + size > LONGEST_PASSAGE:
            yield Passage(text, range(first, at), published)
            first, length = at, 0
        length += size
    if text.sentences:
        yield Passage(text, range(first, len(text.sentences)), published)
