"""The definition of events: which reports belong together, whatever the order in which they arrived.

Reports first form parts: the news of one event, a catalogue's record, or a correction. A part of the news
takes the record that it is as its base, and records of several agencies share one. Corrections then join
bases into groups, and a group is an event.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from kg.linking.corrections import Corrections
from kg.linking.past import Identity, identity_of_event, identity_of_report, is_founder, link_past
from kg.linking.recent import OpenEvents, is_recent
from kg.linking.records import best_record, join_records
from kg.linking.state import Candidate
from kg.reports.report import Report
from kg.reports.rules import Rules, families


def _news_parts(
    news: Sequence[Report], rules: Rules, corrections: Corrections
) -> tuple[dict[str, str], dict[str, Identity]]:
    """The part of each report, by its order, and the identity of each part."""
    events, parts, states, identities = OpenEvents(rules), {}, {}, {}
    for report in news:
        rule, split = rules[report.type], corrections.split_of(report)
        if is_recent(report, rule):
            state = events.add(Candidate.of(report, rule, split))
            parts[report.order], states[state.part] = state.part, state
        else:
            identities[report.order] = identity_of_report(report, rule, split)
    outlines = {part: identity_of_event(state) for part, state in states.items()}
    found = link_past(identities.values(), outlines.values(), rules)
    outlines |= {found[one.id]: one for one in identities.values() if is_founder(one, found[one.id])}
    return parts | {order: found[identity.id] for order, identity in identities.items()}, outlines


def _group_block(reports: Sequence[Report], rules: Rules) -> Mapping[str, str]:
    """The group of each report, by its order."""
    corrections = Corrections(reports)
    parts, outlines = _news_parts([r for r in reports if r.authority == "news"], rules, corrections)
    records = {r.order: r.official for r in reports if r.official and not corrections.split_of(r)}
    bases = join_records(records)
    bases |= {
        part: bases[record] for part, news in outlines.items() if (record := best_record(news, records))
    }
    placed = [(r, bases.get(part := parts.get(r.order, r.order), part)) for r in reports]
    joined = corrections.joined(placed)
    return {report.order: joined.get(base, base) for report, base in placed}


def group_reports(reports: Iterable[Report], rules: Rules) -> dict[str, list[Report]]:
    """The reports of each event, in their order. The linker keeps the graph equal to this."""
    ordered = sorted(reports, key=lambda report: report.order)
    members: dict[str, list[Report]] = defaultdict(list)
    for family in families(rules):
        block = [report for report in ordered if report.type in family]
        groups = _group_block(block, {name: rules[name] for name in family})
        for report in block:
            members[groups[report.order]].append(report)
    # A correction whose articles have all gone is no event.
    return {group: some for group, some in members.items() if not all(report.correction for report in some)}
