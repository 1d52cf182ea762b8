"""The templates that a document's own labels make, with values read as a model's would be."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from extract.documents import Document, Event, Label
from extract.domains.schema import Domain
from extract.templates import Extraction, Filler, Quote, Template
from extract.values import Context, Date, Place, Quantity, Value


def _quote(label: Label, context: Context) -> Quote:
    return Quote(context.text[label.start : label.end], label.start, label.end, 1.0, type=label.type)


def _value(label: Label, kind: type[Value], context: Context) -> Value:
    """What the words mean. A date or a number that the label itself gives comes first."""
    value = kind.read(label.start, label.end, context)
    if label.value is None or label.value == value.value:
        return value
    if issubclass(kind, Quantity) and isinstance(label.value, int | float):
        return kind.from_json(value.as_json() | {"value": label.value})
    if kind is Date and isinstance(label.value, str):
        given = Date.read(0, len(label.value), Context(label.value, "en"))
        return replace(given, text=value.text) if given.is_known else value
    return value


def _fillers(
    labels: Sequence[Label], kind: type[Value], context: Context, *, several: bool
) -> tuple[Filler, ...]:
    """One filler for each distinct value. In a slot that takes one, the others are its alternatives."""
    found: dict[str, list[tuple[Quote, Value]]] = {}
    for label in labels:
        value = _value(label, kind, context)
        found.setdefault(label.coref or value.key, []).append((_quote(label, context), value))
    fillers = [Filler.of(*first, tuple(quote for quote, _ in others)) for first, *others in found.values()]
    if several:
        return tuple(fillers)
    best, *rivals = sorted(fillers, key=lambda filler: filler.value is None)
    return (replace(best, alternatives=tuple(rivals)),)


def _template(event: Event, document: Document, domain: Domain, context: Context) -> Template:
    entities, triggers = (
        {one.id: one for one in layer or ()} for layer in (document.entities, document.triggers)
    )
    labels: Mapping[str, list[Label]] = {
        slot: found
        for slot in domain.events[event.type].slots
        if (found := [entities[id_] for id_ in event.slots.get(slot, ()) if id_ in entities])
    }
    kinds = {slot: domain.slots[slot].kind for slot in labels}
    places = [(one.start, one.end) for slot in labels if kinds[slot] is Place for one in labels[slot]]
    context = replace(context, places=places)
    dates = (
        _value(one, Date, context).value for slot in labels if kinds[slot] is Date for one in labels[slot]
    )
    context = replace(context, day=next((str(day) for day in dates if day), None))
    slots = {s: _fillers(labels[s], kinds[s], context, several=domain.slots[s].several) for s in labels}
    quotes = tuple(_quote(triggers[id_], context) for id_ in event.triggers if id_ in triggers)
    return Template(event.type, event.main, 1.0, quotes, slots, event.attributes)


def labelled_extraction(document: Document, domain: Domain, lang: str) -> Extraction:
    """A template for each labelled event of a type that the domain has, the main one first."""
    context = Context(document.text, lang, document.published, url=document.url)
    events = sorted(
        (one for one in document.events or () if one.type in domain.events), key=lambda e: not e.main
    )
    return Extraction(
        document.id, lang, tuple(_template(event, document, domain, context) for event in events)
    )
