"""Areas, in hectares."""

from dataclasses import dataclass

from extract.values.measures import Measure


@dataclass(frozen=True, kw_only=True)
class Area(Measure):
    """The size of a piece of land."""

    kind = "area"
    unit = "ha"
    symbols = (
        ("ha", 1),
        ("km²|km2", 100),
        ("m²|m2", 0.0001),
        ("mi²|mi2", 258.99881),
        ("acre|acres", 0.40468564),
    )
