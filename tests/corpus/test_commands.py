import functools
import hashlib
import json
import threading
import zipfile
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from extract.readers.corpora import fetch, read_corpus
from extract.readers.corpora.sample import sample_corpus, sample_news

DOCUMENT = '{"id": "a", "text": "Calm.", "entities": []}\n'


def rows(result):
    return {(row["kind"], row["name"]): row for row in map(json.loads, result.stdout.splitlines())}


def test_the_sample_has_what_the_pipeline_must_learn_and_none_of_its_news(kg, tmp_path):
    assert "model-written" in kg("corpus", "get", "sample", tmp_path).stderr
    documents = read_corpus(tmp_path / "corpus").documents
    assert sorted(documents, key=lambda one: one.id) == sample_corpus()
    assert {len(one.events) for one in documents} == {0, 1, 2}
    assert len({event.type for one in documents for event in one.events}) == 4
    news = [json.loads(line) for line in (tmp_path / "news.jsonl").read_bytes().splitlines()]
    assert [one["text"] for one in news] == [one.text for one in sample_news()]
    assert not any("events" in one for one in news)
    assert not {one["text"] for one in news} & {one.text for one in documents}
    assert not [
        kind
        for kind, _ in rows(kg("corpus", "check", tmp_path / "corpus", "--format", "jsonl"))
        if kind == "reading"
    ]


def test_the_sample_never_replaces_a_users_file(kg, tmp_path):
    assert [kg("corpus", "get", "sample", tmp_path).exit_code for _ in range(2)] == [0, 0]
    (tmp_path / "news.jsonl").write_text("mine")
    assert kg("corpus", "get", "sample", tmp_path).exit_code == 1
    assert (tmp_path / "news.jsonl").read_text() == "mine"


def test_check_reports_counts_every_bad_line_rare_labels_and_overlap(kg, write):
    story = " ".join(f"The river rose again in district {n} of the old town today." for n in range(3))

    def document(id, text=story, type="PLACE", end=9, cluster=None):
        entities = [{"id": "e", "type": type, "start": 4, "end": end}]
        return {
            "id": id,
            "text": text,
            "entities": entities,
            "events": [{"type": "Flood", "cluster": cluster}],
        }

    train = [
        *(document(f"a{n}", cluster="k") for n in range(5)),
        document("b", end=999),
        document("c", end=0),
    ]
    test = [document("copy", story.upper()), document("near", story + " More.", "place", 7, "k")]
    result = kg("corpus", "check", write({"train.jsonl": train, "test.jsonl": test}), "--format", "jsonl")
    found = rows(result)
    assert [found["total", "documents"][column] for column in ("count", "train", "test")] == [7, 5, 2]
    assert {name for kind, name in found if kind == "warning"} == {
        "Documents whose text is also in another split",
        "Documents that share half their sentences with another split",
        "Events whose cluster is also in another split",
        "Labels that start or end inside a word",
        "Names that differ only in case or spaces",
        "Rare entity type place",
    }
    assert result.exit_code == 1
    assert "line 6: entity e ends at 999" in result.stderr
    assert "line 7: entity e runs from 4 to 0" in result.stderr


def test_convert_prints_its_repairs_and_spares_its_input(kg, write, tmp_path, spans):
    source = write({"a.jsonl": [{"text": "Floods hit Cork.", "label": [[0, 7, "Flood"], [11, 15, "LOC"]]}]})
    result = kg("corpus", "convert", source, "--trigger-types", "Flood,Fire", "-o", tmp_path / "out.jsonl")
    assert "trimmed of white space: 1" in result.stderr
    assert "no trigger has: 1 (Fire)" in result.stderr
    assert spans(read_corpus(tmp_path / "out.jsonl").documents[0], "triggers") == [("Flood", "Floods")]
    assert "part of the input" in kg("corpus", "convert", source, "-o", source / "a.jsonl").stderr


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Serve a repository's archive on a local port, and list it as the corpus `calm`."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    def put(content, name="calm.zip"):
        with zipfile.ZipFile(tmp_path / "calm.zip", "w") as archive:
            archive.writestr("calm-1a2b/data/train.jsonl", content)
            archive.writestr("calm-1a2b/code/run.py", "")
        url = f"http://127.0.0.1:{server.server_port}/{name}"
        listing = f"{hashlib.sha256(DOCUMENT.encode()).hexdigest()}  train.jsonl\n"
        corpus = fetch.PublicCorpus(
            about="Calm",
            credit="Its makers",
            terms="Research only",
            sha256=hashlib.sha256(listing.encode()).hexdigest(),
            downloads=[fetch.Download(url=url, root="data", members=["*.jsonl"], to=".")],
        )
        monkeypatch.setattr(fetch, "catalogue", lambda: {"calm": corpus})

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield put
        server.shutdown()


def test_get_shows_the_terms_and_keeps_only_the_corpus(kg, publish, tmp_path):
    publish(DOCUMENT)
    assert "Terms: Research only" in kg("corpus", "get", "calm", tmp_path / "got").stderr
    assert sorted(path.name for path in (tmp_path / "got").iterdir()) == ["TERMS.md", "train.jsonl"]
    assert read_corpus(tmp_path / "got").part("train")[0].text == "Calm."
    assert "not empty" in kg("corpus", "get", "calm", tmp_path / "got").stderr


@pytest.mark.parametrize(("name", "message"), [("calm.zip", "checksum"), ("moved.zip", "answered 404")])
def test_a_changed_or_missing_download_leaves_nothing(kg, publish, tmp_path, name, message):
    publish(DOCUMENT + " ", name)
    result = kg("corpus", "get", "calm", tmp_path / "got")
    assert (result.exit_code, message in result.stderr) == (1, True)
    assert not list((tmp_path / "got").iterdir())


def test_get_lists_the_corpora_and_names_them_after_a_mistake(kg):
    assert "academic research" in kg("corpus", "get").stdout
    assert "sample, casie, muc4" in kg("corpus", "get", "casy").stderr
