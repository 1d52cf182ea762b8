"""Finding the events that pass a filter, in order, while reading few of the others.

The index of facets gives the matches. If they are few, they are all sorted. If they are many, they are also
common, so a walk along an index that has the wanted order soon meets enough of them.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, LiteralString

from cypher import query
from kg.events.clauses import LISTED, between, clauses_of
from kg.events.facets import END, Clause, Range, lucene_query, number_prefix, own
from kg.events.filters import EventFilter
from kg.store.connection import Graph, Row

ALL = 2**62
# Sorting this many events takes about as long as one more query.
FEW = 200
# The floors that are tried for a sorted figure are the powers of this, from 0.01 to 10^15.
_STEP, _POWERS = 1.05, range(-95, 710)


def _joined(*parts: str) -> LiteralString:
    return "".join(query(f"events/{name}") for name in parts)


@dataclass(frozen=True)
class Matches:
    """The events that pass a filter.

    `terms` are the filter's, and `clauses` what they ask of the facets. Every day sorts before `before`.
    """

    graph: Graph
    terms: Row
    clauses: Sequence[Clause]
    before: str

    @classmethod
    def of(cls, graph: Graph, wanted: EventFilter) -> "Matches":
        terms = wanted.terms()
        return cls(graph, terms, clauses_of(terms), (terms["until"] or terms["period"] or "") + END)

    def read(self, start: str, *rest: str, **parameters: Any) -> list[Row]:
        """Run the queries of cypher/events/ that are named, with matching.cypher after the first."""
        is_indexed = start == "with_facets"
        tests = {
            "clauses": [] if is_indexed else list(map(asdict, self.clauses)),
            "changed": self.terms["changed"],
            "near": self.terms["near"],
            "sort": self.terms["sort"],
            "figure": self.terms["sort"] and number_prefix(self.terms["sort"]),
        }
        lucene = lucene_query(self.clauses) if is_indexed else ""
        return self.graph.read(_joined(start, "matching", *rest), filter=tests, lucene=lucene, **parameters)

    def narrowed(self, clause: Clause) -> "Matches":
        return replace(self, clauses=[*self.clauses, clause])

    @property
    def is_unfiltered(self) -> bool:
        """Whether they are all the listed events or, with the term `all`, all events."""
        return self.terms["changed"] is None and all(clause == LISTED for clause in self.clauses)

    def skipping_days(self, offset: int, counts: Mapping[str, int]) -> tuple["Matches", int]:
        """The matches without the days that lie wholly before an offset, and the offset that is then left.

        `counts` gives the number of matches on each day. With them, a late page costs as little as the first.
        """
        if self.terms["sort"] is not None or offset < FEW:
            return self, offset
        for day in sorted(counts, reverse=True):
            if offset < counts[day]:
                before = f"{day} "  # A month sorts before its days, and a space sorts between the two.
                later = Clause([Range(own("day", before), own("day", END))], negated=True)
                return replace(self.narrowed(later), before=before), offset
            offset -= counts[day]
        return self.narrowed(Clause([])), 0

    def count(self, most: int = ALL) -> int:
        """How many there are, but no more than `most`."""
        return int(self.read(self._start(most), "count", most=most)[0]["total"])

    def nodes(self) -> list[int]:
        """The numbers of their nodes, in no order."""
        nodes: list[int] = self.read(self._start(ALL), "nodes")[0]["nodes"]
        return nodes

    def ids(self, limit: int = ALL, offset: int = 0) -> list[str]:
        """The ids of one page, in the filter's order."""
        needed, sort = min(offset + limit, ALL), self.terms["sort"]
        # Up to this many, sorting them all reads fewer events than a walk along an index would.
        few = max(FEW, math.isqrt(needed * self.graph.read(query("events/count_all"))[0]["total"]) // 2)
        source, start, order = self, self._start(few), "by_figure"
        if start == "with_facets" and sort != "distance" and few > needed and self.count(few + 1) > few:
            if sort == "changed":
                start, order = "last_changed", "by_change"
            elif sort is None:
                start, order = "last_dated", "by_date"
            else:
                source = self._highest(needed, few)
        page = {"limit": limit, "offset": offset, "before": self.before}
        return [row["id"] for row in source.read(start, order, "ids", **page)]

    def _start(self, few: int) -> str:
        """Facets do not tell when an event changed, so the index of that leads if it has few events."""
        if (changed := self.terms["changed"]) is not None:
            [row] = self.graph.read(query("events/count_changed"), changed=changed, most=min(few, 5 * FEW))
            if row["total"] < min(few, 5 * FEW):
                return "last_changed"
        return "with_facets"

    def _highest(self, needed: int, few: int) -> "Matches":
        """Those whose figure reaches a floor that at least `needed` of them reach, found by bisection."""
        best, low, high = self, _POWERS.start, _POWERS.stop
        while low < high:
            power = (low + high) // 2
            above = self.narrowed(Clause([between(self.terms["sort"], _STEP**power)]))
            if (count := above.count(few + 1)) < needed:
                high = power
            elif count <= few:
                return above
            else:
                best, low = above, power + 1
        return best
