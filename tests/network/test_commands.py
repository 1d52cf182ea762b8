import csv
import json

import pytest

from tests.network.corpora import TRADE, WAR, document, write_corpus


@pytest.fixture
def war(graph, kg, tmp_path):
    return kg("build-hin", write_corpus(tmp_path / "war.jsonl", WAR))


def test_a_network_is_named_after_its_corpus(war, kg, tmp_path):
    assert war.stderr == "Built network 'war'. Documents: 1, entities: 3, triggers: 2, edges: 4.\n"
    kg("export-matrix", "--name", "war", "--kind", "direct", "-o", tmp_path / "m.csv")
    assert (tmp_path / "m.csv").read_text() == "entity_type,Conflict,Movement\nGPE,1,1\nPER,0,2\nWEA,1,0\n"


def test_meta_paths_print_as_data(war, kg):
    likeliest = kg("metapaths", "--sort", "probability", "--top", 1, "--format", "jsonl")
    assert json.loads(likeliest.stdout) == {
        "pattern": "PER → Movement → PER → Movement",
        "length": 3,
        "count": 1,
        "probability": pytest.approx(2 / 3),
        "types": ["PER", "Movement", "PER", "Movement"],
    }


def test_only_a_table_is_cut_short_and_it_says_so(war, kg):
    table, data = kg("metapaths", "--length", 5), kg("metapaths", "--length", 5, "--format", "csv")
    assert sum("→" in line for line in table.stdout.splitlines()) == 20
    assert "top 20" in table.stderr
    rows = list(csv.DictReader(data.stdout.splitlines()))
    assert sum(float(row["probability"]) for row in rows) == pytest.approx(3)
    assert data.stderr == ""


def test_split_and_domain_narrow_and_coarsen_the_network(graph, kg, tmp_path):
    parts = WAR.model_copy(update={"split": "train"}), TRADE.model_copy(update={"split": "test"})
    corpus = write_corpus(tmp_path / "all.jsonl", *parts)
    domain = tmp_path / "domain.toml"
    domain.write_text('[coarse]\nConflict = "Act"\nMovement = "Act"\n')
    assert kg("build-hin", corpus, "--split", "train", "--domain", domain, "--name", "n").exit_code == 0
    assert kg("export-matrix", "--kind", "direct").stdout == "entity_type,Act\nGPE,2\nPER,2\nWEA,1\n"


def test_type_names_stay_text_in_a_spreadsheet(graph, kg, tmp_path):
    odd = document(([("=1+1", "x")], [("entity_type", "y"), ('a,"b"', "z")]))
    kg("build-hin", write_corpus(tmp_path / "odd.jsonl", odd))
    assert list(csv.reader(kg("export-matrix", "--kind", "direct").stdout.splitlines())) == [
        ["entity_type_", 'a,"b"', "entity_type"],
        ["'=1+1", "1", "1"],
    ]


def test_mistakes_get_one_line_and_spoil_no_file(graph, kg, tmp_path):
    def error(*arguments):
        result = kg(*arguments)
        assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
        return result.stderr

    corpus = write_corpus(tmp_path / "war.jsonl", WAR)
    assert "Build one with `kg build-hin CORPUS`" in error("metapaths")
    assert "printable characters" in error("build-hin", corpus, "--name", " ")
    kg("build-hin", corpus)
    assert "must be odd" in error("export-matrix", "--length", 2)
    assert "1, 3 or 5, not 7" in error("export-matrix", "--length", 7)
    assert "1, 3 or 5, not 0" in error("metapaths", "--length", 0)
    assert "No such file or directory" in error("export-matrix", "-o", tmp_path / "absent" / "m.csv")
    kg("build-hin", corpus, "--name", "b")
    assert "several networks: 'b', 'war'" in error("metapaths")
    before = corpus.read_bytes()
    assert "'wra'. The networks are 'b', 'war'" in error("export-matrix", "--name", "wra", "-o", corpus)
    assert corpus.read_bytes() == before
