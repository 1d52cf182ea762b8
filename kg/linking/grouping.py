"""The definition of events: which reports belong together, whatever the order in which they arrived."""

from collections import defaultdict
from collections.abc import Iterable

from kg.linking.past import identity_of_event, identity_of_report, link_past
from kg.linking.recent import OpenEvents, is_recent
from kg.linking.state import Candidate
from kg.reports.report import Report
from kg.reports.rules import Rules, families


def _group_block(reports: list[Report], rules: Rules) -> dict[str, str]:
    """The group of each report, by its order."""
    events, groups, states, identities = OpenEvents(rules), {}, {}, {}
    for report in reports:
        rule = rules[report.type]
        if is_recent(report, rule):
            state = events.add(Candidate.of(report, rule))
            groups[report.order], states[state.group] = state.group, state
        else:
            identities[report.order] = identity_of_report(report, rule)
    found = link_past(identities.values(), map(identity_of_event, states.values()), rules)
    return groups | {order: found[identity.id] for order, identity in identities.items()}


def group_reports(reports: Iterable[Report], rules: Rules) -> dict[str, list[Report]]:
    """The reports of each event, in their order. The linker keeps the graph equal to this."""
    ordered = sorted(reports, key=lambda report: report.order)
    members: dict[str, list[Report]] = defaultdict(list)
    for family in families(rules):
        block = [report for report in ordered if report.type in family]
        groups = _group_block(block, {name: rules[name] for name in family})
        for report in block:
            members[groups[report.order]].append(report)
    return dict(members)
