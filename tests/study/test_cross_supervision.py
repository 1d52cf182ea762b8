from dataclasses import replace
from itertools import product

import numpy as np
import pytest
import torch
from click.testing import CliRunner

from benchmarks.cross_supervision import folds
from benchmarks.cross_supervision.__main__ import study
from benchmarks.cross_supervision.scores import gain, score
from benchmarks.cross_supervision.sentences import trigger_sentences
from benchmarks.cross_supervision.speed import UnrolledBiLstm
from benchmarks.cross_supervision.systems import SYSTEMS
from benchmarks.cross_supervision.systems.crf import Crf
from benchmarks.cross_supervision.systems.transitions import OUT, REDUCE, SHIFT, oracle
from benchmarks.cross_supervision.task import Prediction, Task
from extract.documents import Document, Label
from extract.domains.schema import Domain
from extract.readers.corpora.sample import sample_corpus
from extract.scoring.counts import Score
from extract.training import tagger
from extract.training.network import BiLstm, ByteDropout
from extract.training.recipe import tagger_recipe
from kg.network import list_networks

DOCUMENTS = sample_corpus()
(SENTENCE,) = trigger_sentences(
    [
        Document(
            id="a",
            lang="en",
            text="It was calm. Then New Ross flooded badly.",
            entities=(Label(id="e", type="GPE:Town", start=18, end=26),),
            triggers=(Label(id="t", type="Disaster:Flood", start=27, end=34),),
        )
    ]
)


@pytest.fixture
def run(tmp_path, graph, monkeypatch):
    """The study's command on the sample corpus, with a small network and few updates."""
    small = tagger_recipe("paper").model_copy(
        update={"embedding": 32, "hidden": 24, "layers": 1, "batch": 16}
    )
    monkeypatch.setattr(folds, "tagger_recipe", lambda _: small.model_copy(update={"dropout": 0.1}))
    monkeypatch.setattr(tagger, "_FEWEST_STEPS", 40)
    tested = [document.model_copy(update={"split": "test"}) for document in DOCUMENTS[70:80]]
    (tmp_path / "c.jsonl").write_text("\n".join(d.model_dump_json() for d in DOCUMENTS[:70] + tested))

    def invoke(command, *options):
        arguments = command, tmp_path / "c.jsonl", "--results", tmp_path / "runs", *options
        result = CliRunner().invoke(study, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return result

    return invoke


def column(table, name):
    header, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines())
    return {row[0]: row[header.index(name)] for row in rows}


def test_every_system_learns_the_sample_and_a_second_run_trains_nothing(run, graph, tmp_path):
    options = "--folds", 4, "--first", 1, "--epochs", 8
    first = run("tables", *options)
    for table in first.stdout.split("\n\n")[1:4]:
        f1 = column(table, "span F1")
        assert list(f1) == list(SYSTEMS)
        assert min(map(float, f1.values())) > 60, table
    again = run("tables", *options)
    assert (again.stdout, again.stderr) == (first.stdout, "")
    assert list_networks(graph) == []

    sweeps = "--at-length", 3, "--at-folds", 4, "--at-alpha", 0.1, "--at-alpha", 0.9
    swept = run("sensitivity", *options, *sweeps, "--plot", tmp_path / "plot.svg")
    assert swept.stderr.count("fold 1") == 1
    *_, mild, _, harsh, _ = swept.stdout.split("\n\n")
    assert float(column(harsh, "span F1")["CSM_HIN"]) < float(column(mild, "span F1")["CSM_HIN"])
    assert "meta-path length" in (tmp_path / "plot.svg").read_text()


def test_the_products_tagger_is_compared_with_and_without_the_matrix(run, monkeypatch):
    monkeypatch.setattr(tagger, "_FEWEST_STEPS", 120)
    _, test, _ = run("splits", "--seeds", 1, "--epochs", 5).stdout.split("\n\n")
    f1 = column(test, "span F1")
    assert list(f1) == ["none", "paper, α = 0.03"]
    assert min(map(float, f1.values())) > 60


def test_only_sentences_with_a_trigger_are_kept_and_their_types_are_coarse():
    assert SENTENCE.text.raw == "Then New Ross flooded badly."
    assert [mention.key for mention in SENTENCE.mentions] == [(1, 3, "GPE", False), (3, 4, "Disaster", True)]


def test_tokens_spans_and_the_lenient_reading_count_differently():
    town, flood = SENTENCE.mentions
    tags = [None, ("GPE", False, True), None, ("Life", True, True), ("GPE", False, True), None]
    scores = score([SENTENCE], [Prediction(tags, [replace(town, last=2), replace(flood, type="Life")])])
    assert scores["token", "all"] == Score(1, 3, 1, 3)
    assert scores["lenient", "all"] == Score(2, 3, 2, 3)
    assert scores["span", "all"] == Score(0, 2, 0, 2)
    assert scores["untyped", "all"] == Score(1, 2, 1, 2)


def test_an_interval_is_of_the_paired_differences():
    assert gain([11, 52, 93], [10, 50, 90]) == "+2.0 [−0.5, +4.5]"  # t(2) = 4.303, over the root of 3


def test_the_crf_agrees_with_listing_every_sequence():
    crf = Crf(Task([SENTENCE], [], Domain(name="d"), tagger_recipe("paper"), None)).requires_grad_(False)
    crf.learnt.normal_()
    emissions, real = torch.randn(2, 3, 5), torch.tensor([[True, True, True], [True, True, False]])
    total, best = 0, []
    for rows, length in zip(emissions, (3, 2), strict=True):
        paths = list(product(range(5), repeat=length))
        scores = torch.stack(
            [(rows[range(length), p] + crf.transitions[(0, *p[:-1]), p]).sum() for p in paths]
        )
        total, best = total + scores.logsumexp(0), best + list(paths[scores.argmax()])
    assert float(crf.log_partition(emissions, real)) == pytest.approx(float(total), abs=1e-4)
    assert crf.viterbi(emissions, real).tolist() == best


def test_the_oracle_closes_adjacent_spans_of_one_type():
    assert list(oracle([1, 2, 1, 0, 3])) == [SHIFT, SHIFT, REDUCE, SHIFT, REDUCE, OUT, SHIFT, REDUCE + 1]


def test_the_unrolled_layer_computes_what_the_products_does():
    torch.manual_seed(0)
    layer, rows, lengths = BiLstm(6, 4), torch.randn(3, 7, 6), torch.tensor([7, 2, 5])
    real = torch.arange(7) < lengths.unsqueeze(1)
    torch.testing.assert_close(UnrolledBiLstm(layer)(rows, lengths)[real], layer(rows, lengths)[real])


def test_byte_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = ByteDropout(0.3)(torch.ones(100_000)).numpy()
    assert (np.mean(dropped == 0), dropped.mean()) == pytest.approx((0.3, 1), abs=0.01)
