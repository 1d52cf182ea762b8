"""The base class of every kind of value."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, ClassVar, Self

from pydantic import JsonValue

from extract.text.folding import plain
from extract.text.lexicon import LANGUAGES
from extract.text.patterns import find_spans
from extract.text.tokens import Text
from extract.values.context import Context, Span

# No value takes more characters to write. The bound keeps the work on one mention small.
LONGEST_MENTION = 200
_MOST_GROWTH = 12  # tokens on either side

Fields = dict[str, JsonValue]


def present(**fields: JsonValue) -> Fields:
    """The fields that are not None."""
    return {name: value for name, value in fields.items() if value is not None}


@dataclass(frozen=True, kw_only=True)
class Value:
    """What some words of an article mean. Each kind of value is a subclass, in a file of `kinds/`.

    A kind finds its mentions (`find`, `grow`), parses one (`read`), prints the result (`label`), stores it
    (`as_json`, `from_json`) and compares it (`key`, `distance`, `agrees_with`). Whatever the article does not
    settle is None, so an instance made without arguments is the unknown value.
    """

    kind: ClassVar[str]
    """The name that a domain gives as a slot's `normaliser` or a pattern's `finder`."""
    mention_starts: ClassVar[str | None] = None
    """A cheap pattern for the places at which `mention_pattern` is worth trying."""
    is_scalar: ClassVar[bool] = False
    """Whether `value` is one number or string, which is cheap to read and tells mentions apart."""
    usual_types: ClassVar[tuple[str, ...]] = ()
    """The entity types, in lower case, that corpora usually give this kind of value."""
    usual_tolerance: ClassVar[float | None] = None
    """The `distance` within which reports of one event lie, if this kind helps to identify any event."""

    text: str = field(default="", compare=False)
    """The words that the value was read from."""

    @classmethod
    def mention_pattern(cls, lang: str) -> str | None:
        """The pattern whose first group is a mention: its name in the language's data, or its source."""
        return None

    @classmethod
    def has_finder(cls) -> bool:
        return cls.mention_pattern(LANGUAGES[0]) is not None

    @classmethod
    def find_spans(cls, text: str, lang: str) -> list[Span]:
        """The character spans that look like this kind, in order. A finder aims at recall."""
        pattern = cls.mention_pattern(lang) if lang in LANGUAGES else None
        return find_spans(pattern, text, lang, cls.mention_starts) if pattern else []

    @classmethod
    def find(cls, text: Text) -> list[Span]:
        """The candidate mentions in a tokenised text, as (first token, last token + 1)."""
        return [text.covering(*span) for span in cls.find_spans(text.for_patterns, text.lang)]

    @classmethod
    def grow(cls, first: int, last: int, text: Text) -> Span:
        """The tokens of the whole value that some tokens are part of: "half a million" for "million".

        Tokens that touch no mention of this kind, or several, are left as they are.
        """
        sentence = text.sentences[text.sentence_of[first]]
        around = range(max(sentence.start, first - _MOST_GROWTH), min(sentence.stop, last + _MOST_GROWTH))
        touched = [
            (start, stop) for start, stop in cls.find_in(around, text) if start < last and first < stop
        ]
        if len(touched) != 1:
            return first, last
        [(start, stop)] = touched
        return min(first, start), max(last, stop)

    @classmethod
    def find_in(cls, tokens: range, text: Text) -> list[Span]:
        """As `find`, within a few tokens."""
        offset = text.starts[tokens.start]
        spans = cls.find_spans(text.for_patterns[offset : text.ends[tokens.stop - 1]], text.lang)
        return [text.covering(offset + start, offset + end) for start, end in spans]

    @classmethod
    def read(cls, start: int, end: int, context: Context) -> Self:
        """The value of `context.text[start:end]`. It is unknown in a language that has no word lists."""
        is_readable = context.lang in LANGUAGES and 0 < end - start <= LONGEST_MENTION
        value = cls.parse(start, end, context) if is_readable else cls()
        return replace(value, text=context.text[start:end])

    @classmethod
    def parse(cls, start: int, end: int, context: Context) -> Self:
        """The kind's own part of `read`."""
        return cls()

    @classmethod
    def from_json(cls, filler: Mapping[str, Any]) -> Self:
        """The value of a filler's JSON, or of `as_json()`. Keys of other meanings are ignored."""
        return cls(text=filler.get("text", ""))

    @property
    def value(self) -> JsonValue:
        """The `value` of the filler's JSON."""
        return None

    @property
    def details(self) -> Fields:
        """The keys that stand beside `value` in the filler's JSON, such as `qualifier` or `zone`."""
        return {}

    def as_json(self) -> Fields:
        return {"text": self.text, "value": self.value, **self.details}

    @property
    def is_known(self) -> bool:
        return self.value is not None

    @property
    def is_total(self) -> bool:
        """Whether the sentence gives this as the whole, present and actual value. Only a count may not be."""
        return True

    @property
    def wording(self) -> str:
        """The words on one line."""
        return " ".join(self.text.split())

    @property
    def label(self) -> str:
        """The value as a reader would want it, such as "at least 12". An unknown value shows its words."""
        return self.wording

    @property
    def key(self) -> str:
        """A string that two values share if they say the same, whatever their qualifiers."""
        return json.dumps([self.value, None]) if self.is_known else self._unknown_key

    @property
    def _unknown_key(self) -> str:
        return f"?{plain(self.text)}"

    @property
    def number(self) -> float | None:
        """The number that sorting and comparisons take this value for: 100 for "hundreds"."""
        return None

    @property
    def exactness(self) -> int:
        """A rank that is higher for the more exact of two values: a day outranks a month."""
        return 0

    @property
    def search_terms(self) -> tuple[float | str, ...]:
        """The numbers or plain strings that a filter on the slot tests."""
        return (plain(str(self.value)),) if self.is_known else ()

    def size(self, published: date | None) -> float | None:
        """How large the value is, as a model's feature: a quantity's amount, or a date's age in days."""
        return None

    def distance(self, other: Self) -> float | None:
        """How far apart two values are, in the unit of a `same` rule. None if they cannot be compared."""
        return None

    def agrees_with(self, best: Self) -> bool:
        """Whether this value is no rival to `best`, because it says the same, or says it less exactly."""
        return self.key == best.key


def spaced(*parts: object) -> str:
    """The parts that are not None, joined by spaces."""
    return " ".join(str(part) for part in parts if part is not None)
