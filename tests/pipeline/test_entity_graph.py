import pytest

from extract.pipeline.filling.entity_graph import EntityGraph
from extract.pipeline.records.mentions import Mention

FIRST, STRONG, CENTRAL = (Mention("PLACE", False, at, at + 1) for at in range(3))


def graph(**weights):
    edges = {tuple(pair.split("_")): weight for pair, weight in weights.items()}
    nodes = {FIRST: "first", STRONG: "strong", CENTRAL: "central"}
    return EntityGraph(nodes, edges | {(b, a): weight for (a, b), weight in edges.items()})


@pytest.mark.parametrize(
    ("rule", "winner"), [("heuristic", FIRST), ("confidence", STRONG), ("pagerank", CENTRAL), ("vote", FIRST)]
)
def test_each_rule_picks_its_own_mention_and_a_tied_vote_takes_the_first(rule, winner):
    edges = graph(event_strong=0.9, event_central=0.6, central_date=0.6, central_time=0.6)
    assert edges.rank([FIRST, STRONG, CENTRAL], rule)[0] is winner


def test_two_votes_beat_the_first_mention():
    assert graph(event_central=0.9, central_date=0.6).rank([FIRST, STRONG, CENTRAL], "vote")[0] is CENTRAL


def test_only_weighted_pagerank_reads_the_weights():
    edges = graph(event_strong=0.5, event_central=1.0)
    assert edges.rank([STRONG, CENTRAL], "pagerank")[0] is STRONG
    assert edges.rank([STRONG, CENTRAL], "weighted-pagerank")[0] is CENTRAL


@pytest.mark.parametrize("rule", ["confidence", "pagerank", "weighted-pagerank", "vote"])
def test_without_edges_every_rule_takes_the_first_mention(rule):
    assert graph().rank([FIRST, STRONG], rule)[0] is FIRST
