"""Typed values: what the words of a mention mean. What the article does not settle is None, never a guess."""

from extract.values.context import Context, Span
from extract.values.globe import Position
from extract.values.kinds import KINDS
from extract.values.kinds.area import Area
from extract.values.kinds.coordinates import Coordinates
from extract.values.kinds.count import Count
from extract.values.kinds.date import Date
from extract.values.kinds.length import Length
from extract.values.kinds.money import Money
from extract.values.kinds.number import Number
from extract.values.kinds.place import Place
from extract.values.kinds.speed import Speed
from extract.values.kinds.time import Time
from extract.values.kinds.words import Words
from extract.values.location import Location
from extract.values.periods import Period
from extract.values.quantities import Quantity
from extract.values.value import Value

__all__ = [
    "KINDS",
    "Area",
    "Context",
    "Coordinates",
    "Count",
    "Date",
    "Length",
    "Location",
    "Money",
    "Number",
    "Period",
    "Place",
    "Position",
    "Quantity",
    "Span",
    "Speed",
    "Time",
    "Value",
    "Words",
    "normalise",
]


def normalise(kind: str, start: int, end: int, context: Context) -> Value:
    """The value of `context.text[start:end]`, read as one of `KINDS` with the words around it."""
    return KINDS[kind].read(start, end, context)
