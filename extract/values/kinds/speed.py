"""Speeds, in kilometres an hour."""

from dataclasses import dataclass
from typing import Self

from extract.values.context import Context
from extract.values.kinds.length import Length
from extract.values.measures import Measure


@dataclass(frozen=True, kw_only=True)
class Speed(Measure):
    """A speed, such as the wind's."""

    kind = "speed"
    unit = "km/h"
    usual_types = ("speed",)
    symbols = (
        ("km/h|km/hr|km/hour|kms/h|km h|kmh|kph|kmph|k/h|k.p.h", 1),
        ("mph|m.p.h|mi/h", 1.609344),
        ("m/s", 3.6),
        ("kt|kts|kn", 1.852),
    )

    @classmethod
    def mention_pattern(cls, lang: str) -> str:
        """In "90 miles (145 km) per hour", each length is a speed."""
        length = r"{length_unit}(?=(?:\s?\([^()]{1,30}\)|\))\s?{per_hour})"
        return rf"{{start}}({{amount}}~(?:{cls.unit_pattern(lang)}|{{length_unit}}~{{per_hour}}|{length}))"

    @classmethod
    def parse(cls, start: int, end: int, context: Context) -> Self:
        """A length that is read as a speed is so much an hour, as in "vientos de 120 kilómetros"."""
        speed = super().parse(start, end, context)
        if speed.number is not None:
            return speed
        return cls.from_json(Length.parse(start, end, context).as_json()).converted(lambda km: round(km, 1))
