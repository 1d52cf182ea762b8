"""Spans and links, as annotation tools know them, to and from documents.

A tool has no events of several triggers or of none, no values and no segments. So an export shows each pair
of event and trigger as one mark and keeps the `original` beside it. On the way back the tool's marks and
links decide, and those that are unchanged regain what the tool could not hold.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, pairwise
from typing import Any, Literal

from extract.documents import Document, Event, Label, Relation
from extract.readers.corpora.draft import Draft, Found, Layer, slots_of
from extract.readers.corpora.files import File
from extract.readers.corpora.notices import Notices

MAIN = "Main"
SAME_EVENT = "Same_event"
SAME_ENTITY = "Equiv"
_LAYERS: tuple[Layer, ...] = ("entities", "triggers", "relations", "events")


@dataclass(frozen=True, slots=True)
class Mark:
    """A span in an annotation tool. `label` and `event` say what an exported one stands for."""

    id: str
    type: str
    start: int
    end: int
    quote: str | None = None
    kind: Literal["entity", "trigger", "event"] = "entity"
    attributes: dict[str, str] = field(default_factory=dict)
    label: Label | None = None
    event: Event | None = None


@dataclass(frozen=True, slots=True)
class Link:
    """An arrow from one mark to another, by their ids."""

    kind: Literal["argument", "relation", "same"]
    type: str
    head: str
    tail: str


@dataclass(frozen=True, slots=True)
class Standoff:
    """A text with its marks and links. `original` is the document that we exported, if we did."""

    file: File
    where: str
    id: str
    text: str
    marks: Sequence[Mark]
    links: Sequence[Link] = ()
    fields: dict[str, Any] = field(default_factory=dict)
    original: Document | None = None


def flatten(document: Document) -> tuple[list[Mark], list[Link]]:
    """A document's marks (T1 for an entity, E1 for a trigger) and links.

    An event with no trigger is marked on its first filler.
    """
    labels = {label.id: label for label in (*(document.entities or ()), *(document.triggers or ()))}
    marks: list[Mark] = []
    links: list[Link] = []
    ids: dict[str, str] = {}
    numbers = {"T": count(1), "E": count(1)}

    def add(
        letter: str, type: str, span: tuple[int, int], label: Label | None, event: Event | None = None
    ) -> str:
        id, quote = f"{letter}{next(numbers[letter])}", document.text[span[0] : span[1]]
        attributes = {**event.attributes, **({MAIN: "true"} if event.main else {})} if event else {}
        marks.append(
            Mark(id, type, *span, quote, "entity" if letter == "T" else "event", attributes, label, event)
        )
        if label:
            ids.setdefault(label.id, id)
        return id

    same = defaultdict[str | None, list[str]](list)
    for label in document.entities or ():
        same[label.coref].append(add("T", label.type, (label.start, label.end), label))
    links += [Link("same", SAME_ENTITY, *pair) for name in same if name for pair in pairwise(same[name])]
    anchored = []
    for event in document.events or ():
        triggers = [labels[id] for id in event.triggers]
        anchors = [add("E", one.type, (one.start, one.end), one, event) for one in triggers]
        if not anchors:
            fillers = ((labels[id].start, labels[id].end) for ids in event.slots.values() for id in ids)
            first_word = word.span() if (word := re.search(r"\S+", document.text)) else (0, 0)
            anchors = [add("E", event.type, next(fillers, first_word), None, event)]
        links += [Link("same", SAME_EVENT, *pair) for pair in pairwise(anchors)]
        anchored.append((anchors[0], event))
    for label in document.triggers or ():
        if label.id not in ids:
            add("E", label.type, (label.start, label.end), label)
    for anchor, event in anchored:
        links += [Link("argument", role, anchor, ids[id]) for role in event.slots for id in event.slots[role]]
    links += [Link("relation", one.type, ids[one.head], ids[one.tail]) for one in document.relations or ()]
    return marks, links


def _groups(marks: dict[str, Mark], links: Sequence[Link]) -> list[list[Mark]]:
    """The sets of entities, and of events, that links call the same. A mark alone is a set of one."""
    group = {id: [id] for id in marks}
    for link in links:
        small, large = sorted((group[link.head], group[link.tail]), key=len)
        if link.kind == "same" and small is not large and marks[link.head].kind == marks[link.tail].kind:
            large += small
            group.update(dict.fromkeys(small, large))
    members = defaultdict[str, list[Mark]](list)
    for id, mark in marks.items():
        members[group[id][0]].append(mark)
    return list(members.values())


def _with_origins(standoff: Standoff) -> dict[str, Mark]:
    def seen(mark: Mark) -> tuple[str, str, list[str]]:
        return mark.id, mark.type, (mark.quote or standoff.text[mark.start : mark.end]).split()

    exported = {mark.id: mark for mark in flatten(standoff.original)[0]} if standoff.original else {}
    return {
        mark.id: replace(mark, label=old.label, event=old.event)
        if (old := exported.get(mark.id)) and seen(old) == seen(mark)
        else mark
        for mark in standoff.marks
    }


def _add_labels(
    draft: Draft, marks: dict[str, Mark], groups: list[list[Mark]], is_export: bool
) -> dict[str, str]:
    """Return the label's id for each mark that is one."""
    corefs: dict[str, str | None] = {}
    names = {mark.label.coref for mark in marks.values() if mark.label and mark.kind == "entity"}
    fresh = (f"c{n}" for n in count(1) if f"c{n}" not in names)
    unclaimed = names - {None}
    for group in (group for group in groups if group[0].kind == "entity"):
        old = (mark.label.coref for mark in group if mark.label and mark.label.coref in unclaimed)
        name = next(old, None) or (next(fresh) if len(group) > 1 else None)
        unclaimed.discard(name)
        corefs |= {mark.id: name for mark in group}
    taken = {mark.label.id for mark in marks.values() if mark.label}
    unused = (f"n{n}" for n in count(1) if f"n{n}" not in taken)
    ids: dict[str, str] = {}
    added = set()
    for mark in marks.values():
        layer: Literal["entities", "triggers"] = "entities" if mark.kind == "entity" else "triggers"
        old_label = mark.label
        if old_label and old_label.id in added:
            ids[mark.id] = old_label.id
        elif old_label or not mark.event:
            ids[mark.id] = draft.label(
                layer,
                mark.type,
                mark.start,
                mark.end,
                mark.quote,
                id=old_label.id if old_label else next(unused) if is_export else None,
                coref=corefs.get(mark.id, old_label.coref if old_label else None),
                value=old_label.value if old_label else None,
                until=old_label.until if old_label else None,
            )
            added.add(ids[mark.id])
    return ids


