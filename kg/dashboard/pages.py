"""The pages."""

from concurrent.futures import ThreadPoolExecutor
from typing import get_args

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

import kg.events
import kg.network
from extract.errors import InputError, KgError
from extract.training.matrix import MatrixKind
from kg.dashboard import api
from kg.dashboard.highlighting import passages, slot_colours
from kg.dashboard.maps import lay_out
from kg.dashboard.networks import shades
from kg.dashboard.parameters import (
    MAX_LIMIT,
    ArticleQuery,
    ArticlesIn,
    Connected,
    EventsIn,
    MetaPathsIn,
    NetworkIn,
    Paging,
    PagingIn,
)
from kg.dashboard.rendering import render
from kg.dashboard.timeline import read_timeline
from kg.store.connection import Unavailable

MAPPED = 500

router = APIRouter(include_in_schema=False)


@router.get("/")
def events(request: Request, graph: Connected, asked: EventsIn) -> Response:
    # Each of these may go through all events, so they run side by side.
    with ThreadPoolExecutor() as pool:
        types = pool.submit(kg.events.event_types, graph, all=asked.all)
        try:
            wanted = asked.events()
            placed = pool.submit(kg.events.event_places, graph, wanted, MAPPED)
            timeline = pool.submit(read_timeline, graph, wanted)
            page = api.events(graph, asked)
        except InputError as error:
            return render(request, "events", 400, asked=asked, types=types.result(), problem=str(error))
    return render(
        request,
        "events",
        asked=asked,
        types=types.result(),
        page=page,
        map=lay_out((event.place, event) for event in placed.result()),
        timeline=timeline.result(),
    )


@router.get("/events/{id}")
def event(request: Request, graph: Connected, id: str, paging: PagingIn) -> Response:
    detail = api.event(graph, id)
    event = detail.event
    if event.id != id:
        # Not permanent: a correction can split the two again.
        return RedirectResponse(router.url_path_for("event", id=event.id))
    sources = api.sources_of(graph, event, paging)
    return render(request, "event", detail=detail, sources=sources, map=lay_out([(event.place, event)]))


@router.get("/articles")
def articles(request: Request, graph: Connected, asked: ArticlesIn) -> Response:
    return render(request, "articles", asked=asked, page=api.articles(graph, asked))


@router.get("/articles/{key}")
def article(request: Request, graph: Connected, key: str) -> Response:
    article = api.article(graph, key)
    segmented = next((reading for reading in article.readings if reading.segments), None)
    return render(
        request,
        "article",
        article=article,
        segmented=segmented,
        passages=passages(article.text, (segmented and segmented.segments) or [], article.templates),
        colours=slot_colours(article.templates),
    )


@router.get("/queue")
def queue(request: Request, graph: Connected, paging: PagingIn) -> Response:
    failures = api.articles(graph, ArticleQuery(status="failed", **paging.model_dump()))
    feeds = api.feeds(graph, Paging(limit=MAX_LIMIT)).items
    return render(request, "queue", queue=api.queue(graph), feeds=feeds, failures=failures)


@router.get("/networks")
def networks(request: Request, graph: Connected, asked: MetaPathsIn) -> Response:
    known = kg.network.list_networks(graph)
    if not known and asked.network is None:
        return render(request, "networks", networks=known)
    network = api.network_named(graph, asked.network)
    context = {"networks": known, "network": network, "length": asked.length, "kinds": get_args(MatrixKind)}
    try:
        return render(request, "networks", paths=api.metapaths(graph, asked), **context)
    except Unavailable:
        raise
    except KgError as error:  # too many types to list, though `direct` and `walk` still work
        return render(request, "networks", problem=str(error), **context)


@router.get("/matrices/{kind}")
def matrix(request: Request, graph: Connected, kind: MatrixKind, asked: NetworkIn) -> Response:
    """The network's page fetches these, so that it need not wait while they are computed."""
    matrix = api.matrix(graph, kind, asked)
    return render(request, "matrix", matrix=matrix, shades=shades(matrix))
