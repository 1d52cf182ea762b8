"""A filter as clauses on facets. This is the one place that says what each filter means."""

import math
from collections.abc import Iterator

from extract.values.globe import Position
from kg.events.facets import END, Clause, Range, number_facet, number_prefix, own, text_prefix
from kg.store.connection import Row

# A little less than any length of a degree, so that a box is never too small for its circle.
_KM_PER_DEGREE = 110
LISTED = Clause([Range(own("listed"))])


def between(name: str, least: float = -math.inf, most: float = math.inf) -> Range:
    """Both ends are included."""
    return Range(number_facet(name, least), number_facet(name, most) + END)


def _compared(operator: str, prefix: str, facet: str) -> Range:
    """A year or a month stands for all its days, which are the facets that start with it."""
    return {
        "<": Range(prefix, facet),
        "<=": Range(prefix, facet + END),
        ">": Range(facet + END, prefix + END),
        ">=": Range(facet, prefix + END),
    }[operator]


def _ranges(condition: Row) -> Iterator[Range]:
    """A value such as 2031 is both a number and a date, and any value can be a word."""
    slot, operator, text, number = (condition[name] for name in ("slot", "operator", "text", "number"))
    prefix = text_prefix(slot, text)
    if operator == "~":
        yield Range(f"{slot}=", f"{slot}={END}", text)
    elif operator == "=":
        yield Range(prefix + text)
        if condition["is_moment"]:
            yield Range.starting(f"{prefix}{text}-")
        if number is not None:
            yield Range(number_facet(slot, number))
    else:
        if condition["is_moment"]:
            yield _compared(operator, prefix, prefix + text)
        if number is not None:
            yield _compared(operator, number_prefix(slot), number_facet(slot, number))


def _around(centre: Position, km: float) -> Iterator[list[Range]]:
    """A box around a circle. It spans every longitude if it reaches a pole."""
    degrees = km / _KM_PER_DEGREE
    yield [between(own("latitude"), centre.latitude - degrees, centre.latitude + degrees)]
    if (farthest := abs(centre.latitude) + degrees) < 90:
        wide = degrees / math.cos(math.radians(farthest))
        middles = (centre.longitude + turn for turn in (-360, 0, 360))
        yield [between(own("longitude"), middle - wide, middle + wide) for middle in middles]


def _where(terms: Row) -> Iterator[list[Range]]:
    if place := terms["place"]:
        if place["country"]:
            yield [Range(own("country", place["country"]))]
        else:
            yield [Range.starting(own("place", terms["name_start"]))] if terms["name_start"] else []
    if area := terms["area"]:
        yield [between(own("latitude"), area["south"], area["north"])]
        yield [between(own("longitude"), area["west"], area["east"])]
    if near := terms["near"]:
        yield from _around(Position(**near["position"]), near["km"])


def _when(terms: Row) -> Iterator[list[Range]]:
    """An event that is dated to a month or a year may lie after any day of that."""
    if since := terms["since"]:
        vaguer = (Range(own("day", since[:length])) for length in (len("2031"), len("2031-03")))
        yield [_compared(">=", own("day"), own("day", since)), *vaguer]
    if until := terms["until"]:
        yield [_compared("<=", own("day"), own("day", until))]
    if period := terms["period"]:
        yield [Range.starting(own("day", period))]


def _standing(terms: Row) -> Iterator[Range]:
    if terms["main"]:
        yield Range(own("main"))
    yield from (Range(own(name, terms[name])) for name in ("type", "only") if terms[name])
    if terms["confidence"] is not None:
        yield between(own("confidence"), terms["confidence"])
    if terms["sources"] > 1:
        yield between(own("sources"), terms["sources"])
    if terms["urgency"]:
        yield between(own("urgency"), terms["urgency"])


def clauses_of(terms: Row) -> list[Clause]:
    """For the terms of an `EventFilter`. The time of a change and the exact distance are left to Cypher."""
    return [
        *([] if terms["all"] else [LISTED]),
        *(Clause([one]) for one in _standing(terms)),
        *(Clause(ranges) for ranges in (*_when(terms), *_where(terms))),
        *(Clause(list(_ranges(condition)), condition["negated"]) for condition in terms["conditions"]),
    ]