def _event(anchors: list[Mark], arguments: list[tuple[str, str]], ids: dict[str, str]) -> Event | None:
    attributes = {name: value for mark in reversed(anchors) for name, value in mark.attributes.items()}
    if len(anchors) == 1 and anchors[0].label and not (anchors[0].event or arguments or attributes):
        return None
    old = next((mark.event for mark in anchors if mark.event), None)
    return Event(
        type=(anchors[0].event or anchors[0]).type,
        main=attributes.pop(MAIN, None) == "true",
        triggers=tuple(dict.fromkeys(ids[mark.id] for mark in anchors if mark.id in ids)),
        slots=slots_of(arguments),
        attributes=attributes,
        countries=old.countries if old else (),
        cluster=old.cluster if old else None,
        coref=old.coref if old else None,
    )


def _document(standoff: Standoff, layers: frozenset[Layer], notices: Notices) -> Document:
    marks, original = _with_origins(standoff), standoff.original
    links = [link for link in standoff.links if link.head in marks and link.tail in marks]
    notices.add(
        "Links left out because their label is missing", standoff.where, len(standoff.links) - len(links)
    )
    draft = Draft(standoff.where, standoff.id, standoff.text, layers, standoff.fields)
    if original:
        draft.id, draft.layers = (
            original.id,
            frozenset(one for one in _LAYERS if getattr(original, one) is not None),
        )
        stale = () if original.text == standoff.text else ("sentences", "tokens")
        notices.add("Edited texts, whose sentences and tokens were dropped", standoff.where, bool(stale))
        draft.fields = original.model_dump(exclude={*_LAYERS, *stale})
    groups = _groups(marks, links)
    ids = _add_labels(draft, marks, groups, original is not None)
    arguments = defaultdict[str, list[tuple[str, str]]](list)
    for link in links:
        if link.kind == "argument":
            arguments[link.head].append((link.type, ids.get(link.tail, "")))
        elif link.kind == "relation" or marks[link.head].kind != marks[link.tail].kind:
            draft.relations.append(
                Relation(type=link.type, head=ids.get(link.head, ""), tail=ids.get(link.tail, ""))
            )
    for group in groups:
        if group[0].kind != "event":
            lost = sum(len(mark.attributes) for mark in group)
            notices.add("Attributes left out because only events have them", standoff.where, lost)
        elif event := _event(group, [one for mark in group for one in arguments[mark.id]], ids):
            draft.events.append(event)
    if original:
        places = {label.id: at for at, label in enumerate(original.triggers or ())}
        document = draft.finish(notices)
        in_order = sorted(document.triggers or (), key=lambda label: places.get(label.id, len(places)))
        return document.model_copy(update={"triggers": tuple(in_order)}) if in_order else document
    return draft.finish(notices)


