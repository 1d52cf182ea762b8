"""Bringing the summaries of changed events up to date, without reading all their reports.

An event's last report keeps its summary, and so does every 32nd. A change resumes from the one before it.
"""

from collections.abc import Mapping

from kg.events.regrouping import Regrouping, report_from_json
from kg.fusion.summary import Summary
from kg.store.connection import Row

_KEEP_EVERY = 32


def _extend(changes: Regrouping, row: Row) -> tuple[Summary, list[Row]]:
    """A group's summary, and the changes to what its reports keep."""
    kept, members = row["kept"], row["reports"]
    summary = Summary.model_validate_json(kept["summary"]) if kept else Summary()
    updates = []
    if kept and members and summary.reports % _KEEP_EVERY:
        updates.append({"node": kept["node"], "properties": {"summary": None}})
    for member in members:
        report = report_from_json(member["record"])
        steps = summary.add(report, changes.rules[report.type]) or None
        keeps = member is members[-1] or summary.reports % _KEEP_EVERY == 0
        if keeps or member["has_summary"] or steps != member["steps"]:
            written = summary.model_dump_json(exclude_defaults=True) if keeps else None
            updates.append({"node": member["node"], "properties": {"summary": written, "steps": steps}})
    return summary, updates


def refresh_summaries(changes: Regrouping, since: Mapping[str, str]) -> dict[str, Summary]:
    """The summary of each of these groups, whose members are as they were before the given order."""
    summaries, updates = {}, []
    for row in changes.run(
        "members", rows=[{"group": group, "since": order} for group, order in since.items()]
    ):
        summaries[row["group"]], some = _extend(changes, row)
        updates += some
    changes.run("write_reports", rows=updates, withdrawn=[])
    return summaries
