import csv
import json
import math
from collections import Counter, defaultdict
from itertools import pairwise, product

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kg.network import build_network
from kg.network.paths import Mention, connections, similar_mentions
from tests.network.corpora import TRADE, WAR, document

# Both layers have a type "A" and a text "x", and a text may have several types.
entities = st.lists(st.tuples(st.sampled_from("AB"), st.sampled_from("xyz")), min_size=1, max_size=3)
triggers = st.lists(st.tuples(st.sampled_from("AT"), st.sampled_from("xuv")), min_size=1, max_size=2)


class Reference:
    """Lists every path. A node is (layer, type, text)."""

    def __init__(self, sentences):
        self.weights = defaultdict(Counter)
        for layers in sentences:
            for entity, trigger in product(*({(side, *m) for m in layers[side]} for side in (0, 1))):
                self.weights[entity][trigger] += 1
                self.weights[trigger][entity] += 1

    def weight(self, path, damping):
        steps = [step for u, v in pairwise(path) for step in ((u, v), (v, u))]
        return math.prod(sum(n[1] == v[1] for n in self.weights[u]) ** -damping for u, v in steps)

    def meta_paths(self, source, target, length):
        found, paths = defaultdict(list), [[node] for node in self.weights if node[2] == source]
        for _ in range(length):
            paths = [[*path, n] for path in paths for n in self.weights[path[-1]] if n not in path]
            for path in (path for path in paths if path[-1][2] == target):
                found[path[0][0], tuple(node[1] for node in path)].append(path)
        return found

    def peers(self, text, via):
        def both(a, b):
            return sum(w * self.weights[b][u] for u, w in self.weights[a].items() if via in (None, u[1]))

        return [
            (b[1], b[2], 2 * both(a, b) / (both(a, a) + both(b, b)))
            for a, b in product(self.weights, repeat=2)
            if a[2] == text and a != b and a[:2] == b[:2] and both(a, b)
        ]


@settings(max_examples=10, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(entities, triggers), min_size=4, max_size=10), st.sampled_from([0.4, 1, 0]))
def test_cypher_agrees_with_listing_every_path(graph, sentences, damping):
    sentences = [*sentences, ([("A", "x"), ("A", "y")], [("A", "x"), ("T", "u")])]
    build_network(graph, "n", [document(*sentences)])
    reference = Reference(sentences)
    for source, target, length in ("x", "y", 4), ("y", "u", 4), ("x", "x", 4), ("u", "x", 2):
        expected = reference.meta_paths(source, target, length)
        found = connections(graph, "n", Mention(source), Mention(target), length=length, damping=damping)
        sums, heaviest = [], set()
        for (_, types), paths in expected.items():
            weights = [round(reference.weight(path, damping), 12) for path in paths]
            sums.append((types, len(paths), round(sum(weights), 8)))
            best = (path for path, weight in zip(paths, weights, strict=True) if weight == max(weights))
            heaviest |= {(types, tuple(pairwise(node[2] for node in path))) for path in best}
        assert sorted((one.types, one.count, round(one.dwpc, 8)) for one in found) == sorted(sums)
        assert [one.dwpc for one in found] == sorted((one.dwpc for one in found), reverse=True)
        assert {(one.types, tuple((s.source, s.target) for s in one.steps)) for one in found} <= heaviest
        assert all({s.source, s.target} <= set(s.sentence.split()) for one in found for s in one.steps)
    for text, via in ("x", None), ("y", "T"), ("u", "A"):
        peers = similar_mentions(graph, "n", Mention(text), via=via)
        assert sorted((p.type, p.text, p.pathsim) for p in peers) == sorted(reference.peers(text, via))


@pytest.fixture
def paths(graph, kg):
    build_network(graph, "war", [WAR, TRADE])

    def run(*options):
        result = kg("paths", *options, "--format", "jsonl")
        return [json.loads(line) for line in result.stdout.splitlines()] or result.stderr

    return run


