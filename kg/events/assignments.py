"""Keeping the stored assignments equal to `assign_all`, while reading only the neighbourhood of a change.

A profile's assignment depends on nothing but the earlier founders that it fits. So a change spreads only
where a profile starts or stops being a founder, and only to later profiles.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from neo4j import ManagedTransaction

from kg.linking.matching import Assignment, assign, doubt
from kg.reports.profiles import WIDTHS, Profile
from kg.store.connection import Row
from kg.store.statements import run

_UNBOUNDED = 1e300


def _bounds(profile: Profile) -> Row:
    """The reach of its days and of its first number, by which Neo4j rules most others out."""
    number = next(iter(profile.numbers.values()), None)
    low, high = -_UNBOUNDED, _UNBOUNDED
    if number and number.value is not None:
        low, high = number.value - number.tolerance * 0.501, number.value + number.tolerance * 0.501
    return {
        "first": profile.reach[0],
        "last": profile.reach[1],
        "low": low,
        "high": high,
        "rank": profile.rank,
    }


def _properties(assignment: Assignment) -> Row:
    return {
        "event": assignment.event,
        "founds": assignment.founds,
        "witnesses": list(assignment.witnesses) or None,
    }


class _Index:
    """Profiles by block, and the dated ones by week too, so that not all are compared with all."""

    def __init__(self, profiles: Iterable[Profile] = ()) -> None:
        self._index: dict[str, dict[int | None, dict[str, Profile]]] = defaultdict(lambda: defaultdict(dict))
        for profile in profiles:
            self.add(profile)

    def add(self, profile: Profile) -> None:
        week = None if profile.level else profile.reach[0] // WIDTHS[0]
        for block in profile.blocks:
            self._index[block][week][profile.id] = profile

    def near(self, profile: Profile) -> Iterable[Profile]:
        first, last = (day // WIDTHS[0] for day in profile.reach)
        found: dict[str, Profile] = {}
        for weeks in (self._index[block] for block in profile.blocks):
            for week in weeks if profile.is_undated else (None, *range(first - 1, last + 1)):
                found |= weeks.get(week, {})
        return found.values()


@dataclass
class Assignments:
    """`before` holds the stored assignments that were read, and `after` what they have become."""

    transaction: ManagedTransaction
    before: dict[str, Assignment] = field(default_factory=dict)
    after: dict[str, Assignment] = field(default_factory=dict)
    profiles: dict[str, Profile] = field(default_factory=dict)
    _index: _Index = field(default_factory=_Index)
    _searched: set[str] = field(default_factory=set)

    def _keep(self, profile: Profile) -> None:
        self.profiles[profile.id] = profile
        self._index.add(profile)

    def _note(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if row["id"] not in self.before:
                self._keep(Profile.model_validate_json(row["facts"]))
                assignment = Assignment(row["event"], row["founds"], tuple(row["witnesses"] or ()))
                self.before[row["id"]] = self.after[row["id"]] = assignment

    def _search(self, name: str, profiles: Collection[Profile], *, later: bool) -> None:
        probes = [
            _bounds(profile)
            | {
                "id": profile.id,
                "cells": [
                    [f"{block}{level}", profile.reach[0] - width]
                    for block in profile.blocks
                    for level, width in enumerate(WIDTHS)
                    if (level >= profile.level if later else level <= profile.level)
                ],
            }
            for profile in profiles
        ]
        if probes:
            self._note(run(self.transaction, name, probes=probes))

    def _founds(self, profile: Profile) -> bool:
        return profile.id in self.after and self.after[profile.id].founds

    def _depends(self, profile: Profile, founder: Profile) -> bool:
        if profile.id not in self.after or profile.rank <= founder.rank:
            return False
        witnesses = self.after[profile.id].witnesses
        return founder.id in witnesses if witnesses else doubt(profile, founder) is not None

    def _spread(self, doubtful: Collection[Profile], changed: Collection[Profile] = ()) -> None:
        while doubtful or changed:
            self._search("events/followers", changed, later=True)
            queue = {profile.id: profile for profile in doubtful}
            for founder in changed:
                for other in self._index.near(founder):
                    if other.id not in queue and self._depends(other, founder):
                        queue[other.id] = other
            self._search(
                "events/founders", [s for s in queue.values() if s.id not in self._searched], later=False
            )
            self._searched.update(queue)
            doubtful, changed = [], []
            for profile in sorted(queue.values(), key=lambda s: s.rank):
                founded = self._founds(profile)
                self.after[profile.id] = assign(profile, filter(self._founds, self._index.near(profile)))
                if self._founds(profile) != founded:
                    changed.append(profile)

    def add(self, profiles: Iterable[Profile]) -> None:
        linkable = {profile.id: profile for profile in profiles if profile.blocks}
        self._note(run(self.transaction, "events/profiles", ids=list(linkable)))
        new = [profile for profile in linkable.values() if profile.id not in self.before]
        for profile in new:
            self._keep(profile)
        self._spread(new)
        entries = [
            {"id": s.id, "cell": f"{block}{s.level}", "facts": s.model_dump_json(exclude_defaults=True)}
            | _properties(self.after[s.id])
            | _bounds(s)
            for s in new
            for block in s.blocks
        ]
        if entries:
            run(self.transaction, "events/write_profiles", entries=entries)

    def remove(self, ids: Collection[str]) -> None:
        """Forget those of these profiles that no template has any more."""
        self._note(run(self.transaction, "events/remove_profiles", ids=list(ids)))
        gone, self.after = self.after, {}
        self._spread([], [self.profiles[id_] for id_, assignment in gone.items() if assignment.founds])

    def save(self) -> dict[str, tuple[Assignment, Assignment]]:
        """Write the stored assignments that have changed. Returns those that change an event, old and new."""
        changes = {i: (old, self.after[i]) for i, old in self.before.items() if self.after.get(i, old) != old}
        if changes:
            rows = [{"id": id_, "assignment": _properties(new)} for id_, (_, new) in changes.items()]
            run(self.transaction, "events/write_assignments", rows=rows)
        return {i: (a, b) for i, (a, b) in changes.items() if (a.event, a.founds) != (b.event, b.founds)}

    def event_of(self, profile: Profile) -> str:
        return self.after[profile.id].event if profile.blocks else profile.id
