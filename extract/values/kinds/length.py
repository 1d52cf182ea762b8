"""Lengths, in kilometres."""

from dataclasses import dataclass

from extract.values.measures import Measure


@dataclass(frozen=True, kw_only=True)
class Length(Measure):
    """A distance or a depth."""

    kind = "length"
    unit = "km"

    @classmethod
    def rounded(cls, amount: float, unit_size: float) -> float:
        return round(amount, 2 if amount >= 1 and unit_size > 1 else 4)
