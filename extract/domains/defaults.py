"""What a domain file leaves unsaid when it describes its event types and slots in plain words."""

from collections.abc import Mapping
from typing import Any

from extract.values import KINDS, Count, Date, Number, Place, Words

_DAYS = 3
_KILOMETRES = 50
_KIND_OF_NAME = {name: kind for kind, value in KINDS.items() for name in (kind, *value.usual_types)}
# Their finders match every number, which says nothing of the slot.
_TOO_COMMON = (Count.kind, Number.kind)

_Table = dict[str, Any]


def _slot(name: str, given: _Table) -> _Table:
    """A slot has an entity type of its own, and one that is called `date` or `place` holds that kind."""
    kind = given.get("normaliser", _KIND_OF_NAME.get(name.lower(), Words.kind))
    return {"accepts": [name.upper()], "normaliser": kind, "several": kind == Place.kind} | given


def _link_rule(slots: Mapping[str, _Table]) -> dict[str, float]:
    """Reports of one event agree on its first date, its first place and its first text, which names it."""
    tolerances = {Date.kind: _DAYS, Place.kind: _KILOMETRES, Words.kind: 0}
    first = {
        kind: name
        for name, slot in reversed(list(slots.items()))
        for kind in tolerances
        if slot.get("normaliser", Words.kind) == kind
    }
    # A date alone would make one event of all that happens in a week.
    return {name: tolerances[kind] for kind, name in first.items()} if first.keys() - {Date.kind} else {}


def _event(name: str, given: _Table, slots: Mapping[str, Any]) -> _Table:
    listed = given.get("slots", list(slots))
    names = [slot for slot in listed if isinstance(slot, str)] if isinstance(listed, list) else []
    own = {slot: slots[slot] for slot in names if isinstance(slots.get(slot), dict)}
    return {"triggers": [name], "slots": listed, "same": _link_rule(own)} | given


def _tables(section: Mapping[str, Any]) -> dict[str, Any]:
    """`name = "words"` is short for a table that has only a description."""
    return {name: {"description": one} if isinstance(one, str) else one for name, one in section.items()}


def _is_described(table: Any) -> bool:
    return isinstance(table, dict) and "description" in table


def with_defaults(file: _Table) -> _Table:
    """A file's tables, with the keys that described ones leave out. Mistakes stay for the schema to name."""
    if not all(isinstance(file.get(section, {}), dict) for section in ("events", "slots")):
        return file
    slots = _tables(file.get("slots", {}))
    implied = {name: _slot(name, s) for name, s in slots.items() if _is_described(s) and "accepts" not in s}
    slots |= implied
    events = {
        name: _event(name, event, slots) if _is_described(event) else event
        for name, event in _tables(file.get("events", {})).items()
    }
    findable = [kind for kind, value in KINDS.items() if value.has_finder() and kind not in _TOO_COMMON]
    patterns = [
        {"type": name.upper(), "finder": slot["normaliser"]}
        for name, slot in implied.items()
        if slot["normaliser"] in findable
    ]
    return {"patterns": patterns} | file | {"events": events, "slots": slots}
