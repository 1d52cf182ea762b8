"""Typed values: what the words of a mention mean. What the article does not settle is None, never a guess."""

from extract.values.context import Context, Span
from extract.values.globe import Position
from extract.values.kinds import KINDS
from extract.values.kinds.coordinates import Coordinates
from extract.values.kinds.count import Count
from extract.values.kinds.date import Date
from extract.values.kinds.length import Length
from extract.values.kinds.number import Number
from extract.values.kinds.place import Place
from extract.values.kinds.time import Time
from extract.values.kinds.words import Words
from extract.values.location import Location
from extract.values.periods import Period
from extract.values.quantities import Quantity
from extract.values.value import Value

__all__ = [
    "KINDS",
    "Context",
    "Coordinates",
    "Count",
    "Date",
    "Length",
    "Location",
    "Number",
    "Period",
    "Place",
    "Position",
    "Quantity",
    "Reading",
    "Span",
    "Time",
    "Value",
    "Words",
    "find_mentions",
    "normalise",
]

Reading = Value


def normalise(kind: str, start: int, end: int, context: Context) -> Value:
    """The value of `context.text[start:end]`, read as one of `KINDS` with the words around it."""
    return KINDS[kind].read(start, end, context)


def find_mentions(kind: str, text: str, lang: str) -> list[Span]:
    return KINDS[kind].find_spans(text, lang)
