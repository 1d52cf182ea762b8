"""Waiting for workers to finish some articles."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from cypher import query
from kg.graph.connection import Graph, Row, Unavailable

_WINDOW = 256
_POLL_SECONDS = 0.25


def obstacle(graph: Graph, waiting: Iterable[Row] = ()) -> str | None:
    """Why these articles cannot finish as things stand, if there is a reason."""
    workers = graph.read(query("stream/workers"))
    if not workers:
        return "No worker is running. Start one with `kg worker`."
    served = {pair for worker in workers for pair in zip(worker["domains"], worker["models"], strict=True)}
    for domain, wanted in (job for row in waiting for job in row["awaits"]):
        if not any(name == domain and wanted in (None, model) for name, model in served):
            which = f"the model {wanted[:12]}" if wanted else "a model"
            return f"No worker has {which} for {domain!r}. Start one with `kg worker --model`."
    return None


def finished_articles(graph: Graph, keys: Iterable[str], tell: Callable[[str], None]) -> Iterator[Row]:
    """Each article's `id`, `status` and `reason` as it finishes. `tell` hears of anything in the way."""
    ahead = iter(keys)
    window: list[str] = []
    told = None
    # Workers go roughly in order, so asking about the first few keeps each poll cheap.
    while window := window + list(islice(ahead, _WINDOW - len(window))):
        try:
            rows = graph.read(query("stream/statuses"), keys=window)
            waiting = [row for row in rows if row["status"] == "queued"]
            hindrance = obstacle(graph, waiting) if waiting else None
        except Unavailable as error:
            hindrance = str(error)
        else:
            yield from (row for row in rows if row["status"] != "queued")
            window = [row["key"] for row in waiting]
        if hindrance and hindrance != told:
            tell(f"{hindrance} Still waiting.")
        told = hindrance
        if window:
            time.sleep(_POLL_SECONDS)
