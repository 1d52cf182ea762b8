"""The values of an article's mentions, each read at most once."""

from collections.abc import Hashable
from dataclasses import replace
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
        self._whole: dict[tuple[Mention, type[Value]], Mention] = {}

    def _read_as_tagged(self, mention: Mention, kind: type[Value]) -> Value:
        key = mention.first, mention.last, kind
        if key not in self._read:
            self._read[key] = kind.read(*mention.span(self._text), self.context)
        return self._read[key]

    def whole(self, mention: Mention, kind: type[Value]) -> Mention:
        """The mention with any words of its value that the tagger left out, as in "a quarter of a million".

        It grows only where that changes what it means.
        """
        if (mention, kind) not in self._whole:
            whole = mention
            first, last = kind.grow(mention.first, mention.last, self._text)
            if last - first > mention.last - mention.first:
                grown = replace(mention, first=first, last=last)
                value = self._read_as_tagged(grown, kind)
                if value.is_known and value.value != self._read_as_tagged(mention, kind).value:
                    whole = grown
            self._whole[mention, kind] = whole
        return self._whole[mention, kind]

    def read(self, mention: Mention, kind: type[Kind]) -> Kind:
        """The mention as a value of this kind. A pattern's match is taken to be whole, which saves time."""
        return cast(
            Kind, self._read_as_tagged(mention if mention.by_pattern else self.whole(mention, kind), kind)
        )

    def identity(self, mention: Mention, kind: type[Value]) -> Hashable:
        """Equal for two mentions of one value: the normalised value where there is one, else the wording."""
        if kind.is_scalar and (value := self.read(mention, kind)).is_known:
            return cast(Hashable, value.value)
        return mention.wording(self._text)

    def size(self, mention: Mention, kind: type[Value]) -> float | None:
        """A number's value, or a date's age in days at publication."""
        return self.read(mention, kind).size(self._published) if kind.is_scalar else None