def _with_triggers(standoffs: Sequence[Standoff], trigger_types: Collection[str]) -> Iterator[Standoff]:
    """Spans of these types become triggers. If any has a link, they are events and links are arguments."""
    wanted = {type.casefold() for type in trigger_types}
    chosen = [{mark.id for mark in one.marks if mark.type.casefold() in wanted} for one in standoffs]
    are_linked = any(
        link.head in ids or link.tail in ids
        for one, ids in zip(standoffs, chosen, strict=True)
        for link in one.links
    )
    kind: Literal["trigger", "event"] = "event" if are_linked else "trigger"
    for one, ids in zip(standoffs, chosen, strict=True):
        marks = [
            replace(mark, kind=kind) if mark.id in ids and mark.kind == "entity" else mark
            for mark in one.marks
        ]
        links = [
            link
            if link.kind != "relation" or not {link.head, link.tail} & ids
            else Link(
                "argument",
                link.type,
                *((link.head, link.tail) if link.head in ids else (link.tail, link.head)),
            )
            for link in one.links
        ]
        yield replace(one, marks=marks, links=links)


def assemble(
    standoffs: Sequence[Standoff], trigger_types: Collection[str], notices: Notices
) -> Iterator[Found]:
    """The documents of one tool's files. A layer counts as labelled in all if any of them has it."""
    standoffs = list(_with_triggers(standoffs, trigger_types))
    kinds = {mark.kind for one in standoffs for mark in one.marks}
    present: dict[Layer, bool] = {
        "entities": "entity" in kinds or not kinds,
        "triggers": bool(kinds - {"entity"}),
        "events": "event" in kinds,
        "relations": any(link.kind == "relation" for one in standoffs for link in one.links),
    }
    if kinds == {"entity"} and not any(one.original for one in standoffs):
        types = ", ".join(sorted({mark.type for one in standoffs for mark in one.marks}))
        what = f"Spans read as entities, since --trigger-types names none of {types}"
        notices.add(what, standoffs[0].where, sum(len(one.marks) for one in standoffs))
    layers = frozenset(layer for layer in present if present[layer])
    for standoff in standoffs:
        yield standoff.file, _document(standoff, layers, notices)
