"""Waiting for workers to finish some articles."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from cypher import query
from kg.events import link
from kg.store.connection import Graph, Row, Unavailable

_WINDOW = 128
# A long wait polls less often, since a second more then matters less than the processor time.
_SHORTEST_PAUSE, _LONGEST_PAUSE, _SHARE_OF_WAIT = 0.25, 2, 0.05
_CHECK_SECONDS = 3


def obstacle(graph: Graph, keys: Sequence[str] = ()) -> str | None:
    """Why these articles cannot finish as things stand, if there is a reason."""
    workers = graph.read(query("stream/workers"))
    if not workers:
        return "No worker is running. Start one with `kg worker`."
    served = {pair for worker in workers for pair in zip(worker["domains"], worker["models"], strict=True)}
    for job in graph.read(query("stream/awaited"), keys=list(keys)) if keys else ():
        if not any(domain == job["domain"] and job["wanted"] in (None, model) for domain, model in served):
            which = f"the model {job['wanted']}" if job["wanted"] else "a model"
            return f"No worker has {which} for {job['domain']!r}. Start one with `kg worker --model`."
    return None


def finished_articles(graph: Graph, keys: Iterable[str], tell: Callable[[str], None]) -> Iterator[Row]:
    """Groups of articles as they finish: `status`, `keys` and `failures`. `tell` hears what is in the way.

    It ends once their templates are in events.
    """
    ahead = iter(keys)
    window: list[str] = []
    problem = told = None
    started = time.monotonic()
    next_check, linked = time.monotonic() + _CHECK_SECONDS, False  # a worker may be just starting
    # Workers go roughly in order, so asking about the first few keeps each poll cheap.
    while (window := window + list(islice(ahead, _WINDOW - len(window)))) or not linked:
        try:
            if not window:
                link(graph)
                linked = True
                continue
            groups = {row["status"]: row for row in graph.read(query("stream/statuses"), keys=window)}
            window = groups.pop("queued")["keys"] if "queued" in groups else []
            yield from groups.values()
            if window and time.monotonic() > next_check:
                problem, next_check = obstacle(graph, window), time.monotonic() + _CHECK_SECONDS
        except Unavailable as error:
            problem = str(error)
        if problem and problem != told:
            tell(f"{problem} Still waiting.")
        told = problem
        if window or problem:
            pause = _SHARE_OF_WAIT * (time.monotonic() - started)
            time.sleep(min(max(pause, _SHORTEST_PAUSE), _LONGEST_PAUSE))
