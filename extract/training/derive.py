"""Working out a domain, and the events that a corpus of flat spans implies."""

import re
from collections import defaultdict
from collections.abc import Sequence

from extract.documents import Document, Event, Label
from extract.domains.schema import Domain, EventType, Normaliser, Slot
from extract.errors import InputError
from extract.text.sentences import sentence_spans
from extract.values import KINDS, Words

WHOLE_ARTICLE = "Mentions"

_KIND_OF_TYPE = {name: kind for kind in KINDS.values() for name in kind.usual_types}


def _by_type(entities: Sequence[Label]) -> dict[str, tuple[str, ...]]:
    slots = defaultdict(list)
    for entity in entities:
        slots[entity.type.lower()].append(entity.id)
    return {slot: tuple(ids) for slot, ids in slots.items()}


def with_implied_events(document: Document) -> Document:
    """The document with an event for each trigger, whose slots hold its sentence's entities by type.

    With no triggers labelled, one event holds all the entities.
    """
    entities = document.entities or ()
    if document.triggers is None:
        events = [Event(type=WHOLE_ARTICLE, slots=_by_type(entities))] if entities else []
    else:
        spans = (
            [(s.start, s.end) for s in document.sentences]
            if document.sentences
            else sentence_spans(document.text)
        )
        events = [
            Event(
                type=t.type, triggers=(t.id,), slots=_by_type([e for e in entities if start <= e.start < end])
            )
            for start, end in spans
            for t in document.triggers
            if start <= t.start < end
        ]
    return document.model_copy(update={"events": tuple(events)})


def with_repeats_labelled(document: Document) -> Document:
    """The document with every occurrence of a filler labelled, where its event has no triggers.

    Such a template lists strings, not places in the text.
    """
    entities = {entity.id: entity for entity in document.entities or ()}
    events = []
    for event in document.events or ():
        slots = {slot: list(ids) for slot, ids in event.slots.items()}
        for slot, ids in event.slots.items() if not (event.triggers or event.main) else ():
            for entity in (entities[id_] for id_ in ids if id_ in entities):
                wording = re.escape(document.text[entity.start : entity.end])
                for match in re.finditer(rf"(?<!\w){wording}(?!\w)", document.text):
                    if match.start() != entity.start:
                        id_ = f"{entity.id}@{match.start()}"
                        entities[id_] = Label(
                            id=id_, type=entity.type, start=match.start(), end=match.end(), coref=entity.coref
                        )
                        slots[slot].append(id_)
        events.append(event.model_copy(update={"slots": {slot: tuple(ids) for slot, ids in slots.items()}}))
    return document.model_copy(update={"entities": tuple(entities.values()), "events": tuple(events)})


def derive_domain(name: str, documents: Sequence[Document]) -> Domain:
    """The domain that a corpus implies.

    A slot takes several fillers if over 2% of its uses have them. Usual type names get a normaliser.
    """
    triggers, slots_of, accepts = (defaultdict[str, set[str]](set) for _ in range(3))
    several = defaultdict(list)
    for document in documents:
        entities = {label.id: label for label in document.entities or ()}
        types = {label.id: label.type for label in document.triggers or ()}
        for event in document.events or ():
            triggers[event.type] |= {types[id_] for id_ in event.triggers}
            for slot, ids in event.slots.items():
                if fillers := [entities[id_] for id_ in ids if id_ in entities]:
                    slots_of[event.type].add(slot)
                    accepts[slot] |= {filler.type for filler in fillers}
                    values = {
                        f.coref or str(f.value or document.text[f.start : f.end]).casefold() for f in fillers
                    }
                    several[slot].append(len(values) > 1)

    def normaliser(slot: str) -> Normaliser:
        kinds = {_KIND_OF_TYPE.get(entity_type.lower(), Words) for entity_type in accepts[slot]}
        return (kinds.pop() if len(kinds) == 1 else Words).kind

    return Domain(
        name=name,
        events={
            event: EventType(triggers=tuple(sorted(triggers[event])), slots=tuple(sorted(slots_of[event])))
            for event in sorted(triggers)
        },
        slots={
            slot: Slot(
                accepts=tuple(sorted(accepts[slot])),
                normaliser=normaliser(slot),
                several=sum(several[slot]) > 0.02 * len(several[slot]),
            )
            for slot in sorted(accepts)
        },
    )


def complete_domain(declared: Domain | None, derived: Domain) -> tuple[Domain, list[str]]:
    """The declared domain, with the corpus's events where it lists none, and what it leaves out."""
    if declared is None:
        return derived, []
    if not declared.events:
        return declared.changed(events=derived.events, slots=derived.slots | declared.slots), []
    if declared.events.keys().isdisjoint(derived.events):
        raise InputError(
            f"The domain {declared.name} has the event types {', '.join(declared.events)}, but the corpus "
            f"has {', '.join(derived.events)}. Give the corpus's own domain, or none."
        )
    left_out = [f"event type {name}" for name in derived.events if name not in declared.events]
    left_out += [f"slot {name}" for name in derived.slots if name not in declared.slots]
    return declared, [f"The domain leaves out the corpus's {', '.join(left_out)}."] if left_out else []
