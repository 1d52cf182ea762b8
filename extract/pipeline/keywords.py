"""The cheap test that spares the costly stages an article on another subject."""

from pydantic import BaseModel

from extract.text.tokens import Text

STEM = 6
# A headline may name its event in a word that training never saw, and costs little to read.
SHORT_TEXT = 80  # tokens
_LONGEST_PREAMBLE = 2000  # tokens


class Keywords(BaseModel, frozen=True):
    """The stems of the words that name events. With none, every article is read."""

    stems: tuple[str, ...] = ()

    def admit(self, text: Text) -> bool:
        """Whether an article may report an event: it is short, or it has one of the words."""
        if not self.stems or len(text.words) <= SHORT_TEXT:
            return True
        return not {word[:STEM] for word in text.lower}.isdisjoint(self.stems)

    def preamble(self, text: Text) -> int:
        """The characters to pass over in a long file, such as a digest, that turns to an event only late.

        The paragraph with the first keyword then counts as the lead. In any ordinary article, this is 0.
        """
        if len(text.words) <= _LONGEST_PREAMBLE:
            return 0
        stems = set(self.stems)
        first = next((at for at, word in enumerate(text.lower) if word[:STEM] in stems), 0)
        paragraph = text.paragraph_of[text.sentence_of[first]]
        start = text.sentences[text.paragraph_of.index(paragraph)].start
        return text.offsets(start, start + 1)[0] if start > _LONGEST_PREAMBLE else 0
