import math
from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from extract.errors import KgError
from kg.network import build_network, meta_paths, type_matrix
from tests.network.corpora import WAR, document

# Both layers have a type "A" and a text "x", which must stay apart.
entities = st.lists(st.tuples(st.sampled_from(["A", "B", "C"]), st.sampled_from("xXyz")), max_size=4)
triggers = st.lists(st.tuples(st.sampled_from(["A", "T"]), st.sampled_from("xuv")), min_size=1, max_size=2)


def reference(sentences, length):
    """Per meta-path: walks, the paper's R and the flow, as exact products of dense step matrices."""
    held = [[{(type, text.lower()) for type, text in layer} for layer in sentence] for sentence in sentences]
    nodes = [sorted(set().union(*(sentence[side] for sentence in held))) for side in (0, 1)]
    types = [sorted({type for type, _ in layer}) for layer in nodes]
    forward = np.zeros((len(nodes[0]), len(nodes[1])), dtype=object)
    for (i, entity), (j, trigger) in product(*map(enumerate, nodes)):
        forward[i, j] = Fraction(sum(entity in s[0] and trigger in s[1] for s in held))

    def mask(side, wanted):
        return np.array([int(type == wanted) for type, _ in nodes[side]], dtype=object)

    def extend(path, count, reach, flow):
        if len(path) > length:
            yield path, (count.sum(), reach.sum(), flow.sum())
            return
        side = len(path) % 2
        weights = forward if side else forward.T
        degrees = np.maximum(weights.sum(axis=1), 1)
        for type in types[side]:
            typed = weights * mask(side, type)
            linked = (typed > 0).astype(int).astype(object)
            if (count @ linked).any():
                scored = (reach / np.maximum(linked.sum(axis=1), 1)) @ typed
                yield from extend((*path, type), count @ linked, scored, (flow / degrees) @ typed)

    starts = {type: mask(0, type) * Fraction(1) for type in types[0]}
    paths = {
        path: sums
        for type, ones in starts.items()
        for path, sums in extend((type,), ones, ones, ones * forward.sum(axis=1))
    }
    return types, paths


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(entities, triggers), min_size=2, max_size=10))
@example([([("A", "x")], []), ([], [("A", "x")]), ([("B", "x")], [("T", "u")])])
def test_cypher_agrees_with_exact_arithmetic(graph, sentences):
    build_network(graph, "n", [document(*sentences)])
    for length in (1, 3, 5):
        (rows, columns), paths = reference(sentences, length)
        paper, walk, started = Counter(), Counter(), Counter()
        for path, (_, reach, flow) in paths.items():
            paper[path[0], path[-1]] += math.log1p(reach)
            walk[path[0], path[-1]] += flow
            started[path[0]] += flow
        for kind, cells in {
            "paper": paper,
            "walk": walk,
            **({"direct": walk} if length == 1 else {}),
        }.items():
            matrix = type_matrix(graph, "n", kind, length)
            assert (list(matrix.entity_types), list(matrix.trigger_types)) == (rows, columns)
            expected = [float(cells[cell]) for cell in product(rows, columns)]
            assert list(matrix.values.flat) == pytest.approx(expected, rel=1e-11)
        found = meta_paths(graph, "n", length)
        assert [(p.types, p.count) for p in found] == sorted(
            ((path, count) for path, (count, _, _) in paths.items()), key=lambda pair: (-pair[1], pair[0])
        )
        chances = [float(paths[p.types][2] / started[p.types[0]]) for p in found]
        assert [p.probability for p in found] == pytest.approx(chances, rel=1e-11)


def test_meta_paths_reach_types_that_share_no_sentence(graph):
    build_network(graph, "war", [WAR])
    person_conflict = 1, 0
    assert type_matrix(graph, "war", "direct").values[person_conflict] == 0
    # troops-go-Iraq-attack: the paper's steps score 2, 1 and 1; a walk keeps 1/3, then 1/2, of its 2.
    assert type_matrix(graph, "war", "paper").values[person_conflict] == pytest.approx(math.log(1 + 2))
    assert type_matrix(graph, "war", "walk").values[person_conflict] == pytest.approx(1 / 3)


def test_a_long_walk_forgets_where_it_began(graph):
    build_network(graph, "war", [WAR])
    settled = np.outer([2, 2, 1], [2 / 5, 3 / 5])
    assert type_matrix(graph, "war", "walk", 99).values == pytest.approx(settled)


@pytest.mark.parametrize(
    ("sentences", "shape"),
    [([], (0, 0)), ([([("A", "x")], [])], (1, 0)), ([([], [("T", "x")])], (0, 1))],
)
def test_a_network_without_edges_has_empty_matrices(graph, sentences, shape):
    assert build_network(graph, "n", [document(*sentences)]).edges == 0
    for kind, length in product(("direct", "paper", "walk"), (1, 3, 5)):
        assert type_matrix(graph, "n", kind, length).values.shape == shape
        assert meta_paths(graph, "n", length) == []


def test_too_many_meta_paths_are_refused_but_the_walk_is_not(graph):
    crowd = [(f"Y{number}", "x") for number in range(48)]
    build_network(graph, "n", [document((crowd, crowd))])
    refusal = f"allow {48**4:,} meta-paths of length 3, and the limit is 5,000,000"
    with pytest.raises(KgError, match=refusal):
        type_matrix(graph, "n", "paper", 3)
    with pytest.raises(KgError, match=refusal):
        meta_paths(graph, "n", 3)
    assert type_matrix(graph, "n", "walk", 5).values == pytest.approx(np.ones((48, 48)))


def test_top_meta_paths_are_stored_once_with_their_steps(graph):
    crowd = [(f"Y{number}", "x") for number in range(4)]
    build_network(graph, "n", [document((crowd, crowd)), WAR])
    stored = """
        MATCH (m:MetaPath {network: 'n', length: $length})-[s:STEP]->(y:NodeType)
        WITH m, s, y ORDER BY s.position
        RETURN m.rank AS rank, m.pattern AS pattern, collect(y.name) AS names, collect(y.kind) AS kinds
        ORDER BY rank
    """
    assert len(graph.read(stored, length=3)) == 100
    assert graph.read(stored, length=5) == []
    everything = meta_paths(graph, "n", 5)
    assert meta_paths(graph, "n", 5, top=7) == everything[:7]
    assert meta_paths(graph, "n", 5, top=101) == everything[:101]
    likeliest = sorted(everything, key=lambda path: -path.probability)
    assert meta_paths(graph, "n", 5, top=3, order="probability") == likeliest[:3]
    assert graph.read(stored, length=5) == [
        {"rank": rank, "pattern": path.pattern, "names": list(path.types), "kinds": ["entity", "trigger"] * 3}
        for rank, path in enumerate(everything[:100], 1)
    ]
