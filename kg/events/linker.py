"""The linker: keeps events equal to a pure function of the stored templates. One runs at a time."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from neo4j import ManagedTransaction

from cypher import query
from kg.events.storing import event_row
from kg.events.verdicts import Verdicts
from kg.fusion.tally import Tally, add_report, new_tally
from kg.reports.accounts import Account
from kg.store.connection import Graph, Row
from kg.store.statements import run

_BATCH = 512


@dataclass
class _Changes:
    """An event that only gains reports adds them to its tally. One that loses any is counted afresh."""

    transaction: ManagedTransaction
    sequence: int
    arrivals: dict[str, list[tuple[Row, Account]]] = field(default_factory=lambda: defaultdict(list))
    # For each event that has lost reports, where they went.
    departures: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def move(self, verdicts: Verdicts) -> None:
        changes = verdicts.save()
        for old, _ in changes.values():
            self.departures.setdefault(old.event, Counter())
        moved = [id_ for id_, (old, new) in changes.items() if old.event != new.event]
        for row in run(self.transaction, "events/detach", sightings=moved) if moved else ():
            old, new = changes[row["sighting"]]
            self.departures[old.event][new.event] += 1
            self.arrivals[new.event].append((row, Account.model_validate_json(row["account"])))

    def _tallies(self) -> tuple[dict[str, Tally], set[str]]:
        """The new tally of each event that changes, and those that have news."""
        growing = [event for event in self.arrivals if event not in self.departures]
        stored = run(self.transaction, "events/tallies", ids=growing) if growing else ()
        tallies: dict[str, Tally] = {row["id"]: json.loads(row["tally"]) for row in stored}
        staying = (
            run(self.transaction, "events/members", ids=list(self.departures)) if self.departures else ()
        )
        reports = [(row["event"], row, Account.model_validate_json(row["account"])) for row in staying]
        reports += [(event, *report) for event, some in self.arrivals.items() for report in some]
        for event, row, account in reports:
            add_report(tallies.setdefault(event, new_tally(account)), json.loads(row["record"]), account)
        return tallies, {event for event, _, account in reports if account.fresh}

    def write(self, heirs: dict[str, str]) -> None:
        """`heirs` says where the id of an event that ends leads if none of its reports went anywhere."""
        tallies, news = self._tallies()
        rows = [
            event_row(event, tally)
            | {"news": event in news, "templates": [row["node"] for row, _ in self.arrivals.get(event, ())]}
            for event, tally in tallies.items()
        ]
        if rows:
            run(self.transaction, "events/write_events", rows=rows, sequence=self.sequence)
        ended = [
            {"id": event, "to": max(sorted(went), key=went.__getitem__, default=heirs.get(event))}
            for event, went in self.departures.items()
            if event not in tallies
        ]
        if ended:
            run(self.transaction, "events/end_events", rows=ended)


def lock_events(transaction: ManagedTransaction) -> int:
    """Wait for any other linker, and return this one's place in their sequence."""
    return int(run(transaction, "events/lock")[0]["sequence"])


def _link_batch(limit: int, transaction: ManagedTransaction) -> int:
    changes = _Changes(transaction, lock_events(transaction))
    pending = run(transaction, "events/unlinked", limit=limit)
    accounts = [Account.model_validate_json(row["account"]) for row in pending]
    verdicts = Verdicts(transaction)
    verdicts.add(account.sighting for account in accounts)
    changes.move(verdicts)
    for row, account in zip(pending, accounts, strict=True):
        changes.arrivals[verdicts.event_of(account.sighting)].append((row, account))
    changes.write({})
    inherited = [
        {"template": row["template"], "event": verdicts.event_of(account.sighting)}
        for row, account in zip(pending, accounts, strict=True)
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

    Each row has the ids of a `template`, its `sighting` and its `event`.
    """
    changes = _Changes(transaction, sequence)
    heirs = {row["event"]: row["template"] for row in removed}
    changes.departures.update({event: Counter() for event in heirs})
    verdicts = Verdicts(transaction)
    verdicts.remove({row["sighting"] for row in removed})
    changes.move(verdicts)
    changes.write(heirs)
