"""Keeping each part's base and group up to date, while reading only the parts near a change in time."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from kg.events.regrouping import Regrouping, report_from_json
from kg.events.spans import joined_spans
from kg.linking.past import Identity, identity_from_json
from kg.linking.records import (
    best_record,
    days_to_search,
    fitting_pairs,
    join_records,
    least_to_search,
    margin_of,
)
from kg.reports.authorities import Official
from kg.store.connection import Row

# Parts are indexed by their first day, apart for each of these longest spans.
_SPANS = (1, 64, 1024, 4_000_000)
_ANY_SIZE = -100.0


@dataclass(frozen=True)
class Part:
    """A part's node. It has `news` or a `record` if it can be matched with others, as JSON.

    `chosen` is the record that a part of the news is, and `identity` the id of a recent part's identity.
    """

    id: str
    base: str
    group: str
    chosen: str | None = None
    news: str | None = None
    record: str | None = None
    identity: str | None = None
    last_moment: float | None = None

    @cached_property
    def outline(self) -> Identity:
        return identity_from_json(self.news or "")

    @property
    def official(self) -> Official:
        return _official(self.record or "")


@lru_cache(maxsize=4096)
def _official(stored: str) -> Official:
    return Official.model_validate_json(stored)


def _span(part: Part) -> tuple[float, float] | None:
    if part.record:
        return part.official.start, part.official.end
    days = days_to_search(part.outline) if part.news else None
    return (days.first, days.last + 1) if days else None


class Parts:
    """The parts that a pass has read, as they were `before` it and as they are `now`."""

    def __init__(self, changes: Regrouping) -> None:
        self._changes, self._asked = changes, set[str]()
        self.before: dict[str, Part] = {}
        self.now: dict[str, Part] = {}

    def _note(self, rows: Iterable[Row]) -> None:
        for part in (Part(**row["part"]) for row in rows):
            if part.id not in self.before:
                self.before[part.id] = self.now[part.id] = part

    def read(self, ids: Iterable[str] = (), bases: Iterable[str] = ()) -> None:
        """Read the parts with these ids, and those with these bases."""
        ids, bases = set(ids) - self._asked - self.before.keys(), list(bases)
        self._asked |= ids
        if ids or bases:
            self._note(self._changes.run("parts", ids=list(ids), bases=bases))

    def _read_near(self, kind: str, probes: Iterable[tuple[float, float, float]]) -> None:
        """Read the `news` or the `records` that overlap a first and a last day, and have a least size.

        It may read more: probes that lie within a day of each other are joined.
        """
        spans = joined_spans((math.floor(2 * least) / 2, first, last + 1) for first, last, least in probes)
        rows = [{"first": first, "last": last - 1, "least": least} for least, first, last in spans]
        shelves = [[f"{self._changes.block} {kind} {span}", span] for span in _SPANS]
        if rows:
            self._note(self._changes.run("parts_near", shelves=shelves, probes=rows))

    def _set(self, part_id: str, **changes: str | float | None) -> None:
        self.now[part_id] = replace(self.now.get(part_id) or Part(part_id, part_id, part_id), **changes)  # type: ignore[arg-type]

    def _records(self) -> dict[str, Official]:
        return {part.id: part.official for part in self.now.values() if part.record}

    def _take_changes(self) -> None:
        changes = self._changes
        own = [one for one in changes.withdrawn + changes.arrived if one.report.authority != "news"]
        self.read(
            [*changes.outlines, *(one.report.order for one in own), *(one.part for one in changes.placements)]
        )
        for part_id, outline in changes.outlines.items():
            if outline is None:
                self.now.pop(part_id, None)
            else:
                state = changes.states.get(part_id)
                news = outline.stored if days_to_search(outline) else None
                self._set(
                    part_id,
                    news=news,
                    identity=outline.id if state else None,
                    last_moment=state.last if state else None,
                )
        for stored in own:
            report = stored.report
            if not stored.is_withdrawn:
                is_free = report.official and not changes.corrections.split_of(report)
                self._set(
                    report.order,
                    record=report.official.model_dump_json() if report.official and is_free else None,
                )
            elif stored.part:
                self.now.pop(report.order, None)

    def _changed(self, name: str) -> set[str]:
        ids = self.before.keys() | self.now.keys()
        return {
            i for i in ids if getattr(self.before.get(i), name, None) != getattr(self.now.get(i), name, None)
        }

    def _join_records(self, changed: list[Official]) -> None:
        """Give bases to the records that a change reaches, from one fitting record to the next."""
        reached, frontier = self._changed("record") & self._records().keys(), changed
        while frontier:
            self._read_near(
                "records", ((r.start - margin_of(r), r.end + margin_of(r), _ANY_SIZE) for r in frontier)
            )
            records = {
                part_id: record for part_id, record in self._records().items() if part_id not in reached
            }
            # Some of the changed records are gone, so they are numbered instead.
            pairs = fitting_pairs(records | {str(number): record for number, record in enumerate(frontier)})
            found = {
                part_id for _, *pair in pairs if sum(one in records for one in pair) == 1 for part_id in pair
            }
            reached |= found & records.keys()
            frontier = [records[part_id] for part_id in found & records.keys()]
        for part_id, base in join_records(
            {part_id: self.now[part_id].official for part_id in reached}
        ).items():
            self._set(part_id, base=base)

    def _attach_news(self, changed: Mapping[str, list[Official]]) -> None:
        """Choose the record of each part of the news that has changed, or that a changed record concerns."""
        every = {
            f"{part_id}{n}": record for part_id, some in changed.items() for n, record in enumerate(some)
        }
        self._read_near("news", ((record.start, record.end, _ANY_SIZE) for record in every.values()))
        news = self._changed("news")
        redone = [
            part
            for part in self.now.values()
            if part.news and (part.id in news or part.chosen in changed or best_record(part.outline, every))
        ]
        self._read_near(
            "records", ((*span, least_to_search(p.outline)) for p in redone if (span := _span(p)))
        )
        records = self._records()
        for part in redone:
            self._set(part.id, chosen=best_record(part.outline, records))

    def _follow_bases(self) -> None:
        """A part of the news has the base of its record."""
        moved = self._changed("base") & self.before.keys()
        self.read(bases=[self.before[part_id].base for part_id in moved if self.before[part_id].record])
        self.read(part.chosen for part in self.now.values() if part.chosen)
        for part in list(self.now.values()):
            if part.news and part.chosen:
                self._set(part.id, base=self.now[part.chosen].base)
            elif not part.record and (part.chosen or part.base != part.id):
                self._set(part.id, base=part.id, chosen=None)

    def _apply_corrections(self) -> None:
        changes = self._changes
        joined: dict[str, str] = {}
        if changes.corrections.reports:
            sources, gone = changes.corrections.sources, {stored.node for stored in changes.withdrawn}
            rows = changes.run("of_sources", sources=list(sources), block=changes.block)
            anchored = {
                r["node"]: (report_from_json(r["record"]), r["part"]) for r in rows if r["node"] not in gone
            }
            anchored |= {
                p.stored.node: (p.stored.report, p.part)
                for p in changes.placements
                if p.stored.report.source in sources
            }
            self.read(part for _, part in anchored.values())
            joined = changes.corrections.joined(
                (report, self.now[part].base) for report, part in anchored.values()
            )
        if changes.corrections.reports or any(stored.report.correction for stored in changes.withdrawn):
            self._note(changes.run("joined_parts", block=changes.block))
            was_joined = {part.base for part in self.before.values() if part.group != part.base}
            self.read(bases=joined.keys() - was_joined)
        for part in list(self.now.values()):
            if part.group != (group := joined.get(part.base, part.base)):
                self._set(part.id, group=group)

    def _properties(self, part: Part) -> Row:
        block = self._changes.block
        node: Row = {name: value for name, value in vars(part).items() if name != "outline"}
        node |= {"block": block, "joined": block if part.group != part.base else None}
        if span := _span(part):
            longest = next(days for days in _SPANS if span[1] - span[0] <= days)
            size = part.official.magnitude if part.record else None
            node |= {
                "shelf": f"{block} {'records' if part.record else 'news'} {longest}",
                "first": span[0],
                "last": span[1],
                "size": size,
            }
        return node

    def update(self) -> None:
        """Work out the base and group of every part that the pass affects, and write those that change."""
        self._take_changes()
        changed = {
            part_id: [
                part.official
                for part in (self.before.get(part_id), self.now.get(part_id))
                if part and part.record
            ]
            for part_id in self._changed("record")
        }
        self._join_records([record for versions in changed.values() for record in versions])
        self._attach_news(changed)
        self._follow_bases()
        self._apply_corrections()
        rows = [self._properties(part) for part in self.now.values() if part != self.before.get(part.id)]
        if rows or self.before.keys() - self.now.keys():
            self._changes.run("write_parts", rows=rows, deleted=list(self.before.keys() - self.now.keys()))

    def regrouped(self) -> list[str]:
        """The parts that were stored, still are, and have another group."""
        return [i for i in self._changed("group") if i in self.before and i in self.now]
