"""From an event's summary to its values: one answer for each slot, and the disagreement beside it."""

from collections.abc import Mapping, Sequence

from extract.values import KINDS, Coordinates, Date, Place, Quantity, Value, Words
from kg.fusion import records
from kg.fusion.summary import UNDATED, Summary, Support
from kg.reports.report import Attribute, SlotRule

_SHOWN = 10
# A slot that takes several values keeps those with this share of the best one's sources.
_SHARE = 0.2
_DAY = len("2031-03-04")


def shown(support: Support) -> records.Value:
    """A value as readers of events get it."""
    value = support.value
    return records.Value(value.value, value.label, support.sources, support.confidence, value.details)


def _latest(supports: Sequence[Support]) -> Support:
    """The figure given last. Reports that give only a day cannot be ordered in it, so the highest wins."""
    voted = [support for support in supports if support.votes] or supports
    known = [support for support in voted if support.value.is_known] or voted
    last = max(support.last_given for support in known)
    return max((s for s in known if s.last_given in (last, last[:_DAY])), key=lambda s: s.value.number or 0)


def _standing(support: Support) -> tuple[object, ...]:
    value, votes = support.value, len(support.votes)
    exactness = value.exactness if isinstance(value, Date) else 0
    return not votes, not value.is_known, -exactness, -votes, -support.sources, -support.confidence, value.key


def decide(supports: Mapping[str, Support], rule: SlotRule) -> tuple[list[Support], list[Support]]:
    """A slot's chosen values and their rivals, both best first."""
    ranked = sorted(supports.values(), key=_standing)
    if rule.several and not rule.latest:
        least = _SHARE * ranked[0].sources
        return [s for s in ranked if s.sources >= least], [s for s in ranked if s.sources < least]
    best = _latest(ranked) if rule.latest else ranked[0]
    return [best], [s for s in ranked if s is not best and not s.value.agrees_with(best.value)]


def _fineness(place: Place) -> tuple[object, ...]:
    # "10 km south of" marks the event itself, and the nearest town is the surest.
    nearness = -place.offset.km if place.offset and place.anchor else -1e9
    return place.position is not None, place.exactness, nearness, -(place.radius_km or 0)


def _place(named: Sequence[Support], positions: Sequence[Support]) -> records.Place | None:
    """The finest place in the country that most sources give; coordinates, if any, fix its position."""
    places = [(s.value, s.sources) for s in named if isinstance(s.value, Place) and s.value.is_known]
    country = next((place.country for place, _ in places if place.country), None)
    there = [pair for pair in places if pair[0].country in (country, None)]
    best, _ = max(there, key=lambda pair: (_fineness(pair[0]), pair[1]), default=(Place(), 0))
    if positions and isinstance(exact := positions[0].value, Coordinates) and exact.position:
        return records.Place(best.name, country, *exact.position, "coordinates", None)
    if not best.is_known:
        return None
    latitude, longitude = best.position or (None, None)
    radius = best.radius_km or best.reach_km or None
    return records.Place(best.name, country, latitude, longitude, best.precision, radius)


def _title(kind: str, best: Mapping[str, Value], slots: Mapping[str, SlotRule], place: str | None) -> str:
    """The type, with what the rule knows the event by: "Earthquake, magnitude 5.1, Lorca"."""
    parts = [
        value.label if isinstance(value, Words) else f"{slot} {value.label}"
        for slot, value in best.items()
        if slots[slot].identifies and isinstance(value, Words | Quantity)
    ]
    parts += [place] if place else []
    others = [value.label for value in best.values() if isinstance(value, Words | Attribute)]
    return ", ".join([kind, *(parts or others[:1])])


def fuse(event_id: str, summary: Summary) -> tuple[records.Event, list[tuple[str, float | str]]]:
    """The event, less what only the graph knows, and the (slot, value) pairs that filters test."""
    slots = summary.slots
    decided = {s: decide(summary.values[s], rule) for s, rule in slots.items() if s in summary.values}
    chosen = {slot: supports[:_SHOWN] for slot, (supports, _) in decided.items()}

    def read_as(kind: type[Value]) -> list[Support]:
        """The values of that kind. Where a type has several such slots, the one that its rule compares."""
        names = [slot for slot in chosen if KINDS[slots[slot].kind] is kind]
        return chosen[max(names, key=lambda slot: slots[slot].identifies)] if names else []

    date = next((str(support.value.value) for support in read_as(Date) if support.value.is_known), None)
    place = _place(read_as(Place), read_as(Coordinates))
    first, last = summary.published or ["", ""]
    best = {slot: supports[0].value for slot, supports in chosen.items()}
    event = records.Event(
        id=event_id,
        domain=summary.domain,
        type=summary.type,
        title=_title(summary.type, best, slots, place.name if place else None),
        date=date,
        day=date or summary.first_day.strip(UNDATED) or None,
        place=place,
        confidence=summary.confidence,
        main=summary.main,
        ambiguous=False,
        articles=len(summary.articles),
        sources=len(summary.origins),
        first_published=first or None,
        last_published=last or None,
        updated="",
        values={slot: list(map(shown, supports)) for slot, supports in chosen.items()},
        rivals={slot: list(map(shown, rivals[:_SHOWN])) for slot, (_, rivals) in decided.items() if rivals},
    )
    return event, [
        (slot, term) for slot, (some, _) in decided.items() for s in some for term in s.value.search_terms
    ]


def label(value: object, details: Mapping[str, object], text: str) -> str:
    """A stored filler's value, fit to show, where its kind is not known."""
    if value is None:
        return " ".join(text.split())
    if isinstance(value, dict):
        return str(value.get("name") or f"{value['latitude']}, {value['longitude']}")
    return " ".join(str(p) for p in (details.get("qualifier"), value, details.get("zone")) if p is not None)
