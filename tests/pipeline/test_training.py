import json

import pytest

from extract.documents import Article
from extract.domains.schema import Domain
from extract.pipeline.model import Model
from extract.pipeline.run import extract
from extract.readers.corpora.sample import sample_corpus, sample_news
from extract.training import tagger as tagger_training
from extract.training.material import assign_folds, prepare
from extract.training.run import default_strategy

QUICK = ("--tagger", "bilstm", "--epochs", 5, "--folds", 0, "--threads", 1)
DOCUMENTS = sample_corpus()


def write(path, documents):
    path.write_text("".join(d.model_dump_json(exclude_none=True) + "\n" for d in documents))
    return path


@pytest.fixture
def train(kg, tmp_path):
    def run(documents, *options, name="model"):
        result = kg(
            "train", write(tmp_path / "corpus.jsonl", documents), "-o", tmp_path / name, *QUICK, *options
        )
        assert result.exit_code == 0, result.stderr
        return Model.load(tmp_path / name)

    return run


def fillers(model, document):
    events = extract(model, document).events
    return {(e.type, slot, filler.text) for e in events for slot in e.slots for filler in e.slots[slot]}


def without(documents, **layers):
    return [document.model_copy(update=layers) for document in documents]


def test_a_model_trained_with_the_graph_fills_templates_of_unseen_news(train, graph, kg, tmp_path):
    poisoned = [d.model_copy(update={"id": f"t{d.id}", "split": "test"}) for d in sample_news()]
    model = train(DOCUMENTS + poisoned, "--folds", 2)
    assert graph.read("MATCH (n:KG:Network) RETURN n.name AS name, n.documents AS documents") == [
        {"name": "corpus.training", "documents": sum(d.split == "train" for d in DOCUMENTS)}
    ]
    assert {("Flood", "location", "Lyon"), ("Flood", "evacuated", "1,400")} <= fillers(
        model, sample_news()[0]
    )
    assert sorted(path.name for path in tmp_path.iterdir()) == ["corpus.jsonl", "model"]

    for strategy, least in ("ranker", 85), ("hybrid", 70):
        options = "--model", tmp_path / "model", "--strategy", strategy, "--format", "jsonl"
        result = kg("evaluate", tmp_path / "corpus.jsonl", *options)
        rows = {(row["stage"], row["measure"]): row for row in map(json.loads, result.stdout.splitlines())}
        assert rows["slots", "all"]["f1"] > least
        assert rows["segmenter", "main"]["f1"] > 80
        assert "12 documents (test)" in result.stderr


def test_an_interrupted_run_resumes_to_the_same_model(train, monkeypatch):
    few, options = DOCUMENTS[:21], ("--matrix", "none", "--epochs", 3)
    whole = train(few, *options, name="whole")
    epochs, score = [], tagger_training.span_f1

    def fail_in_the_second_epoch(*arguments):
        epochs.append(len(epochs))
        if len(epochs) == 2:
            raise RuntimeError("power cut")
        return score(*arguments)

    monkeypatch.setattr(tagger_training, "span_f1", fail_in_the_second_epoch)
    with pytest.raises(RuntimeError, match="power cut"):
        train(few, *options)
    assert train(few, *options).digest == whole.digest
    assert len(epochs) == 4


def test_a_corpus_of_entities_alone_gives_them_by_type(train, graph):
    model = train(without(DOCUMENTS[:70], triggers=None, events=None, split=None))
    assert ("Mentions", "location", "Lyon") in fillers(model, sample_news()[0])


def test_a_corpus_of_triggers_alone_gives_events_without_slots(train):
    model = train(without(DOCUMENTS[:70], entities=None, events=None, sentences=None), "--matrix", "none")
    assert {(event.type, len(event.slots)) for event in extract(model, sample_news()[0]).events} == {
        ("Flood", 0)
    }


def test_templates_without_triggers_are_found_in_the_whole_article(train):
    def plain(document):
        events = [e.model_copy(update={"triggers": (), "main": False}) for e in document.events if e.main]
        return document.model_copy(update={"triggers": None, "sentences": None, "events": tuple(events)})

    model = train(list(map(plain, DOCUMENTS)), "--matrix", "none")
    assert ("Flood", "location", "Lyon") in fillers(model, sample_news()[0])


def test_templates_carry_realis_where_the_corpus_marks_it(train):
    def marked(document):
        realis = {"Flood": "Actual", "Strike": "Generic"}
        events = [
            e.model_copy(update={"main": False, "attributes": {"realis": realis.get(e.type, "Other")}})
            for e in document.events
        ]
        return document.model_copy(update={"events": tuple(events)})

    model = train(list(map(marked, DOCUMENTS[:100])), "--matrix", "none")
    found = {(e.type, e.attributes["realis"]) for d in sample_news()[:5] for e in extract(model, d).events}
    assert {("Flood", "Actual"), ("Strike", "Generic"), ("Acquisition", "Other")} <= found


def test_an_encoder_is_trained_exported_and_windowed_over_long_sentences(train, graph, encoder):
    model = train(DOCUMENTS, "--tagger", encoder, "--epochs", 4)
    news = sample_news()[0]
    assert ("Flood", "location", "Lyon") in fillers(model, news)
    unspeakable = "qzx " * 150 + "\n\n" + "z" * 90 + "\n\n"
    assert extract(model, Article(lang="en", text=news.text + "\n\n" + unspeakable)).events[0].type == "Flood"


def test_reports_of_one_event_share_a_fold():
    def clustered(at, document):
        events = tuple(event.model_copy(update={"cluster": str(at % 9)}) for event in document.events)
        return document.model_copy(update={"events": events})

    golds = prepare(
        "c", [clustered(*pair) for pair in enumerate(DOCUMENTS) if pair[1].events], [], None, 0
    ).train
    pairs = {
        (gold.document.events[0].cluster, fold)
        for gold, fold in zip(golds, assign_folds(golds, 3, 0), strict=True)
    }
    assert len(pairs) == 9
    assert {fold for _, fold in pairs} == {0, 1, 2}


def test_training_never_overwrites_a_folder_that_is_not_a_model(kg, tmp_path):
    result = kg("train", write(tmp_path / "corpus.jsonl", DOCUMENTS), "-o", tmp_path, *QUICK)
    assert result.exit_code == 1
    assert "exists and is not a model folder" in result.stderr


def test_a_corpus_without_labels_is_refused(kg, tmp_path):
    unlabelled = without(DOCUMENTS[:5], entities=None, triggers=None, events=None)
    result = kg("train", write(tmp_path / "corpus.jsonl", unlabelled), "-o", tmp_path / "model")
    assert result.exit_code == 1
    assert "no labelled entity or trigger" in result.stderr


def test_a_strategy_that_gives_one_value_is_never_the_default_for_slots_that_take_several():
    scores, domain = {"ranker": 53.6, "hybrid": 57.7}, Domain.read("muc4")
    single = {name: slot.model_copy(update={"several": False}) for name, slot in domain.slots.items()}
    assert default_strategy(scores, domain) == "ranker"
    assert default_strategy(scores, domain.model_copy(update={"slots": single})) == "hybrid"
