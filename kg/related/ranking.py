"""Following the meta-paths from an event or a name, and ranking what they reach."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from functools import lru_cache

from cypher import query
from extract.errors import InputError
from extract.values import Period
from kg.events.storing import event_of, is_whole
from kg.related.records import Connected, Node, Path, Related, Step
from kg.related.starts import find_start
from kg.related.walks import Walk, Walker, Walks, by_end
from kg.reports.wording import sentence_around
from kg.store.connection import Graph, Row

DAMPING = 0.4
# A path goes on only from so many of the nodes that a step has reached, the heaviest.
_FIRST_SHARED, _NEXT_EVENTS, _NEXT_ACTORS = 40, 100, 10
_AFTER_ALL = "~"
_NO_DAY = 10**9


@lru_cache(maxsize=4096)
def _ordinal(day: str | None) -> int | None:
    return Period.from_iso(day).first.toordinal() if day and day != _AFTER_ALL else None


def _best(walks: Iterable[Walk], count: int, day: str = _AFTER_ALL) -> Walks:
    """The ends with the highest scores. Of events that score alike, the nearest to the day leads."""
    ends, today = by_end(walks), _ordinal(day) or date.max.toordinal()

    def standing(node: Node) -> tuple[object, ...]:
        score, own = sum(walk.weight for walk in ends[node]), _ordinal(node.day)
        return -float(f"{score:.9g}"), abs(own - today) if own else _NO_DAY, node.key

    return {node: ends[node] for node in sorted(ends, key=standing)[:count]}


def _from_event(walker: Walker, event: Node) -> tuple[list[Walk], list[Walk]]:
    """To events, directly and through an actor or a location. To actors, its own and those events'."""
    start, day = Walk(event), event.day or _AFTER_ALL
    shared = walker.to_shared({event: [start]}, locations=True)
    events = walker.to_neighbours(start) + walker.to_events(_best(shared, _FIRST_SHARED), day)
    own = [walk for walk in shared if walk.end.type == "actor"]
    return events, own + walker.to_shared(_best(events, _NEXT_EVENTS, day))


def _from_names(walker: Walker, nodes: Iterable[Node]) -> tuple[list[Walk], list[Walk]]:
    """To their events, to the other actors in those, and from an actor on to the events of those."""
    starts = {node: [Walk(node)] for node in nodes}
    own = walker.to_events(starts, _AFTER_ALL, counts_own=False)
    actors = [walk for walk in walker.to_shared(_best(own, _NEXT_EVENTS)) if walk.end not in starts]
    partners = _best((walk for walk in actors if walk.start.type == "actor"), _NEXT_ACTORS)
    reached = by_end(own)
    further = [walk for walk in walker.to_events(partners, _AFTER_ALL) if walk.end not in reached]
    return own + further, actors


def _sentence(row: Row) -> str | None:
    if row.get("text") is None or row["start"] is None:
        return row.get("statement")
    first, last = sentence_around(row["text"], row["start"], row["end"])
    return " ".join(row["text"][first:last].split())


def _drawn(steps: Sequence[Step], label: Callable[[Node], str]) -> str:
    arrows = (f"-{one.relation}->" if one.is_forward else f"<-{one.relation}-" for one in steps)
    rest = (f"{arrow} {label(one.target)}" for arrow, one in zip(arrows, steps, strict=True))
    return " ".join([label(steps[0].source), *rest])


def _path(walk: Walk, evidence: Mapping[str, Row]) -> Path:
    steps, source = [], walk.start
    for relationship, relation, is_forward, target in walk.hops:
        row = evidence.get(relationship, {})
        steps.append(Step(source, relation, is_forward, target, _sentence(row), row.get("article")))
        source = target
    return Path(_drawn(steps, lambda n: n.type), _drawn(steps, lambda n: n.name), walk.weight, steps)


def _explained(graph: Graph, ends: Walks, paths: int) -> list[Connected]:
    """The results, each with its heaviest paths and their sentences."""
    shown = {
        node: sorted(walks, key=lambda walk: (-walk.weight, [hop.target.key for hop in walk.hops]))[:paths]
        for node, walks in ends.items()
    }
    ids = {hop.relationship for walks in shown.values() for walk in walks for hop in walk.hops}
    evidence = {row["id"]: row for row in graph.read(query("related/evidence"), relationships=list(ids))}
    rows = graph.read(query("related/records"), ids=[node.key for node in ends if node.day is not None])
    events = {event.id: event for event in map(event_of, filter(is_whole, rows))}
    return [
        Connected(
            node,
            sum(walk.weight for walk in walks),
            len(walks),
            [_path(walk, evidence) for walk in shown[node]],
            events.get(node.key),
        )
        for node, walks in ends.items()
        if node.key in events or node.type == "actor"  # it may have gone meanwhile
    ]


def find_related(
    graph: Graph, start: str, *, top: int = 10, paths: int = 3, damping: float = DAMPING
) -> Related:
    """The `top` events and actors connected to an event's id or to a name, each with its heaviest `paths`."""
    if top < 1 or paths < 0 or not 0 <= damping <= 1:
        raise InputError("The damping must be from 0 to 1, `top` at least 1, and `paths` at least 0.")
    starts = find_start(graph, start)
    walker, first = Walker(graph, damping, starts), next(iter(starts))
    events, actors = _from_names(walker, starts) if first.day is None else _from_event(walker, first)
    return Related(
        list(starts),
        _explained(graph, _best(events, top, first.day or _AFTER_ALL), paths),
        _explained(graph, _best(actors, top), paths),
    )
