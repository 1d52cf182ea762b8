"""What a user's words stand for: an event, actors or a location."""

import re

from cypher import query
from extract.errors import InputError
from extract.text.lexicon import LANGUAGES
from extract.values.candidates import candidates
from extract.values.gazetteer import place_key
from kg.connections.connecting import aliases_in_force
from kg.connections.locations import location_key
from kg.connections.names import spelling_of
from kg.events.listing import resolve_id
from kg.related.records import Node
from kg.reports.wording import core_name
from kg.store.connection import Graph, Row

_ID = re.compile(r"[0-9a-f]{4,}")
_PREFIX = 4
_LONGEST = 300


def _event(graph: Graph, event_id: str) -> list[Row]:
    return graph.read(query("related/event"), id=event_id)


def _place_keys(name: str) -> set[str]:
    found = (one for lang in LANGUAGES for one in candidates(place_key(name), lang))
    return {location_key(one.place.id) for one in found} if place_key(name) else set()


def _one_location(text: str, locations: list[Row]) -> list[Row]:
    """A town in a region of its name is part of that. Other namesakes are for the user to choose among."""
    keys = {row["key"] for row in locations}
    outermost = [row for row in locations if not any(above["key"] in keys for above in row["above"])]
    if len(outermost) > 1:
        choices = "; ".join(
            f"{row['key']} ({', '.join(one['name'] for one in (row, *row['above']))})"
            for row in outermost[:8]
        )
        raise InputError(
            f"Several places are called {text!r}. Add a comma and the region, or give a key: {choices}."
        )
    return outermost


def _named(graph: Graph, text: str) -> list[Row]:
    aliases, spelling = graph.snapshot(aliases_in_force), spelling_of(text)
    spelling = spelling_of(aliases[spelling]) if spelling in aliases else spelling
    name, *around = text.split(",")
    keys = [text, location_key(text), *_place_keys(text), *_place_keys(name)]
    rows = graph.read(query("related/start"), spellings=[spelling], keys=keys)
    if not rows:  # "Storm Daniel"
        rows = graph.read(query("related/start"), spellings=[spelling_of(core_name(text))], keys=[])
    wanted = [_place_keys(part) for part in around if part.strip()]
    locations = [
        row
        for row in rows
        if row["key"].startswith(location_key(""))
        and all(any(above["key"] in some for above in row["above"]) for some in wanted)
    ]
    actors = [row for row in rows if row["key"].startswith("actor:")]
    return actors + (
        locations if actors and len(locations) == 1 else [] if actors else _one_location(text, locations)
    )


def find_start(graph: Graph, text: str) -> dict[Node, int]:
    """The nodes that an id, its first characters, a name or a key means, each with its number of events."""
    text = text.strip()
    if not text or len(text) > _LONGEST:
        raise InputError(f"Give an event's id, or a name of up to {_LONGEST} characters.")
    found = _event(graph, text.lower())
    if not found and (named := _named(graph, text)):
        return {Node(row["key"], row["name"], row["type"]): row["degree"] for row in named}
    if not found and _ID.fullmatch(text.lower()):
        found = _event(graph, resolve_id(graph, text))
    if found:
        return {Node(**found[0]): 1}
    prefix = spelling_of(text)[:_PREFIX]
    near = [row["name"] for row in graph.read(query("related/near_names"), prefix=prefix)] if prefix else []
    remedy = f"Did you mean {' or '.join(map(repr, near))}?" if near else "`kg search` finds any words."
    raise InputError(
        f"No event has the id {text!r}, and no actor or place of an event has that name. {remedy}"
    )
