"""The pages of events: the list, one event, search, and what is related."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

import kg.events
from extract.errors import InputError
from extract.values import Quantity
from kg.dashboard import api
from kg.dashboard.histories import chart_of
from kg.dashboard.maps import map_of
from kg.dashboard.overview import read_overview, read_page, type_counts
from kg.dashboard.parameters import (
    Connected,
    EventsIn,
    InMemory,
    Paging,
    PagingIn,
    RelatedIn,
    SearchIn,
    all_spots,
    listing,
)
from kg.dashboard.records import read_records
from kg.dashboard.rendering import render
from kg.dashboard.spots import Spots, spots_of
from kg.events.filters import ConditionError
from kg.events.finding import Matches
from kg.events.listing import check_slots, slot_kinds
from kg.reports.stored_rules import rules_in_force
from kg.store.connection import Graph

router = APIRouter(include_in_schema=False)


def _filter_choices(graph: Graph, every: Spots, all: bool) -> dict[str, Any]:
    """What the form of filters offers."""
    kinds = slot_kinds(graph)
    return {
        "types": type_counts(every, all=all),
        "slots": list(kinds),
        "figures": [slot for slot, some in kinds.items() if any(issubclass(kind, Quantity) for kind in some)],
    }


def refused_filters(request: Request, graph: Graph, problem: str) -> Response:
    """The form as it was sent, with what is wrong with it."""
    choices = _filter_choices(graph, all_spots(request).now(), all=False)
    return render(request, "events", 400, problem=problem, **choices)


@router.get("/")
def events(request: Request, graph: Connected, spots: InMemory, asked: EventsIn) -> Response:
    try:
        check_slots(graph, wanted := asked.events())
    except InputError as error:
        problem = error.problem if isinstance(error, ConditionError) else str(error)
        return refused_filters(request, graph, problem)
    matches, every = Matches.of(graph, wanted), spots.now()
    matching = spots_of(matches, every)
    overview = read_overview(matches, matching, wanted)
    page = listing(read_page(matches, matching, asked.limit, asked.offset), len(matching), asked)
    choices = _filter_choices(graph, every, asked.all)
    return render(request, "events", page=page, map=overview.map, timeline=overview.timeline, **choices)


def event_page(
    request: Request, graph: Graph, detail: kg.events.EventDetail, paging: Paging, **refused: Any
) -> Response:
    """`refused` has the `problem` with a correction, its `action`, and the form as it was `sent`."""
    event = detail.event
    rule = graph.snapshot(rules_in_force).get(event.type)
    return render(
        request,
        "event",
        400 if refused else 200,
        detail=detail,
        sources=api.sources_of(graph, event, paging),
        records=read_records(graph, event),
        map=map_of(event),
        charts={slot: chart_of(steps) for slot, steps in detail.history.items()},
        slots=list(rule.slots) if rule else [],
        refused=refused,
    )


@router.get("/events/{id}")
def event(request: Request, graph: Connected, id: str, paging: PagingIn) -> Response:
    detail = api.event(graph, id)
    if detail.event.id != id:
        # Not permanent: a correction can split the two again.
        return RedirectResponse(router.url_path_for("event", id=detail.event.id))
    return event_page(request, graph, detail, paging)


@router.get("/search")
def search(request: Request, graph: Connected, asked: SearchIn) -> Response:
    if not asked.q:
        return render(request, "search")
    try:
        found = api.search(graph, asked)
    except InputError as error:
        return render(request, "search", 400, problem=str(error))
    # Search does not count its results, so the total only tells the pager whether there are more.
    rows = list(range(max(len(found.events), len(found.articles))))
    page = listing(rows, asked.offset + len(rows) + found.has_more, asked)
    return render(request, "search", found=found, page=page)


@router.get("/related")
def related(request: Request, graph: Connected, asked: RelatedIn) -> Response:
    """An event's page fetches this, so that it need not wait for the walk through the graph."""
    if not asked.to:
        return render(request, "related")
    try:
        return render(request, "related", related=api.related(graph, asked))
    except InputError as error:
        return render(request, "related", 400, problem=str(error))
