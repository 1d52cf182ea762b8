"""Counts of people or things."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from extract.text.lexicon import word_list
from extract.text.patterns import find_spans
from extract.values.context import Context, Span
from extract.values.quantities import Quantity, words_with_scale
from extract.values.value import Fields, present, spaced

Status = Literal["superseded", "denied", "feared", "partial", "revised"]
# The first that fits is taken: in "revised down from 162 to 103", only 103 is the revised figure.
_STATUSES: tuple[Status, ...] = ("superseded", "denied", "feared", "partial", "revised")
_CLAUSE = 120  # characters


def _whole(number: float) -> int | None:
    return int(number) if number % 1 == 0 else None


def _as_number(words: str, lang: str) -> str:
    """The digits for a word that is no number but gives a count, such as "a", "woman" or "sixth"."""
    if words in word_list(lang, "indefinite") or words in word_list(lang, "person"):
        return "1"
    return str(word_list(lang, "ordinal").get(words) or word_list(lang, "other_count").get(words, words))


def _status(start: int, end: int, context: Context) -> Status | None:
    """Each status has a pattern over the count's sentence, in which "#" stands for the count."""
    sentence_end = context.pattern("sentence_end")
    before = sentence_end.split(context.before(start, _CLAUSE))[-1]
    after = sentence_end.split(context.after(end, _CLAUSE))[0]
    sentence = f"{before.replace('#', '')} # {after.replace('#', '')}"
    return next((status for status in _STATUSES if context.pattern(status).search(sentence)), None)


@dataclass(frozen=True, kw_only=True)
class Count(Quantity):
    """A whole number. "1,234" and "1.234" are both 1234, whatever the language, and "no one" is 0.

    `status` is set where the sentence does not simply state the count:

    - "feared": "1,000 are feared dead", "the toll could reach 1,000".
    - "denied": "officials denied that 500 had died".
    - "partial": "including 12 children".
    - "superseded": 162 in "revised from 162 to 103", and 10 in "rose from 10 to 15".
    - "revised": 103 in that sentence. It corrects earlier figures, and may be lower than they were.
    """

    kind = "count"
    usual_types = ("number", "count", "cardinal")

    status: Status | None = None

    @classmethod
    def mention_pattern(cls, lang: str) -> str:
        return "count_mention"

    @classmethod
    def find_denials(cls, text: str, lang: str) -> list[tuple[Span, Span]]:
        """Each mention that means zero, with the words that it denies: "no" with "deaths or injuries"."""
        context = Context(text, lang)
        denials = []
        for start, end in find_spans("denial_mention", text, lang):
            denied = context.pattern("denied_words").match(text[end : end + _CLAUSE].lower())
            denials.append(((start, end), (end, end + (denied.end() if denied else 0))))
        return denials

    @classmethod
    def parse(cls, start: int, end: int, context: Context) -> Self:
        words, after = words_with_scale(start, end, context)
        before = context.before(start)
        if context.pattern("no_count").fullmatch(words):
            return cls(amount=0)
        count = cls.from_words(_as_number(words, context.lang), before, after, context, _whole, whole=True)
        if count.amount == 1 and context.pattern("not_even").search(before):
            return cls(amount=0)
        return replace(count, status=_status(start, end, context))

    @classmethod
    def from_json(cls, filler: Mapping[str, Any]) -> Self:
        return replace(super().from_json(filler), status=filler.get("status"))

    @property
    def is_total(self) -> bool:
        return self.status in (None, "revised")

    @property
    def details(self) -> Fields:
        return super().details | present(status=self.status)

    @property
    def label(self) -> str:
        return spaced(super().label, None if self.is_total else f"({self.status})")
