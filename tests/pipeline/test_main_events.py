"""What training learns of an article as a whole, and from labels that cover only some types."""

import json
from types import SimpleNamespace

import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers

from extract.pipeline.keywords import Keywords
from extract.pipeline.model import Model
from extract.pipeline.run import extract
from extract.pipeline.tagging.inputs import Windower
from extract.readers.corpora.sample import sample_corpus, sample_news
from extract.text.tokens import tokenise
from extract.training import encoders
from extract.training.devices import CPU
from extract.training.examples import collate, examples_of
from extract.training.folds import plan_folds
from extract.training.keywords import fit_keywords
from extract.training.material import prepare
from extract.training.recipe import TaggerRecipe
from extract.training.tagger import configure, tagging_loss

DOCUMENTS = sample_corpus()


def with_recency(document, recency):
    events = [e.model_copy(update={"attributes": {"recency": recency}}) for e in document.events]
    return document.model_copy(update={"events": tuple(events)})


def test_a_lead_encoder_is_trained_stored_and_read_beside_the_tagger(kg, tmp_path, encoder):
    def recency(document):
        return "past" if document.events and document.events[0].type == "Strike" else "now"

    corpus = tmp_path / "corpus.jsonl"
    documents = [with_recency(document, recency(document)) for document in DOCUMENTS[:70]]
    corpus.write_text("".join(d.model_dump_json(exclude_none=True) + "\n" for d in documents))
    options = "--tagger", "bilstm", "--lead", encoder, "--epochs", 3, "--folds", 0, "--matrix", "none"
    result = kg("train", corpus, "-o", tmp_path / "model", *options, "--threads", 1)
    assert result.exit_code == 0, result.stderr

    model = Model.load(tmp_path / "model")
    assert {"lead/tagger.onnx", "lead/tokenizer.json"} < set(model.manifest.files)
    assert "believed_by_lead" in model.proposer.event_types.trees.names
    found = {e.type: e.attributes for news in sample_news() for e in extract(model, news).events if e.main}
    assert (found["Flood"], found["Strike"]) == ({"recency": "now"}, {"recency": "past"})
    long_text = tokenise("Floods hit Lyon. " * 200, "en")
    assert 0 < model.tagger.tag(long_text, ()).lead < 64


def test_a_lead_encoder_keeps_only_the_pieces_of_the_corpus_alphabet(monkeypatch):
    pieces = ["<s>", "</s>", "<unk>", "▁наводнение", "▁flood", "▁fold", "▁old", "▁", *"flod"]
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0 - at) for at, piece in enumerate(pieces)], 2, False))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tables = [torch.nn.Embedding(len(pieces), 2)]
    model = SimpleNamespace(get_input_embeddings=lambda: tables[-1], set_input_embeddings=tables.append)
    monkeypatch.setattr(encoders, "_LEAD_PIECES", 10)
    smaller = encoders._with_fewer_pieces(
        encoders.Encoder(model, tokenizer.to_str(), ([0], [1]), 9), ["flood"]
    )

    kept = [piece for piece, _ in json.loads(smaller.tokenizer)["model"]["vocab"]]
    assert kept == ["<s>", "</s>", "<unk>", "▁flood", "▁fold", "▁", *"flod"]
    [fold] = Tokenizer.from_str(smaller.tokenizer).encode("fold").ids
    assert tables[-1].weight[fold].equal(tables[0].weight[pieces.index("▁fold")])


@pytest.mark.parametrize(("unlabelled", "is_penalised"), [((), True), (("LOCATION",), False)])
def test_a_type_that_a_document_leaves_unlabelled_may_be_found_in_it(unlabelled, is_penalised):
    bare = {"id": "bare", "entities": (), "triggers": (), "events": (), "unlabelled": unlabelled}
    material = prepare("sample", DOCUMENTS[:30], [DOCUMENTS[0].model_copy(update=bare)], None, 0)
    recipe = TaggerRecipe(article_weight=0)
    config = configure(material.train, material.domain, recipe, None).model_copy(update={"beliefs": ()})
    examples = examples_of(material.extra[0], material.domain, Windower(config, material.domain))
    batch = collate(list(examples), CPU)
    logits = torch.zeros(len(batch.tags), 1 + 2 * len(config.types) + len(config.article_beliefs))
    logits[:, 1 + 2 * config.entity_types.index("LOCATION")] = 20
    assert (tagging_loss(logits, batch, None, recipe).item() > 1) == is_penalised


@pytest.mark.parametrize("folds", [0, 3])
def test_no_stage_learns_from_the_development_split(folds):
    material = prepare("sample", DOCUMENTS, [], None, 0)
    learn_from, usages = plan_folds(material, TaggerRecipe(folds=folds))
    assert {gold.document.split for golds in (usages, *learn_from.values()) for gold in golds} == {"train"}
    held_out = [gold for gold, usage in usages.items() if usage.is_scored]
    assert held_out
    assert folds or set(held_out).isdisjoint(learn_from["tagger"])


def test_keywords_come_from_the_triggers_of_a_large_corpus_only():
    def golds(copies):
        padding = "\n\n" + "Nothing else is known. " * 20
        documents = [
            d.model_copy(update={"id": f"{d.id}-{copy}", "text": f"{d.text}{padding}{copy}"})
            for d in DOCUMENTS
            for copy in range(copies)
        ]
        return prepare("sample", documents, [], None, 0).train

    assert fit_keywords(golds(1)) == Keywords()
    keywords = fit_keywords(golds(5))
    budget = "The committee turned to the budget for parks. " * 20
    assert not keywords.admit(tokenise(budget, "en"))
    assert keywords.admit(tokenise(budget + "Floods came.", "en"))
    assert keywords.admit(tokenise("A lahar buried the village.", "en"))
