"""A corpus in any language trains, and what cannot be trained is refused before the first epoch."""

import shutil
from dataclasses import replace
from itertools import product

import pytest
import torch

from extract.documents import Article, Document, Event, Label
from extract.domains.schema import Domain
from extract.errors import InputError
from extract.pipeline.features.article import ArticleFeatures
from extract.pipeline.model import Model
from extract.pipeline.records.tagged import TaggedArticle
from extract.pipeline.records.tags import Tags
from extract.pipeline.run import extract
from extract.pipeline.tagging.beliefs import BeliefReader
from extract.readers.corpora.sample import sample_corpus
from extract.training import run as training_run
from extract.training.languages import document_languages
from extract.training.material import prepare
from extract.training.stages import fit_stages
from extract.training.tagged import TaggedDocument, Usage

QUICK = ("--tagger", "bilstm", "--matrix", "none", "--epochs", 2, "--folds", 0, "--threads", 1)
SAMPLE = sample_corpus()[:21]
TOWNS = ["Passau", "Dresden", "Koblenz", "Bremen", "Ulm", "Trier", "Mainz"]
DAYS = ["Montag", "Dienstag", "Freitag", "Sonntag"]
GERMAN = "Am {day} hat ein Hochwasser die Stadt {town} getroffen, teilten die Behörden mit."


def labelled(number, form, trigger, town, day):
    text = form.format(town=town, day=day)

    def label(id, type, words):
        return Label(id=id, type=type, start=text.index(words), end=text.index(words) + len(words))

    return Document(
        id=str(number),
        text=text,
        published="2031-03-05",
        entities=(label("p", "LOCATION", town), label("d", "DATE", day)),
        triggers=(label("t", "Flood", trigger),),
        events=(Event(type="Flood", main=True, triggers=("t",), slots={"place": ("p",), "date": ("d",)}),),
    )


def corpus(form, trigger, towns=TOWNS, days=DAYS):
    return [labelled(n, form, trigger, *pair) for n, pair in enumerate(product(towns, days))]


def write(folder, documents):
    path = folder / "corpus.jsonl"
    path.write_text("".join(d.model_dump_json(exclude_none=True) + "\n" for d in documents), "utf-8")
    return path


def test_a_german_corpus_gives_a_model_that_reads_german_with_null_values(kg, tmp_path):
    result = kg("train", write(tmp_path, corpus(GERMAN, "Hochwasser")), "-o", tmp_path / "model", *QUICK)
    assert result.exit_code == 0, result.stderr
    assert "no word lists for de" in result.stderr
    model = Model.load(tmp_path / "model")
    [flood] = extract(
        model, Article(text=GERMAN.format(day="Montag", town="Ulm"), published="2031-03-05")
    ).events
    assert model.languages == ("de",)
    assert {slot: (f[0].text, f[0].value) for slot, f in flood.slots.items()} == {
        "place": ("Ulm", None),
        "date": ("Montag", None),
    }


def test_terse_sentences_that_look_foreign_take_the_language_of_their_corpus():
    terse = ["Situs inversus totalis.", "Status epilepticus.", "Pectus excavatum et genu valgum.", "42"]
    documents = SAMPLE * 4 + [Document(id=text, text=text) for text in terse]
    assert set(document_languages(documents)) == {"en"}


def test_a_corpus_keeps_each_common_language_and_each_named_one():
    named = Document(id="it", lang="it-IT", text="Alluvione a Parma.")
    documents = [*SAMPLE, *corpus(GERMAN, "Hochwasser")[:3], named]
    assert document_languages(documents) == ["en"] * len(SAMPLE) + ["de"] * 3 + ["it"]


def test_a_corpus_without_spaces_is_refused():
    documents = corpus(
        "据报道{day}一场洪水袭击了{town}的许多村庄。", "洪水", ["武汉", "长沙", "南昌"], ["周一", "周二"]
    )
    with pytest.raises(InputError, match="part words by spaces"):
        prepare("floods", documents, [], None, 0)


def without(documents, **layers):
    return [document.model_copy(update=layers) for document in documents]


