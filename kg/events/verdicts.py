"""Keeping the stored verdicts equal to `judge_all`, while reading only the neighbourhood of a change.

A sighting's verdict depends on nothing but the earlier founders that it fits. So a change spreads only where
a sighting starts or stops being a founder, and only to later sightings.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from neo4j import ManagedTransaction

from kg.linking.matching import Verdict, doubt, judge
from kg.reports.sightings import WIDTHS, Sighting
from kg.store.connection import Row
from kg.store.statements import run

_UNBOUNDED = 1e300


def _bounds(sighting: Sighting) -> Row:
    """The reach of its days and of its first number, by which Neo4j rules most others out."""
    number = next(iter(sighting.numbers.values()), None)
    low, high = -_UNBOUNDED, _UNBOUNDED
    if number and number.value is not None:
        low, high = number.value - number.tolerance * 0.501, number.value + number.tolerance * 0.501
    return {
        "first": sighting.reach[0],
        "last": sighting.reach[1],
        "low": low,
        "high": high,
        "rank": sighting.rank,
    }


def _properties(verdict: Verdict) -> Row:
    return {"event": verdict.event, "founds": verdict.founds, "witnesses": list(verdict.witnesses) or None}


class _Shelves:
    """Sightings by block, and the dated ones by week too, so that not all are compared with all."""

    def __init__(self, sightings: Iterable[Sighting] = ()) -> None:
        self._shelves: dict[str, dict[int | None, dict[str, Sighting]]] = defaultdict(
            lambda: defaultdict(dict)
        )
        for sighting in sightings:
            self.add(sighting)

    def add(self, sighting: Sighting) -> None:
        week = None if sighting.level else sighting.reach[0] // WIDTHS[0]
        for block in sighting.blocks:
            self._shelves[block][week][sighting.id] = sighting

    def near(self, sighting: Sighting) -> Iterable[Sighting]:
        first, last = (day // WIDTHS[0] for day in sighting.reach)
        found: dict[str, Sighting] = {}
        for shelves in (self._shelves[block] for block in sighting.blocks):
            for week in shelves if sighting.is_undated else (None, *range(first - 1, last + 1)):
                found |= shelves.get(week, {})
        return found.values()


@dataclass
class Verdicts:
    """`before` holds the stored verdicts that were read, and `after` what they have become."""

    transaction: ManagedTransaction
    before: dict[str, Verdict] = field(default_factory=dict)
    after: dict[str, Verdict] = field(default_factory=dict)
    sightings: dict[str, Sighting] = field(default_factory=dict)
    _shelves: _Shelves = field(default_factory=_Shelves)
    _searched: set[str] = field(default_factory=set)

    def _keep(self, sighting: Sighting) -> None:
        self.sightings[sighting.id] = sighting
        self._shelves.add(sighting)

    def _note(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if row["id"] not in self.before:
                self._keep(Sighting.model_validate_json(row["facts"]))
                verdict = Verdict(row["event"], row["founds"], tuple(row["witnesses"] or ()))
                self.before[row["id"]] = self.after[row["id"]] = verdict

    def _search(self, name: str, sightings: Collection[Sighting], *, later: bool) -> None:
        probes = [
            _bounds(sighting)
            | {
                "id": sighting.id,
                "cells": [
                    [f"{block}{level}", sighting.reach[0] - width]
                    for block in sighting.blocks
                    for level, width in enumerate(WIDTHS)
                    if (level >= sighting.level if later else level <= sighting.level)
                ],
            }
            for sighting in sightings
        ]
        if probes:
            self._note(run(self.transaction, name, probes=probes))

    def _founds(self, sighting: Sighting) -> bool:
        return sighting.id in self.after and self.after[sighting.id].founds

    def _depends(self, sighting: Sighting, founder: Sighting) -> bool:
        if sighting.id not in self.after or sighting.rank <= founder.rank:
            return False
        witnesses = self.after[sighting.id].witnesses
        return founder.id in witnesses if witnesses else doubt(sighting, founder) is not None

    def _spread(self, doubtful: Collection[Sighting], changed: Collection[Sighting] = ()) -> None:
        while doubtful or changed:
            self._search("events/followers", changed, later=True)
            queue = {sighting.id: sighting for sighting in doubtful}
            for founder in changed:
                for other in self._shelves.near(founder):
                    if other.id not in queue and self._depends(other, founder):
                        queue[other.id] = other
            self._search(
                "events/founders", [s for s in queue.values() if s.id not in self._searched], later=False
            )
            self._searched.update(queue)
            doubtful, changed = [], []
            for sighting in sorted(queue.values(), key=lambda s: s.rank):
                founded = self._founds(sighting)
                self.after[sighting.id] = judge(sighting, filter(self._founds, self._shelves.near(sighting)))
                if self._founds(sighting) != founded:
                    changed.append(sighting)

    def add(self, sightings: Iterable[Sighting]) -> None:
        linkable = {sighting.id: sighting for sighting in sightings if sighting.blocks}
        self._note(run(self.transaction, "events/sightings", ids=list(linkable)))
        new = [sighting for sighting in linkable.values() if sighting.id not in self.before]
        for sighting in new:
            self._keep(sighting)
        self._spread(new)
        entries = [
            {"id": s.id, "cell": f"{block}{s.level}", "facts": s.model_dump_json(exclude_defaults=True)}
            | _properties(self.after[s.id])
            | _bounds(s)
            for s in new
            for block in s.blocks
        ]
        if entries:
            run(self.transaction, "events/write_sightings", entries=entries)

    def remove(self, ids: Collection[str]) -> None:
        """Forget those of these sightings that no template has any more."""
        self._note(run(self.transaction, "events/remove_sightings", ids=list(ids)))
        gone, self.after = self.after, {}
        self._spread([], [self.sightings[id_] for id_, verdict in gone.items() if verdict.founds])

    def save(self) -> dict[str, tuple[Verdict, Verdict]]:
        """Write the stored verdicts that have changed. Returns those that change an event, old and new."""
        changes = {i: (old, self.after[i]) for i, old in self.before.items() if self.after.get(i, old) != old}
        if changes:
            rows = [{"id": id_, "verdict": _properties(new)} for id_, (_, new) in changes.items()]
            run(self.transaction, "events/write_verdicts", rows=rows)
        return {i: (a, b) for i, (a, b) in changes.items() if (a.event, a.founds) != (b.event, b.founds)}

    def event_of(self, sighting: Sighting) -> str:
        return self.after[sighting.id].event if sighting.blocks else sighting.id
