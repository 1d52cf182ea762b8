"""The web application: its routes, its guards, and how it words an error."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from neo4j.exceptions import Neo4jError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from extract.errors import KgError
from kg.dashboard import api, corrections, event_pages, pages
from kg.dashboard.access import TokenCheck
from kg.dashboard.parameters import NotFound
from kg.dashboard.rendering import render
from kg.dashboard.spots import AllSpots
from kg.store.connection import Graph, Unavailable

_HEADERS = {
    # Should escaping ever fail, markup from an article still could not run or call out.
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; object-src 'none'",
    "Cache-Control": "private, no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Problem(BaseModel):
    """The body of every error."""

    error: str


def _describe(error: Exception) -> tuple[int, str]:
    match error:
        case RequestValidationError():
            problem = error.errors()[0]
            cause = "There is no such parameter" if problem["type"] == "extra_forbidden" else problem["msg"]
            return 400, f"{problem['loc'][1]}: {cause}."
        case HTTPException(status_code=404):
            return 404, "There is nothing at this address."
        case HTTPException(status_code=405):
            return 405, "This address does not take that method. Pages and the API take GET, and forms POST."
        case HTTPException():
            return error.status_code, error.detail
        case Neo4jError():  # such as a node deleted under the reader, or no memory left
            return 503, f"Neo4j could not answer ({error.code}). Try again."
        case NotFound():
            return 404, str(error)
        case Unavailable():
            return 503, str(error)
    return 400, str(error)


def _is_for_api(request: Request) -> bool:
    return bool(request.scope["path"].startswith(f"{api.router.prefix}/"))


def _ask_for_token(request: Request) -> Response:
    where = "It is in the address that `kg serve` prints, and in dashboard/token in KG_HOME."
    if _is_for_api(request):
        message = f"Send the header `Authorization: Bearer TOKEN`, with the dashboard's token. {where}"
        response: Response = JSONResponse({"error": message}, 401)
    else:
        response = render(request, "login", 401, problem=f"The token is missing or wrong. {where}")
    response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _refuse(request: Request, error: Exception) -> Response:
    status, message = _describe(error)
    headers = error.headers if isinstance(error, HTTPException) else None
    if _is_for_api(request):
        return JSONResponse({"error": message}, status, headers)
    if isinstance(error, RequestValidationError) and request.scope["path"] == "/":
        with suppress(Unavailable):
            return event_pages.refused_filters(request, request.app.state.graph, message)
    response = render(request, "problem", status, problem=message, status=status)
    response.headers.update(headers or {})
    return response


async def _guarded(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
    response = await answer(request)
    response.headers.update(_HEADERS)
    return response


def create_app(graph: Graph, hosts: Sequence[str], token: str, guards_reading: bool = True) -> FastAPI:
    """The dashboard. It answers only requests for one of `hosts`. Writing always needs the token."""
    app = FastAPI(
        title="kg",
        version=version("news-kg"),
        openapi_url=f"{api.router.prefix}/openapi.json",
        # Both of these pages would load scripts from a CDN.
        docs_url=None,
        redoc_url=None,
    )
    app.state.graph, app.state.spots = graph, AllSpots(graph)
    app.include_router(api.router, responses={"4XX": {"model": Problem}, 503: {"model": Problem}})
    for part in event_pages, pages, corrections:
        app.include_router(part.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in KgError, Neo4jError, HTTPException, RequestValidationError:
        app.add_exception_handler(kind, _refuse)
    app.middleware("http")(TokenCheck(token, _ask_for_token, guards_reading))
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False)
    app.middleware("http")(_guarded)
    return app
