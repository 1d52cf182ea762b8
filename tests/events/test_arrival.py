"""Events depend on the set of reports, and not on their order of arrival. No server is needed."""

import random
from collections import defaultdict

import pytest

from kg.events.storing import event_properties
from kg.fusion.fusing import summarise
from kg.linking.grouping import group_reports
from kg.reports.rules import DomainRules, rules_of
from tests.events.generated import SCORER, stream, with_statements
from tests.events.memory import MemoryBlock
from tests.events.reports import DISASTERS, article, as_reports, event

RULES = [rules_of([DomainRules.of(DISASTERS, learned)]) for learned in (None, SCORER)]


def case(seed, size=16):
    family = ("Storm", "Flood") if seed % 3 else ("Earthquake",)
    reports = [
        report
        for report in with_statements(seed, as_reports(stream(seed, size), DISASTERS))
        if report.type in family
    ]
    return sorted(reports, key=lambda r: r.order), {name: RULES[seed % 2][name] for name in family}


def members(block):
    found = defaultdict(list)
    for stored in sorted(block.reports.values(), key=lambda r: r["order"]):
        found[stored["group"]].append(stored)
    events = (some for some in found.values() if not all(stored["report"].correction for stored in some))
    described = {tuple({s["describes"] for s in some if not s["report"].correction}): some for some in events}
    return {id: [stored["report"] for stored in some] for (id,), some in described.items()}


def check(block, reports, rules):
    """The block must hold the groups of the definition, each fused as if from scratch."""
    found, defined = members(block), group_reports(reports, rules)
    assert found.keys() == block.stored_events.keys()
    assert {block.stored_events[id]["group"]: some for id, some in found.items()} == defined
    for id, some in found.items():
        stored = block.stored_events[id]
        fresh = event_properties(id, summarise(some, rules), rules, ambiguous=stored["ambiguous"])
        assert stored["record"] == fresh["record"]


def concurrently(reports, draw):
    """Batches as three writers might hand them over, in any order."""
    shuffled = draw.sample(reports, len(reports))
    return [shuffled[start::3] for start in range(3)]


def test_serial_reversed_and_concurrent_arrival_give_the_same_events():
    joined = 0
    for seed in range(240):
        reports, rules = case(seed)
        serial = [[report] for report in reports]
        for batches in (serial, serial[::-1], concurrently(reports, random.Random(seed))):
            block, minted = MemoryBlock(rules), set()
            for batch in batches:
                block.link(batch)
                minted |= block.stored_events.keys()
            check(block, reports, rules)
            assert {block.redirects.get(id, id) for id in minted} == block.stored_events.keys()
        joined += len(reports) - len(block.stored_events)
    assert joined > 500, "Too few reports share an event for this to show anything."


def test_withdrawing_reports_leaves_the_events_of_those_that_remain():
    for seed in range(100):
        reports, rules = case(seed, 20)
        block, draw = MemoryBlock(rules), random.Random(seed)
        first, second, late = concurrently(reports, draw)
        block.link(first + second)
        block.link(late, withdrawn=first)
        check(block, second + late, rules)
        block.link(withdrawn=second + late)
        assert (block.stored_events, block.redirects, block.stored_parts, block.entries) == ({}, {}, {}, [])


@pytest.mark.parametrize("seed", [1, 3])
def test_large_events_resume_from_their_kept_summaries(seed):
    reports, rules = case(seed, 400)
    block = MemoryBlock(rules)
    for batch in (reports[:-20:2], reports[1:-20:2], reports[-10:], reports[-20:-10]):
        block.link(batch)
    check(block, reports, rules)
    assert max(map(len, members(block).values())) > 32


def floods(**days):
    """One report for each keyword, such as `a=(3, "Lorca")` for the third of March."""
    news = [
        (article(id, f"2031-03-{day:02}"), event("Flood", None, where)) for id, (day, where) in days.items()
    ]
    return as_reports(news, DISASTERS)


def test_a_merge_keeps_the_older_id_and_a_split_leaves_it_with_the_larger_part():
    block = MemoryBlock(RULES[0])
    block.link(floods(a=(19, "Lorca")))
    [older] = block.stored_events
    block.link(floods(b=(1, "Lorca"), c=(2, "Lorca")))
    [newer] = block.stored_events.keys() - {older}
    bridge = floods(d=(10, "Lorca"))
    block.link(bridge)
    assert (list(block.stored_events), block.redirects) == ([older], {newer: older})
    block.link(withdrawn=bridge)
    assert {id == older: len(reports) for id, reports in members(block).items()} == {True: 2, False: 1}


def test_a_late_report_is_followed_only_while_its_events_are_open():
    block, read = MemoryBlock(RULES[0]), []
    years = [(article(year, f"{year}-03-02"), event("Flood", None, "Lorca")) for year in range(2031, 2060)]
    block.link(as_reports(years, DISASTERS))
    write = block.write_reports
    block.write_reports = lambda rows, withdrawn: (
        read.extend(row["node"] for row in rows),
        write(rows, withdrawn),
    )
    block.link(floods(late=(1, "Lorca")))
    assert len(set(read)) == 2
