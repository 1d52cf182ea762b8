"""The reading features that are timed, each through the interfaces that have it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import urlencode

from kg import api
from kg.alerts.following import Follower
from kg.events import EventFilter
from kg.store.connection import Graph

FILTERS: dict[str, dict[str, Any]] = {
    "no filter": {},
    "all": {"all": True},
    "a common type": {"type": "Earthquake"},
    "a rare type": {"type": "Eruption"},
    "since": {"since": "2025-01-02"},
    "until": {"until": "2025-01-03"},
    "a country": {"place": "Japan"},
    "a place's name": {"place": "San"},
    "a place with no event": {"place": "Ouagadougou"},
    "near a town": {"near": "Tokyo", "within": 500},
    "near, by distance": {"near": "Tokyo", "within": 500, "sort": "distance"},
    "an area": {"area": "30,-10,50,40"},
    "a common condition": {"where": "magnitude>=4.2"},
    "a rare condition": {"where": "deaths>=100"},
    "a negated condition": {"where": "country!=US"},
    "a part of a name": {"where": "name~an"},
    "main, from news only": {"main": True, "only": "news"},
    "confidence and sources": {"min_confidence": 0.9, "min_sources": 3},
    "changed lately": {"changed_since": "52w"},
    "by deaths": {"sort": "deaths"},
    "by magnitude": {"sort": "magnitude"},
    "by change": {"sort": "changed"},
}
_NOT_ON_PAGES = {"near", "changed_since"}
_NOT_IN_COMMANDS = {"area", "min_confidence"}
_SEARCHES = {"a common word": "flood", "a phrase and a prefix": '"death toll" evacu*', "a name": "Tokyo"}
_SUBJECTS = """
    CALL () { MATCH (e:KGEvent) RETURN e.id AS largest ORDER BY e.articles DESC LIMIT 1 }
    MATCH (e:KGEvent {articles: 3, listed: true}) WHERE e.day >= '2025-01-02'
    WITH largest, e ORDER BY e.day, e.title LIMIT 1
    MATCH (a:KGArticle)-->(:KGTemplate)-->(e)
    RETURN largest, e.id AS usual, min(a.key) AS article, COUNT { (:KGEvent {listed: true}) } AS events
"""


@dataclass(frozen=True)
class Feature:
    """Something to ask for: as the arguments of `kg`, a call, and the addresses of a page and of JSON."""

    name: str
    command: tuple[object, ...] | None = None
    python: Callable[[], object] | None = None
    page: str | None = None
    json: str | None = None


def _options(filters: dict[str, Any]) -> Iterator[object]:
    for name, value in filters.items():
        yield f"--{name.replace('_', '-')}"
        yield from () if value is True else (value,)


def _filtered(name: str, filters: dict[str, Any]) -> Feature:
    has_page = _NOT_ON_PAGES.isdisjoint(filters)
    return Feature(
        f"Events: {name}",
        ("events", *_options(filters)) if _NOT_IN_COMMANDS.isdisjoint(filters) else None,
        partial(api.events, limit=25, **filters),
        *(f"{path}?{urlencode(filters)}" if has_page else None for path in ("/", "/api/events")),
    )


def _served(path: str) -> tuple[str, str]:
    return path, f"/api{path}"


def _follower(graph: Graph) -> Callable[[], None]:
    """A poll by a follower that has just started again, and so looks at the last change once more."""
    follower = partial(Follower, graph, EventFilter(where="deaths>=100"), "benchmark")
    follower().skip_existing()
    return lambda: follower().poll(lambda _: None)


def features(graph: Graph) -> Iterator[Feature]:
    """They have the same names and order on every graph."""
    [subjects] = graph.read(_SUBJECTS)
    yield from (_filtered(name, filters) for name, filters in FILTERS.items())
    yield Feature("Events: the tenth page", None, None, "/?offset=225", "/api/events?offset=225")
    last = f"?offset={subjects['events'] - 25}"
    yield Feature("Events: the last page", None, None, f"/{last}", f"/api/events{last}")
    yield Feature("Counts by type", json="/api/event-types")
    yield Feature("Counts by day", json="/api/timeline")
    yield Feature(
        "A day's digest", ("events", "--since", "2025-01-03", "--until", "2025-01-03", "--format", "markdown")
    )
    for kind in "usual", "largest":
        event = subjects[kind]
        yield Feature(
            f"The {kind} event", ("events", event), partial(api.event, event), *_served(f"/events/{event}")
        )
    yield Feature("The largest event's articles", json=f"/api/events/{subjects['largest']}/sources")
    for name, words in _SEARCHES.items():
        address = f"/search?{urlencode({'q': words})}"
        yield Feature(f"Search: {name}", ("search", words), partial(api.search, words), *_served(address))
    for name, start in (
        ("the usual event", subjects["usual"]),
        ("the largest event", subjects["largest"]),
        ("a country", "Japan"),
    ):
        yield Feature(
            f"Related: {name}",
            ("related", start),
            partial(api.related, start),
            *_served(f"/related?to={start}"),
        )
    yield Feature("Articles", None, None, *_served("/articles"))
    yield Feature(
        "Failed articles", None, partial(api.articles, "failed"), *_served("/articles?status=failed")
    )
    key = subjects["article"]
    yield Feature("An article", None, partial(api.article, key), *_served(f"/articles/{key}"))
    yield Feature("The queue", ("queue",), api.queue, *_served("/queue"))
    yield Feature("Corrections", ("correct", "list"), api.corrections, "/corrections")
    yield Feature("Status", ("status",))
    yield Feature("A follower's poll", python=_follower(graph))
