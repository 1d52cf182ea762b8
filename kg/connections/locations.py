"""An event's locations: the places that it struck, and the regions and countries above them."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache

from extract.values import Place
from extract.values.gazetteer import Entry, country_entry, place_key, places_named
from kg.connections.links import Link, Shared, evidence_for
from kg.fusion.fusing import Decision
from kg.fusion.records import Event
from kg.fusion.summary import Summary
from kg.fusion.support import Support

# A place that was stored without an id is the namesake within this distance of it.
_SAME_KM = 25
# A place from which the event is further away than this only says where to look on the map.
_REFERENCE_KM = 100
_LABELS = {"region": ("Location", "Region"), "country": ("Location", "Country")}


def location_key(gazetteer_id: str) -> str:
    return f"location:{gazetteer_id}"


@lru_cache(maxsize=4096)
def _node(entry: Entry) -> Shared:
    above = entry.parent or (country_entry(entry.country) if entry.country else None)
    properties = {
        "id": entry.id,
        "name": entry.name,
        "kind": "town" if entry.kind == "city" else entry.kind,
        "country": entry.country,
        "latitude": entry.latitude,
        "longitude": entry.longitude,
    }
    labels = _LABELS.get(entry.kind, ("Location",))
    return Shared(
        location_key(entry.id), labels, properties, _node(above) if above and above != entry else None
    )


def _entry(place: Place) -> Entry | None:
    """The gazetteer's place. A graph of format 1 has no ids, so there the position tells namesakes apart."""
    if place.is_country and place.country:
        return country_entry(place.country)
    namesakes = [entry for entry, _ in places_named(place_key(place.name or ""))]
    if known := next((entry for entry in namesakes if entry.id == place.id), None):
        return known
    if (position := place.anchor or place.position) is None:
        return None

    def distance(entry: Entry) -> float:
        return position.distance(entry.position) if entry.country in (place.country, None) else math.inf

    near = [entry for entry in namesakes if distance(entry) <= _SAME_KM + entry.radius]
    return min(near, key=lambda e: (bool(e.radius) != bool(place.radius_km), distance(e)), default=None)


def _named(event: Event, decisions: Mapping[str, Decision]) -> Iterator[tuple[str, Place, Support]]:
    """The chosen places within the event's countries, and its main place even if that is a rival."""
    for slot, (chosen, rivals) in decisions.items():
        main = [one for one in rivals if event.place and one.value.label == event.place.name]
        for support in chosen + main:
            if isinstance(place := support.value, Place) and support.answers:
                yield slot, place, support


def location_links(event: Event, decisions: Mapping[str, Decision], summary: Summary) -> list[Link]:
    """A link to each location. One that is not `named` has the evidence of a place within it."""
    links: dict[Shared, Link] = {}
    first_slot = None
    for slot, place, support in _named(event, decisions):
        first_slot = first_slot or slot
        if slot == first_slot and place.country and place.country not in event.countries:
            continue  # a stray mention abroad
        entry = None if place.offset and place.offset.km > _REFERENCE_KM else _entry(place)
        country = country_entry(place.country) if place.country else None
        for known in filter(None, (entry, country)):
            for node in _node(known).with_those_above():
                is_named = entry is not None and node == _node(entry)
                if node not in links or (is_named and not links[node].properties["named"]):
                    links[node] = Link(
                        "LOCATED_IN", node, {"named": is_named, **evidence_for(support, summary)}
                    )
    for country in filter(None, map(country_entry, event.countries)):
        links.setdefault(_node(country), Link("LOCATED_IN", _node(country), {"named": False}))
    return list(links.values())
