"""The pages of articles, the queue and networks."""

from datetime import UTC, datetime
from typing import get_args

from fastapi import APIRouter, Request, Response

import kg.events
import kg.network
from extract.errors import KgError
from extract.training.matrix import MatrixKind
from kg.dashboard import api
from kg.dashboard.highlighting import passages, pieces, slot_colours
from kg.dashboard.networks import colour_key, examples, shades
from kg.dashboard.parameters import (
    MAX_LIMIT,
    ArticleQuery,
    ArticlesIn,
    Connected,
    MetaPathsIn,
    NetworkIn,
    Paging,
    PagingIn,
)
from kg.dashboard.rendering import render
from kg.store.connection import Unavailable

router = APIRouter(include_in_schema=False)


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
        title=pieces(article.title or "", [], article.templates, "title"),
        colours=slot_colours(article.templates),
    )


@router.get("/queue")
def queue(request: Request, graph: Connected, paging: PagingIn) -> Response:
    failures = api.articles(graph, ArticleQuery(status="failed", **paging.model_dump()))
    feeds = api.feeds(graph, Paging(limit=MAX_LIMIT)).items
    return render(
        request, "queue", queue=api.queue(graph), feeds=feeds, failures=failures, now=datetime.now(UTC)
    )


@router.get("/networks")
def networks(request: Request, graph: Connected, asked: MetaPathsIn) -> Response:
    known = kg.network.list_networks(graph)
    if not known and asked.network is None:
        return render(request, "networks", networks=known)
    network = api.network_named(graph, asked.network)
    context = {"networks": known, "network": network, "length": asked.length, "kinds": get_args(MatrixKind)}
    try:
        paths = api.metapaths(graph, asked)
    except Unavailable:
        raise
    except KgError as error:  # too many types to list, though `direct` and `walk` still work
        return render(request, "networks", problem=str(error), **context)
    walks = examples(graph, network, tuple(path.types for path in paths.items))
    return render(request, "networks", paths=paths, examples=walks, **context)


@router.get("/matrices/{kind}")
def matrix(request: Request, graph: Connected, kind: MatrixKind, asked: NetworkIn) -> Response:
    """The network's page fetches these, so that it need not wait while they are computed."""
    matrix = api.matrix(graph, kind, asked)
    return render(request, "matrix", matrix=matrix, shades=shades(matrix), key=colour_key(matrix))
