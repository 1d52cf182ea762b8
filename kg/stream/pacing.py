"""When to link. A pass has a fixed cost, so under a backlog there are few passes, each with many reports."""

import math
import time

from kg.events import link
from kg.store.connection import Graph

# Under a backlog the linker rests for this many times as long as its last pass took. That bounds its share
# of the time even where reports come in no order, and each pass redoes all the others.
_REST_TO_WORK = 10
_SHORTEST_REST = 10.0


class PacedLinker:
    """Links for a caller that goes on writing reports, and that will end with a call of `link`."""

    def __init__(self, graph: Graph, longest_rest: float = math.inf) -> None:
        self._graph, self._longest_rest = graph, longest_rest
        self._due = time.monotonic() + _SHORTEST_REST

    def link(self, *, has_backlog: bool) -> None:
        """Link what waits: at once, unless more articles wait to be read and the last pass was recent."""
        started = time.monotonic()
        if has_backlog and started < self._due:
            return
        link(self._graph, patient=True)
        ended = time.monotonic()
        self._due = ended + min(max(_REST_TO_WORK * (ended - started), _SHORTEST_REST), self._longest_rest)
