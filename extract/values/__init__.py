"""Turns the words of a mention into a value. What the article does not settle is None, never a guess."""

from collections.abc import Callable

from extract.text.lexicon import LANGUAGES
from extract.values.context import Context, Reading
from extract.values.coordinates import read_coordinates
from extract.values.dates import read_date
from extract.values.mentions import MENTION_KINDS, find_mentions
from extract.values.places import read_place
from extract.values.quantities import read_count, read_length, read_number
from extract.values.times import read_time

__all__ = ["KINDS", "MENTION_KINDS", "Context", "Reading", "find_mentions", "normalise"]

_READERS: dict[str, Callable[[int, int, Context], Reading]] = {
    "date": read_date,
    "time": read_time,
    "place": read_place,
    "number": read_number,
    "count": read_count,
    "length": read_length,
    "coordinates": read_coordinates,
    "text": lambda start, end, context: Reading(),
}
KINDS = tuple(_READERS)
# No value takes more characters to write. The bound keeps the work on one mention small.
LONGEST_MENTION = 200


def normalise(kind: str, start: int, end: int, context: Context) -> Reading:
    """The value of `context.text[start:end]`, read as one of `KINDS` with the words around it."""
    if context.lang not in LANGUAGES or not 0 < end - start <= LONGEST_MENTION:
        return Reading()
    return _READERS[kind](start, end, context)
