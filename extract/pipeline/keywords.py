"""The cheap test that spares the costly stages an article on another subject."""

from pydantic import BaseModel

from extract.text.tokens import Text

STEM = 6
# A headline may name its event in a word that training never saw, and costs little to read.
SHORT_TEXT = 80  # tokens


class Keywords(BaseModel, frozen=True):
    """The stems of the words that name events. With none, every article is read."""

    stems: tuple[str, ...] = ()

    def admit(self, text: Text) -> bool:
        """Whether an article may report an event: it is short, or it has one of the words."""
        if not self.stems or len(text.words) <= SHORT_TEXT:
            return True
        return not {word[:STEM] for word in text.lower}.isdisjoint(self.stems)
