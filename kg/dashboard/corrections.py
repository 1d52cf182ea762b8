"""The forms that correct an event. They are the only requests that write."""

from typing import Annotated, Literal
from urllib.parse import parse_qsl

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

import kg.events
from extract.errors import InputError
from kg.dashboard import api
from kg.dashboard.access import is_own_form
from kg.dashboard.event_pages import event_page
from kg.dashboard.parameters import Connected, Paging, PagingIn, page_of
from kg.dashboard.rendering import render
from kg.events import corrections
from kg.store.connection import Graph

MAX_FORM_BYTES = 64_000

router = APIRouter(include_in_schema=False)


async def _own_form(request: Request) -> FormData:
    """The fields of a form, if it comes from a page that this dashboard gave to someone with the token."""
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MAX_FORM_BYTES:
            raise HTTPException(413, f"A form may hold {MAX_FORM_BYTES:,} bytes. Nothing was changed.")
    form = FormData(list(parse_qsl(body.decode(errors="replace"), keep_blank_values=True)))
    if not is_own_form(request, _text(form, "secret")):
        raise HTTPException(
            403, "This form is not from this dashboard. Load the page again, and use its form."
        )
    return form


Sent = Annotated[FormData, Depends(_own_form)]


def _text(form: FormData, name: str) -> str:
    return str(form.get(name, "")).strip()


def _other_event(graph: Graph, typed: str) -> str:
    """The id in what was typed: the id itself, its start, or the address of the event's page."""
    given = typed.partition("#")[0].partition("?")[0].rstrip("/").rpartition("/")[2]
    if not given or (other := kg.events.read_event(graph, given)) is None:
        raise InputError(f"No event has the id {given!r}. Paste the address of the other event's page.")
    return other.event.id


def _apply(graph: Graph, event_id: str, action: str, form: FormData) -> None:
    signed = {name: _text(form, name) or None for name in ("who", "note")}
    match action:
        case "set":
            corrections.set_values(graph, event_id, {_text(form, "slot"): _text(form, "value")}, **signed)
        case "merge":
            corrections.merge_events(graph, event_id, _other_event(graph, _text(form, "other")), **signed)
        case "split":
            corrections.split_event(graph, event_id, list(map(str, form.getlist("article"))), **signed)
        case "hide":
            corrections.hide_event(graph, event_id, **signed)


@router.post("/events/{id}/{action}")
def correct(
    request: Request, graph: Connected, id: str, action: Literal["set", "merge", "split", "hide"], form: Sent
) -> Response:
    detail = api.event(graph, id)
    try:
        _apply(graph, detail.event.id, action, form)
    except InputError as error:
        return event_page(request, graph, detail, Paging(), problem=str(error), action=action, sent=form)
    return RedirectResponse(f"/events/{detail.event.id}", 303)


@router.get("/corrections")
def listed(request: Request, graph: Connected, paging: PagingIn) -> Response:
    return render(request, "corrections", page=page_of(corrections.list_corrections(graph)[::-1], paging))


@router.post("/corrections/{id}/undo")
def undo(graph: Connected, id: str, form: Sent) -> Response:
    """Goes back to the form's `event`, if it names one that is still there."""
    corrections.undo_correction(graph, id)
    detail = kg.events.read_event(graph, event_id) if (event_id := _text(form, "event")) else None
    return RedirectResponse(f"/events/{detail.event.id}" if detail else "/corrections", 303)
