"""The linker: keeps events equal to a pure function of the stored templates. One runs at a time."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from neo4j import ManagedTransaction

from cypher import query
from kg.events.assignments import Assignments
from kg.events.storing import event_row
from kg.fusion.summary import Summary
from kg.reports.report import Report
from kg.store.connection import Graph, Row
from kg.store.statements import run

_BATCH = 512


@dataclass
class _Changes:
    """An event that only gains reports adds them to its summary. One that loses any is counted afresh."""

    transaction: ManagedTransaction
    sequence: int
    arrivals: dict[str, list[tuple[Row, Report]]] = field(default_factory=lambda: defaultdict(list))
    # For each event that has lost reports, where they went.
    departures: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def move(self, assignments: Assignments) -> None:
        changes = assignments.save()
        for old, _ in changes.values():
            self.departures.setdefault(old.event, Counter())
        moved = [id_ for id_, (old, new) in changes.items() if old.event != new.event]
        for row in run(self.transaction, "events/detach", profiles=moved) if moved else ():
            old, new = changes[row["profile"]]
            self.departures[old.event][new.event] += 1
            self.arrivals[new.event].append((row, Report.model_validate_json(row["report"])))

    def _summaries(self) -> tuple[dict[str, Summary], set[str]]:
        """The new summary of each event that changes, and those that have news."""
        growing = [event for event in self.arrivals if event not in self.departures]
        stored = run(self.transaction, "events/summaries", ids=growing) if growing else ()
        summaries: dict[str, Summary] = {
            row["id"]: Summary.model_validate_json(row["summary"]) for row in stored
        }
        staying = (
            run(self.transaction, "events/members", ids=list(self.departures)) if self.departures else ()
        )
        reports = [(row["event"], row, Report.model_validate_json(row["report"])) for row in staying]
        reports += [(event, *report) for event, some in self.arrivals.items() for report in some]
        for event, _, report in reports:
            summaries.setdefault(event, Summary(domain=report.profile.domain, type=report.profile.type)).add(
                report
            )
        return summaries, {event for event, _, report in reports if report.current}

    def write(self, successors: dict[str, str]) -> None:
        """`successors` says where the id of an event that ends leads if none of its reports went anywhere."""
        summaries, news = self._summaries()
        rows = [
            event_row(event, summary)
            | {"news": event in news, "templates": [row["node"] for row, _ in self.arrivals.get(event, ())]}
            for event, summary in summaries.items()
        ]
        if rows:
            run(self.transaction, "events/write_events", rows=rows, sequence=self.sequence)
        ended = [
            {"id": event, "to": max(sorted(went), key=went.__getitem__, default=successors.get(event))}
            for event, went in self.departures.items()
            if event not in summaries
        ]
        if ended:
            run(self.transaction, "events/end_events", rows=ended)


def lock_events(transaction: ManagedTransaction) -> int:
    """Wait for any other linker, and return this one's place in their sequence."""
    return int(run(transaction, "events/lock")[0]["sequence"])


def _link_batch(limit: int, transaction: ManagedTransaction) -> int:
    changes = _Changes(transaction, lock_events(transaction))
    pending = run(transaction, "events/unlinked", limit=limit)
    reports = [Report.model_validate_json(row["report"]) for row in pending]
    assignments = Assignments(transaction)
    assignments.add(report.profile for report in reports)
    changes.move(assignments)
    for row, report in zip(pending, reports, strict=True):
        changes.arrivals[assignments.event_of(report.profile)].append((row, report))
    changes.write({})
    inherited = [
        {"template": row["template"], "event": assignments.event_of(report.profile)}
        for row, report in zip(pending, reports, strict=True)
        if row["inherits"]
    ]
    if inherited:
        run(transaction, "events/inherit", rows=inherited)
    return len(pending)


def link(graph: Graph, batch: int = _BATCH) -> int:
    """Give an event to every template that has none yet, and return how many these were."""
    [waiting] = graph.read(query("events/count_unlinked"))
    linked = 0
    # Not until there are none, which may be never while workers write.
    while linked < waiting["templates"] and (count := graph.transact(partial(_link_batch, batch))):
        linked += count
    return linked


def unlink(transaction: ManagedTransaction, sequence: int, removed: Sequence[Row]) -> None:
    """Take templates out of their events. The caller has locked the events, and then deleted the templates.

    Each row has the ids of a `template`, its `profile` and its `event`.
    """
    changes = _Changes(transaction, sequence)
    successors = {row["event"]: row["template"] for row in removed}
    changes.departures.update({event: Counter() for event in successors})
    assignments = Assignments(transaction)
    assignments.remove({row["profile"] for row in removed})
    changes.move(assignments)
    changes.write(successors)