def test_a_connection_comes_with_its_sentences(paths, kg):
    sentence = {"sentence": "troops Iraq go .", "document": "war"}
    assert paths("--from", " TROOPS", "--to", "Iraq") == [
        {
            "pattern": "PER → Movement → GPE",
            "types": ["PER", "Movement", "GPE"],
            "length": 2,
            "count": 1,
            "dwpc": 1,
            "example": "troops → go → iraq",
            "steps": [
                {"source": "troops", "target": "go"} | sentence,
                {"source": "go", "target": "iraq"} | sentence,
            ],
        }
    ]
    [far] = csv.DictReader(
        kg("paths", "--from", "troops", "--to", "gun", "--format", "csv").stdout.splitlines(True)
    )
    assert (far["length"], far["sentences"]) == ("4", "[war] troops Iraq go .\n[war] Iraq gun attack .")
    assert "No path has 3" in paths("--from", "troops", "--to", "gun", "--length", 3)
    assert "No path has 4" in paths("--from", "troops", "--to", "acme")


def test_hubs_win_by_count_and_lose_by_weight_and_types_narrow_a_mention(graph, kg):
    pair, crowd = [("ORG", "Acme"), ("ORG", "Zéta")], [("ORG", f"n{n}") for n in range(20)]
    typo = [("PER", "Acme")], [("Sale", "bought")]
    news = document((pair + crowd, [("Talk", "said"), ("Talk", "told")]), (pair, [("Sale", "bought")]), typo)
    build_network(graph, "n", [news])

    def first(column, *options):
        result = kg(
            "paths", "--from", "acme", "--from-type", "ORG", *options, "--top", 1, "--format", "jsonl"
        )
        return json.loads(result.stdout)[column]

    assert first("pattern", "--to", "Ze\u0301ta") == "ORG → Sale → ORG"
    assert first("pattern", "--to", "zéta", "--sort", "count") == "ORG → Talk → ORG"
    assert (first("text"), first("pathsim"), first("example")) == ("zéta", 1, "acme → bought → zéta")
    assert "top 10" in kg("paths", "--from", "acme").stderr


def test_mistakes_name_the_remedy(paths):
    assert "no mention 'trops'. Try 'troops'." in paths("--from", "trops")
    assert "Its types are 'PER'" in paths("--from", "troops", "--from-type", "ORG")
    assert "Choose from 'Conflict', 'Movement', 'Sale'" in paths("--from", "troops", "--via", "GPE")
    assert "Both ends" in paths("--from", "gun", "--to", "Gun")
    assert "from 1 to 4 edges" in paths("--from", "gun", "--to", "go", "--length", 5)
    assert "from 0 to 1" in paths("--from", "gun", "--to", "go", "--damping", "nan")
    assert "--sort needs --to" in paths("--from", "gun", "--sort", "count")


def test_nodes_and_edges_export_as_text_and_overwrite_nothing_unasked(graph, kg, tmp_path):
    build_network(graph, "n", [document(([("=A1", "=1+1")], [("Sale", 'sold, "again"')]), id="@d")])
    folder = tmp_path / "new" / "out"
    assert kg("export-network", "-o", folder).exit_code == 0
    assert {file.name: file.read_text() for file in folder.iterdir()} == {
        "nodes.csv": "id,label,kind,type,mentions,degree\n"
        "e0,'=1+1,entity,'=A1,1,1\n"
        't0,"sold, ""again""",trigger,Sale,1,1\n',
        "edges.csv": "source,target,weight,entity,entity_type,trigger,trigger_type,sentence,document\n"
        'e0,t0,1,\'=1+1,\'=A1,"sold, ""again""",Sale,"\'=1+1 sold, ""again"" .",\'@d\n',
    }
    assert "--yes" in kg("export-network", "-o", folder).stderr
    assert kg("export-network", "-o", folder, "--yes").exit_code == 0
