"""Facets: the short strings by which events are found, and the clauses that test them.

A facet holds a name and one value, such as a slot and its number. Facets of one name sort as their values do,
so every filter is a test for some ranges of strings. A Lucene index of whole facets answers such tests
without reading an event. The names of `own` facets start with a character that no condition can name.
"""

import re
import struct
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from kg.hashing import digest
from kg.store.connection import Row

END = "\U0010ffff"
"""It sorts after every other character."""
_LONGEST = 2000  # characters; Lucene refuses a term of over 32,766 bytes
_SHAPES = {"d": re.compile(r"[0-9]{4}(-.*)?"), "t": re.compile(r"[0-9]{2}:.*")}


def own(name: str, value: str = "") -> str:
    return f"~{name}={value}"


def number_prefix(name: str) -> str:
    return f"{name}<"


def number_facet(name: str, number: float) -> str:
    """The number's bits in hexadecimal, changed so that they sort as numbers do."""
    bits = int.from_bytes(struct.pack(">d", number + 0.0))  # the sum turns -0.0 into 0.0
    return f"{number_prefix(name)}{bits ^ (2**64 - 1 if bits >> 63 else 2**63):016x}"


def text_prefix(name: str, text: str) -> str:
    """It ends in a letter for the text's shape, so that a range of dates, or of times, holds nothing else."""
    return f"{name}={next((letter for letter, shape in _SHAPES.items() if shape.fullmatch(text)), 'w')}"


def words_of(name: str) -> list[str]:
    return re.findall(r"\w+", name)


def slots_facet(event_type: str, slots: Sequence[str]) -> str:
    return own("slots", digest(event_type, list(slots))[:12])


def _own_facets(node: Row, places: Iterable[str]) -> Iterator[str]:
    yield from (own(name) for name in ("listed", "main") if node[name])
    yield from (own(name, node[name].lower()) for name in ("type", "day", "only") if node.get(name))
    yield from (own("country", code.lower()) for code in node["countries"])
    yield slots_facet(node["type"], node["slots"])
    for name in ("urgency", "confidence", "sources", "latitude", "longitude"):
        if node.get(name) is not None:
            yield number_facet(own(name), node[name])
    # A name is found by any of its words onwards.
    for words in map(words_of, places):
        yield from (own("place", " ".join([*words[first:], ""])) for first in range(len(words)))


def facets_of(node: Row, terms: Iterable[tuple[str, float | str]], places: Iterable[str]) -> list[str]:
    """Those of an event's properties, of the `terms` that conditions test, and of its places' plain names."""
    named = (
        text_prefix(name, value) + value if isinstance(value, str) else number_facet(name, value)
        for name, value in terms
    )
    return sorted({facet[:_LONGEST] for facet in (*named, *_own_facets(node, places))})


def _quoted(facet: str) -> str:
    return '"' + re.sub(r'["\\]', lambda found: f"\\u{ord(found[0]):04x}", facet) + '"'


def _escaped(text: str) -> str:
    return re.sub(r"[^a-z0-9]", r"\\\g<0>", text)


@dataclass(frozen=True, slots=True)
class Range:
    """The facets from `low` up to but not including `high`, or the one facet `low` if there is no `high`.

    With a `part`, `low` is a name, and the text that follows it and the letter of its shape must hold that.
    """

    low: str
    high: str | None = None
    part: str | None = None

    @classmethod
    def starting(cls, prefix: str) -> "Range":
        return cls(prefix, prefix + END)

    def as_lucene(self) -> str:
        if self.part is not None:
            return f"{_escaped(self.low)}?*{_escaped(self.part)}*"
        return _quoted(self.low) if self.high is None else f"[{_quoted(self.low)} TO {_quoted(self.high)}}}"


@dataclass(frozen=True, slots=True)
class Clause:
    """An event passes if one of its facets lies in one of the ranges or, if `negated`, if none does."""

    ranges: Sequence[Range]
    negated: bool = False

    def as_lucene(self) -> str:
        anything = " ".join(one.as_lucene() for one in self.ranges) or _quoted(own("nothing"))
        return f"{'-' if self.negated else '+'}({anything})"


def lucene_query(clauses: Sequence[Clause]) -> str:
    """Lucene finds nothing by negated clauses alone, so those are taken away from all events."""
    everything = ["+*:*"] if all(clause.negated for clause in clauses) else []
    return " ".join([*everything, *(clause.as_lucene() for clause in clauses)])
