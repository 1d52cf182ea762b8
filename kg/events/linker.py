"""The linker. It keeps the graph's events equal to what `group_reports` and `fuse` make of the reports.

A block holds the reports of one family of types under one version of their rules. Each has its own lock.
When the rules change, the old block is dissolved, and its reports wait for the new one.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from neo4j import ManagedTransaction

from cypher import query
from kg.connections import connect_events
from kg.events.regrouping import Regrouping, StoredReport
from kg.events.updating import apply_changes
from kg.hashing import digest
from kg.reports.rules import Rules, families
from kg.reports.stored_rules import rules_in_force
from kg.services.progress import Advance
from kg.store.connection import Graph, Row
from kg.store.statements import run

_BATCH = 2048
_PARTS_DISSOLVED = 256
# A report is late if more linked reports than this follow it, and more than there are waiting.
_LEAST_REDONE = 256
_QUIET_MS, _LONGEST_WAIT_MS = 3_000, 60_000


def _run(transaction: ManagedTransaction, name: str, /, **parameters: Any) -> list[Row]:
    return run(transaction, f"linking/{name}", **parameters)


def _blocks(rules: Rules) -> dict[str, Rules]:
    """The rules of each block, by its id."""
    return {
        digest([(name, rules[name].digest) for name in family])[:12]: {name: rules[name] for name in family}
        for family in families(rules)
    }


def _dissolve_some(block: str, transaction: ManagedTransaction) -> bool:
    """Dissolve a part of a block whose rules are out of date. Returns whether more is left."""
    [locked] = _run(transaction, "lock", block=block)
    if locked["status"] != "dissolving" and block in _blocks(rules_in_force(transaction)):
        return False  # another linker has seen newer rules than this one had
    [row] = _run(transaction, "dissolve", block=block, limit=_PARTS_DISSOLVED)
    _run(transaction, "write_status", block=block, status="dissolving" if row["groups"] else "dissolved")
    return bool(row["groups"])


def _first_to_link(transaction: ManagedTransaction, block: str, types: list[str], waiting: int) -> str:
    """The order from which waiting reports are taken. Late ones gather while more of them keep coming."""
    rows = _run(transaction, "late", block=block, types=types, redone=max(_LEAST_REDONE, waiting))
    gathering = (row for row in rows if row["quiet_ms"] < _QUIET_MS and row["waited_ms"] < _LONGEST_WAIT_MS)
    return next((str(row["boundary"]) for row in gathering), "")


def _news_apart(taken: list[StoredReport]) -> Iterator[list[StoredReport]]:
    """The other changes, and then the news. Only what the news itself changes may raise an alert."""
    sources = {stored.report.source for stored in taken if stored.brings_news}
    for is_news in False, True:
        if some := [stored for stored in taken if (stored.report.source in sources) == is_news]:
            yield some


def _link_some(block: str, limit: int, waiting: int | None, transaction: ManagedTransaction) -> int:
    [locked] = _run(transaction, "lock", block=block)
    rules = _blocks(rules_in_force(transaction)).get(block)
    if rules is None or locked["status"] == "dissolving":
        return 0
    since = "" if waiting is None else _first_to_link(transaction, block, list(rules), waiting)
    taken = [
        StoredReport(**row)
        for row in _run(transaction, "waiting", types=list(rules), since=since, limit=limit)
    ]
    if not taken:
        return 0
    if locked["status"] != "linked":
        _run(transaction, "write_status", block=block, status="linked")
    for some in _news_apart(taken):
        arrived = [stored for stored in some if not stored.is_withdrawn]
        withdrawn = [stored for stored in some if stored.is_withdrawn]
        changes = Regrouping(partial(_run, transaction), block, rules, arrived, withdrawn)
        apply_changes(changes, locked["sequence"])
    return len(taken)


def link(
    graph: Graph, *, patient: bool = False, batch: int = _BATCH, progress: Advance = lambda _: None
) -> int:
    """Link the reports that wait, connect their events, and return how many reports these were.

    A report that comes late makes the linker redo those after it. So a `patient` call, which will be followed
    by others, lets late reports gather: a backfill then redoes each report a few times, not once a batch.
    """
    blocks, [work] = graph.snapshot(
        lambda transaction: (_blocks(rules_in_force(transaction)), _run(transaction, "work"))
    )
    if outdated := [
        block for block, status in work["blocks"] if block not in blocks or status == "dissolving"
    ]:
        for block in outdated:
            while graph.transact(partial(_dissolve_some, block)):
                pass
        return link(graph, patient=patient, batch=batch, progress=progress)
    total = 0
    for block, rules in blocks.items():
        # Not until there are none, which may be never while workers write.
        waiting = sum(count for name, count in work["waiting"] if name in rules)
        while waiting > 0 and (
            count := graph.transact(partial(_link_some, block, batch, waiting if patient else None))
        ):
            waiting, total = waiting - count, total + count
            progress(count)
    connect_events(graph, patient=patient)
    return total


def waiting_reports(graph: Graph) -> int:
    """How many reports the linker has yet to take."""
    return sum(count for _, count in graph.read(query("linking/work"))[0]["waiting"])
