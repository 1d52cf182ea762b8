"""Dates, stored as `2031-03-03`, `2031-03` or `2031`."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, Self

from extract.text.folding import plain
from extract.text.lexicon import LANGUAGES
from extract.values.context import Context
from extract.values.date_fields import read_fields
from extract.values.dates import resolve_date
from extract.values.periods import Period, Precision
from extract.values.value import Fields, Value, present, spaced

_EXACTNESS = {None: 0, "year": 1, "month": 2, "day": 3}


@dataclass(frozen=True, kw_only=True)
class Date(Value):
    """When something happened. `period` holds every day that the words may mean.

    The `value` of "last week" is its month, or None if the week lies in two months.
    """

    kind = "date"
    is_scalar = True
    usual_types = ("date",)
    usual_tolerance = 1

    period: Period | None = None

    @classmethod
    def mention_pattern(cls, lang: str) -> str:
        return "date_mention"

    @classmethod
    def parse(cls, start: int, end: int, context: Context) -> Self:
        return cls(period=resolve_date((start, end), context))

    @classmethod
    def from_json(cls, filler: Mapping[str, Any]) -> Self:
        period = Period.from_iso(filler["value"]) if filler.get("value") else None
        if filler.get("earliest") and filler.get("latest"):
            first, last = date.fromisoformat(filler["earliest"]), date.fromisoformat(filler["latest"])
            period = Period(first, last, known_as=period, qualifier=filler.get("qualifier"))
        return cls(text=filler.get("text", ""), period=period)

    @property
    def _named(self) -> Period | None:
        return self.period.named if self.period else None

    @property
    def precision(self) -> Precision | None:
        return self._named.precision if self._named else None

    @property
    def day(self) -> date | None:
        """The calendar day, if the date is that exact."""
        return self._named.first if self._named and self.precision == "day" else None

    @property
    def qualifier(self) -> str | None:
        return self.period.qualifier if self.period else None

    def weekday_named(self, lang: str) -> int | None:
        """The weekday in the words, from 0 for Monday. An undated article still gives that much."""
        return read_fields(plain(self.text), lang).weekday if lang in LANGUAGES else None

    @property
    def value(self) -> str | None:
        return self.period.iso if self.period else None

    @property
    def details(self) -> Fields:
        details = present(precision=self.precision, qualifier=self.qualifier)
        if self.period and not self.period.precision:
            details |= {"earliest": self.period.first.isoformat(), "latest": self.period.last.isoformat()}
        return details

    @property
    def label(self) -> str:
        return spaced(self.qualifier, self.value) if self.is_known else self.wording

    @property
    def exactness(self) -> int:
        return _EXACTNESS[self.precision]

    def size(self, published: date | None) -> float | None:
        first = self.day or (self.period.first if self.period else None)
        return (published - first).days if published and first else None

    def distance(self, other: Self) -> float | None:
        """Days between the two periods."""
        return self.period.gap(other.period) if self.period and other.period else None

    def agrees_with(self, best: Self) -> bool:
        return self._named is None or (best._named is not None and self._named.contains(best._named))