WORDLESS = [
    Document(id=text, text=text, entities=(), triggers=(), events=()) for text in ("🌊", "\u200b", "")
]
ODD_CORPORA = {
    "wordless documents": (SAMPLE + WORDLESS, WORDLESS, None),
    "two documents": (without(SAMPLE[:2], split=None), [], None),
    "no label in dev": ([*SAMPLE[:6], Document(id="d", split="dev", text="Nothing.", events=())], [], None),
    "unlabelled extra": (SAMPLE, without(SAMPLE[:3], entities=None, triggers=None, events=None), None),
    "segments only in dev": ([*without(SAMPLE[:6], sentences=None), SAMPLE[6]], [], None),
    "unused domain": (SAMPLE, [], {"events": {"Flood": {"triggers": ["X"]}, "Fire": {}}}),
    "hindi": (
        corpus("{day} को {town} में बाढ़ आई।", "बाढ़", ["पटना", "दिल्ली", "सूरत"], ["सोमवार", "रविवार"]),
        [],
        None,
    ),
}


@pytest.mark.parametrize(("documents", "extra", "domain"), ODD_CORPORA.values(), ids=ODD_CORPORA)
@pytest.mark.parametrize("finds", ["nothing", "everything"])
def test_the_later_stages_train_on_any_corpus_that_is_accepted(documents, extra, domain, finds):
    material = prepare("odd", documents, extra, domain and Domain(name="odd", **domain), 0)
    beliefs = BeliefReader([], material.domain).read([])

    def tagged(gold, fold):
        mentions = [replace(m, predicted=beliefs) for m in gold.mentions if finds == "everything"]
        article = TaggedArticle(gold.document, material.domain, gold.text, Tags(mentions))
        return TaggedDocument(gold, ArticleFeatures(article), Usage(fold))

    taught = [tagged(gold, None) for gold in material.train + material.extra]
    fitted = fit_stages(taught + [tagged(gold, 0) for gold in material.dev], material.domain)
    assert set(fitted.stages.graph.rules) == set(material.domain.slots)


@pytest.fixture
def refusal(kg, tmp_path, monkeypatch):
    """The message of a `kg train` that must stop before it trains a tagger."""
    monkeypatch.setattr(training_run, "train_tagger", lambda *_: pytest.fail("training began"))

    def train(*options):
        result = kg("train", write(tmp_path, SAMPLE), "-o", tmp_path / "model", *QUICK, *options)
        assert result.exit_code != 0
        return result.stderr

    return train


@pytest.mark.parametrize("option", ["-o", "--checkpoints"])
def test_a_folder_that_cannot_be_made_is_refused_first(refusal, tmp_path, option):
    options = "--checkpoints", tmp_path / "kept", option, tmp_path / "corpus.jsonl" / "inside"
    assert "Cannot write in" in refusal(*options)


def test_a_disk_without_room_is_refused_first(refusal, monkeypatch, tmp_path):
    nearly_full = shutil.disk_usage(tmp_path)._replace(free=3_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    assert "and 3 MB are free" in refusal()


def test_an_encoder_that_cannot_be_exported_is_refused_first(refusal, monkeypatch, encoder):
    def unsupported(*_, **__):
        raise RuntimeError("Exporting the operator 'aten::fft' is not supported")

    monkeypatch.setattr(torch.onnx, "export", unsupported)
    assert "cannot be used as a tagger (Exporting the operator" in refusal("--tagger", encoder)


def test_an_encoder_without_a_tokenizer_is_refused_first(refusal, encoder):
    for path in encoder.glob("tokenizer*"):
        path.unlink()
    assert "tokenizer" in refusal("--tagger", encoder)


@pytest.mark.parametrize(
    ("device", "message"), [("gpu", "is not auto, cpu"), ("cuda:63", "Use --device cpu")]
)
def test_a_device_that_is_not_there_is_refused_first(refusal, device, message):
    assert message in refusal("--device", device)


def test_without_pytorch_training_says_so(refusal, monkeypatch):
    monkeypatch.setattr("kg.cli.train.find_spec", lambda _: None)
    assert "Training needs PyTorch" in refusal()
