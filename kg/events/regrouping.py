"""What one pass of the linker works on, and what it finds out. `kg.linking.grouping` explains the terms."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from kg.linking.corrections import Corrections
from kg.linking.past import Identity
from kg.linking.state import EventState
from kg.reports.report import Report
from kg.reports.rules import Rules
from kg.store.connection import Row


@lru_cache(maxsize=2048)  # a pass reads a report to link it, and again to fuse its event
def report_from_json(stored: str) -> Report:
    return Report.model_validate_json(stored)


@dataclass
class StoredReport:
    """A report's node, with where it belonged before this pass.

    An article's report has a `state` if it is of a recent event, and else an `identity`. One that waits after
    a change of rules has no `group`, but the id of its `former` event. It `is_news` unless it comes from
    reading an old article again.
    """

    node: str
    record: str
    is_news: bool
    part: str | None = None
    group: str | None = None
    state: str | None = None
    identity: str | None = None
    former: str | None = None
    is_withdrawn: bool = False

    @cached_property
    def report(self) -> Report:
        return report_from_json(self.record)

    @property
    def brings_news(self) -> bool:
        """Whether it is news that has never been linked."""
        return self.is_news and not (self.is_withdrawn or self.former or self.group)


@dataclass(frozen=True)
class Placement:
    """The part that a report now has, with its event's state after it or with its identity."""

    stored: StoredReport
    part: str
    state: str | None = None
    identity: str | None = None


@dataclass
class Regrouping:
    """The changes to one block, whose lock is held.

    `run` runs a query of cypher/linking, by name, in the transaction that holds it. A report that has
    `arrived` may be linked already, if a correction concerns it. `states` has the last state of each recent
    part that has changed, and `outlines` the identity of each changed part of the news. None stands for a
    part that is no more.
    """

    run: Callable[..., list[Row]]
    block: str
    rules: Rules
    arrived: list[StoredReport]
    withdrawn: list[StoredReport]
    placements: list[Placement] = field(default_factory=list)
    states: dict[str, EventState | None] = field(default_factory=dict)
    outlines: dict[str, Identity | None] = field(default_factory=dict)

    @cached_property
    def corrections(self) -> Corrections:
        """Those that hold once this pass is done."""
        taken = {stored.node for stored in self.arrived + self.withdrawn}
        kept = (row for row in self.run("corrections", block=self.block) if row["node"] not in taken)
        return Corrections(
            [*(report_from_json(row["record"]) for row in kept), *(one.report for one in self.arrived)]
        )
