"""The values of an article's mentions, each read at most once."""

from collections.abc import Hashable
from datetime import date
from typing import TypeVar, cast

from extract.pipeline.records.mentions import Mention
from extract.text.tokens import Text
from extract.values import Context, Value

Kind = TypeVar("Kind", bound=Value)


class MentionValues:
    """Reads mentions as values, and remembers the results, since several stages ask for the same ones."""

    def __init__(self, text: Text, context: Context, published: date | None) -> None:
        self.context = context
        self._text = text
        self._published = published
        self._read: dict[tuple[int, int, type[Value]], Value] = {}

    def read(self, mention: Mention, kind: type[Kind]) -> Kind:
        """The mention as a value of this kind."""
        key = mention.first, mention.last, kind
        if key not in self._read:
            self._read[key] = kind.read(*mention.span(self._text), self.context)
        return cast(Kind, self._read[key])

    def identity(self, mention: Mention, kind: type[Value]) -> Hashable:
        """Equal for two mentions of one value: the normalised value where there is one, else the wording."""
        if kind.is_scalar and (value := self.read(mention, kind)).is_known:
            return cast(Hashable, value.value)
        return mention.wording(self._text)

    def size(self, mention: Mention, kind: type[Value]) -> float | None:
        """A number's value, or a date's age in days at publication."""
        return self.read(mention, kind).size(self._published) if kind.is_scalar else None
