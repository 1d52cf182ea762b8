"""What one pass of the linker finds out: which reports of a block change their group."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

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

    It has a `state` if it is of a recent event, and else an `identity`. One that waits after a change of
    rules has no `group`, but the id of its `former` event. It `is_news` unless it comes from reading an old
    article again.
    """

    node: str
    record: str
    is_news: bool
    group: str | None = None
    state: str | None = None
    identity: str | None = None
    former: str | None = None
    is_withdrawn: bool = False

    @cached_property
    def report(self) -> Report:
        return report_from_json(self.record)


@dataclass(frozen=True)
class Placement:
    """The group that a report now has, with its event's state after it or with its identity."""

    stored: StoredReport
    group: str
    state: str | None = None
    identity: str | None = None

    @property
    def is_move(self) -> bool:
        return self.group != self.stored.group


@dataclass
class Regrouping:
    """The changes to one block, whose lock is held.

    `run` runs a query of cypher/linking, by name, in the transaction that holds it.
    `states` has the last state of each recent event that has changed, or None if the event is no more.
    """

    run: Callable[..., list[Row]]
    block: str
    rules: Rules
    arrived: list[StoredReport]
    withdrawn: list[StoredReport]
    placements: list[Placement] = field(default_factory=list)
    states: dict[str, EventState | None] = field(default_factory=dict)

    def changed_members(self) -> Iterator[tuple[str, str]]:
        """Each group that gains or loses a report, with that report's order."""
        for stored in self.withdrawn:
            if stored.group:
                yield stored.group, stored.report.order
        for placement in self.placements:
            if placement.is_move:
                for group in filter(None, (placement.stored.group, placement.group)):
                    yield group, placement.stored.report.order
