"""Every event's position, type and day, kept in memory, so that a page can draw events without reading them.

The graph says which events pass a filter. This copy is checked against the graph before each use, by a
checksum of the times at which the events were written, and then only the events that differ are read again.
"""

import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cypher import query
from kg.events.finding import Matches
from kg.store.chunks import chunks
from kg.store.connection import Graph

_MODULUS = 2**32
_BATCH = 5000
_COLUMNS: list[tuple[str, type]] = [
    *((name, np.int64) for name in ("node", "stamp", "id", "type", "day")),
    ("listed", np.bool_),
    *((name, np.float64) for name in ("latitude", "longitude", "radius_km")),
]


class Names:
    """A number for each distinct string, since numbers are quicker to count and to copy."""

    def __init__(self) -> None:
        self.strings: list[str] = []
        self._numbers: dict[str, int] = {}

    def number(self, string: str) -> int:
        if string not in self._numbers:
            self._numbers[string] = len(self.strings)
            self.strings.append(string)
        return self._numbers[string]


@dataclass(frozen=True)
class Spots:
    """Events as rows of `_COLUMNS`. Ids, types and days are numbers of `names`. What is unknown is NaN."""

    rows: NDArray[np.void]
    names: Names

    @classmethod
    def of(cls, events: Sequence[Sequence[Any]], names: Names | None = None) -> "Spots":
        """Each event is its node's number, id, type, day, whether it is listed, its position and radius."""
        names = names or Names()
        rows = [(node, 0, *map(names.number, rest[:3]), *rest[3:]) for node, *rest in events]
        return cls(np.array(rows, _COLUMNS), names)

    def __len__(self) -> int:
        return len(self.rows)

    def where(self, wanted: NDArray[np.bool_]) -> "Spots":
        return Spots(self.rows.compress(wanted), self.names)

    def shown(self, *, all: bool) -> "Spots":
        """The listed events or, with `all`, those of any kind."""
        return self if all else self.where(self.rows["listed"])

    def counts(self, column: str) -> Counter[str]:
        """How many of the events have each `type`, or each `day`."""
        counts = np.bincount(self.rows[column])
        return Counter({self.names.strings[number]: int(counts[number]) for number in counts.nonzero()[0]})


class AllSpots:
    """The spots of all of a graph's events. Threads may share it."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._spots, self._lock = graph, Spots.of([]), threading.Lock()

    def now(self) -> Spots:
        [stored] = self._graph.read(query("dashboard/checksum"), modulus=_MODULUS)
        with self._lock:
            stamps = self._spots.rows["stamp"]
            if (len(stamps), (stamps % _MODULUS).sum()) != (stored["events"], stored["sum"]):
                self._spots = self._read_changes(self._spots)
            return self._spots

    def _read_changes(self, known: Spots) -> Spots:
        """The stamps are read first, so an event that changes meanwhile is read again next time."""
        [row] = self._graph.read(query("dashboard/stamps"))
        nodes = np.array(row["nodes"], np.int64)
        stamps = np.full(max(nodes.max(initial=0), known.rows["node"].max(initial=0)) + 1, -1)
        stamps[nodes] = row["stamps"]
        kept = known.rows.compress(stamps[known.rows["node"]] == known.rows["stamp"])
        parts = [kept]
        for some in chunks(nodes[~np.isin(nodes, kept["node"], kind="table")].tolist(), _BATCH):
            [row] = self._graph.read(query("dashboard/spots"), nodes=some)
            # A node that is deleted while it is read has null properties.
            parts.append(Spots.of([one for one in row["spots"] if None not in one[:5]], known.names).rows)
        rows = np.concatenate(parts)
        rows["stamp"] = stamps[rows["node"]]
        return Spots(rows, known.names)


def spots_of(matches: Matches, every: Spots) -> Spots:
    """Those of the events that pass a filter."""
    if matches.is_unfiltered:
        return every.shown(all=matches.terms["all"])
    return every.where(np.isin(every.rows["node"], np.array(matches.nodes(), np.int64), kind="table"))
