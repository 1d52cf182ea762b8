"""Which changes to an event's tolls are worth an alert of their own."""

import operator
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from kg.fusion.records import Event, EventDetail, Source, Step, Value
from kg.store.connection import Row

Reason = Literal["crossed", "corrected", "first", "doubled"]
_COMPARISONS = {"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True, slots=True)
class Change:
    """A toll that has crossed the filter, been corrected, been given for the first time, or doubled.

    In `old` and `new`, "hundreds" is 100. `sentence` is where `article` gives the new one.
    """

    slot: str
    reason: Reason
    old: float | None
    new: float
    sentence: str
    article: Source


class Note(BaseModel, frozen=True):
    """What a follower was last told of an event: its numbers, whether it `matched`, and how many `changes`.

    `numbers` is None if an earlier kg made the note.
    """

    numbers: dict[str, float] | None = None
    matched: bool = True
    changes: int = 0

    @staticmethod
    def of_merged(notes: Sequence["Note"]) -> "Note":
        """One note for events that have become one. The follower knows the highest of their figures."""
        pairs = sorted(
            (pair for note in notes for pair in (note.numbers or {}).items()), key=lambda pair: pair[1]
        )
        numbers = dict(pairs) if any(note.numbers is not None for note in notes) else None
        return Note(
            numbers=numbers, matched=any(n.matched for n in notes), changes=max(n.changes for n in notes)
        )


def _number(value: Value) -> float | None:
    given = (value.value, value.details.get("minimum"), value.details.get("order"))
    return next((min(number, 1e300) for number in given if isinstance(number, int | float)), None)


def numbers_of(event: Event) -> dict[str, float]:
    """The number in each slot that has one."""
    numbers = ((slot, _number(values[0])) for slot, values in event.values.items())
    return {slot: number for slot, number in numbers if number is not None}


def fails(number: float | None, condition: Row) -> bool:
    """Whether a figure is known not to meet one of a filter's conditions."""
    compare = _COMPARISONS.get(condition["operator"])
    if number is None or condition["number"] is None or compare is None:
        return False
    return bool(compare(number, condition["number"]) == condition["negated"])


def _change(slot: str, steps: Sequence[Step], note: Note, *, crossed: bool) -> Change | None:
    new, previous = _number(steps[-1].value), _number(steps[-2].value) if steps[1:] else None
    told = previous if note.numbers is None else note.numbers.get(slot)
    old = None if told is None else int(told) if float(told).is_integer() else told
    reason: Reason
    if new is None or new == old:
        return None
    if previous is not None and new < previous:
        reason, old = "corrected", previous
    elif crossed:
        reason = "crossed"
    elif steps[-1].value.details.get("status") == "revised" or new < (old or 0):
        reason = "corrected"
    elif new and new >= 2 * (old or 0):
        reason = "doubled" if old else "first"
    else:
        return None
    evidence = steps[-1].evidence
    return Change(slot, reason, old, new, " ".join(evidence.sentence.split()), evidence.article)


def changes_of(
    detail: EventDetail, note: Note, toll: str | None, filtered: Collection[str], *, matches: bool
) -> Iterator[Change]:
    """The changes since a note, in the type's own `toll` and in the figures that the filter names."""
    for slot, steps in detail.history.items():
        crossed = slot.lower() in filtered and matches != note.matched
        is_watched = slot == toll or slot.lower() in filtered
        if is_watched and (matches or crossed) and (change := _change(slot, steps, note, crossed=crossed)):
            yield change
