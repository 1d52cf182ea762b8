import json
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from extract.documents import Article, Document, Event, Label, Relation
from extract.readers.corpora import read_corpus
from extract.readers.corpora.formats import label_studio
from extract.readers.corpora.formats.brat import writer as brat
from extract.readers.corpora.notices import Notices
from extract.readers.corpora.predictions import read_predictions
from extract.readers.corpora.sample import sample_news
from extract.templates import Extraction, Filler, Quote, Template

NAMES = st.sampled_from(["A", "Life:Die", "two words", "Arg2", "Lieu_é", "_x41_", "-", "arg", "a\tb", "12"])
OPTIONAL = st.none() | st.sampled_from(["c1", "c2", "x y"])


@st.composite
def documents(draw):
    text = "a" + draw(st.text("ab é😀\n\r\t\u2028\u00a0;\\n", max_size=30))
    solid = [at for at, char in enumerate(text) if not char.isspace()]

    def labels(prefix):
        edges = draw(st.lists(st.tuples(st.sampled_from(solid), st.sampled_from(solid)), max_size=4))
        values = st.none() | st.integers(0, 9) | st.just({"name": "Cork"})
        return tuple(
            Label(
                id=f"{prefix}{n}",
                type=draw(NAMES),
                start=min(pair),
                end=max(pair) + 1,
                value=draw(values),
                coref=draw(OPTIONAL),
            )
            for n, pair in enumerate(edges)
        )

    def some(chosen, least=0):
        ids = st.lists(st.sampled_from([one.id for one in chosen]), unique=True, min_size=least, max_size=3)
        return tuple(draw(ids)) if chosen else ()

    entities, triggers = labels("n"), labels("T")
    every = entities + triggers
    events = tuple(
        Event(
            type=draw(NAMES),
            main=draw(st.booleans()),
            triggers=some(triggers),
            slots={role: some(every, 1) for role in draw(st.lists(NAMES, max_size=2)) if every},
            attributes=draw(st.dictionaries(NAMES, NAMES, max_size=2)),
            cluster=draw(OPTIONAL),
            coref=draw(OPTIONAL),
        )
        for _ in range(draw(st.integers(0, 3)))
    )
    ends = [some(every, 1) for _ in range(draw(st.integers(0, 2))) if every]
    relations = tuple(Relation(type="is near", head=ids[0], tail=ids[-1]) for ids in ends)
    layers = {"entities": entities, "triggers": triggers, "events": events, "relations": relations}
    return Document(
        id=draw(st.sampled_from(["a", "../b", "test", ".", "x/y:z"])),
        text=text,
        split=draw(st.sampled_from([None, "train", "test"])),
        **{name: layer for name, layer in layers.items() if layer or draw(st.booleans())},
    )


@pytest.mark.parametrize(("write", "name"), [(brat.write, "brat"), (label_studio.write, "tasks.json")])
@settings(
    derandomize=True, max_examples=100, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
@given(document=documents())
def test_native_to_a_tool_and_back_changes_no_label(write, name, document):
    with TemporaryDirectory() as folder:
        write([document], Path(folder, name))
        assert read_corpus(Path(folder, name)).documents == [document]


def test_the_brat_files_alone_hold_the_events(tmp_path, events):
    brat.write(sample_news(), tmp_path)
    for path in tmp_path.glob("*.kg"):
        path.unlink()
    for original, back in zip(sample_news(), read_corpus(tmp_path).documents, strict=True):
        assert events(back) == events(original)
        assert [event.main for event in back.events] == [event.main for event in original.events]


def test_corrections_in_brat_win_and_a_moved_label_loses_its_value(tmp_path, events):
    entities = [Label(id=id, type="N", start=at, end=at + 1, value=at) for id, at in (("x", 0), ("y", 2))]
    event = Event(type="Hit", triggers=("t",), slots={"count": ("x", "y")}, cluster="storm")
    trigger = Label(id="t", type="Hit", start=6, end=9)
    brat.write(
        [Document(id="a", text="1 2 3 hit", entities=entities, triggers=[trigger], events=[event])], tmp_path
    )
    written = (tmp_path / "a.ann").read_text()
    (tmp_path / "a.ann").write_text(written.replace("N 2 3\t2", "N 4 5\t3").replace("count2:", "other:"))
    [document] = read_corpus(tmp_path).documents
    assert events(document) == [("Hit", ["hit"], {"count": ["1"], "other": ["3"]})]
    assert ([label.value for label in document.entities], document.events[0].cluster) == ([0, None], "storm")


def test_ids_that_share_a_file_name_stay_apart(tmp_path):
    documents = [Document(id=id, text=id, entities=()) for id in ("a/b", "a:b", "A_B")]
    brat.write(documents, tmp_path)
    assert {one.text for one in read_corpus(tmp_path).documents} == {"a/b", "a:b", "A_B"}


ARTICLE = Article(id="a", text="Floods hit Cork. Cork is wet.", published="2031-03-04")
PLACE = Filler(
    "Cork",
    11,
    15,
    0.9,
    mentions=(Quote("Cork", 17, 21, 0.8),),
    type="TOWN",
    alternatives=(Filler("wet", 25, 28, 0.1),),
)
EXTRACTION = Extraction(
    "a", "en", (Template("Flood", True, 0.9, (Quote("Floods", 0, 6, 1.0),), {"place": (PLACE,)}),)
)
FLOOD = [("Flood", ["Floods"], {"place": ["Cork", "Cork"]})]


@pytest.fixture
def export(kg, write, tmp_path):
    def run(to, article=ARTICLE):
        folder = write(
            {"news.jsonl": [article.model_dump(exclude_none=True)], "found.jsonl": [EXTRACTION.as_json()]}
        )
        output = tmp_path / ("brat" if to == "brat" else "tasks.json")
        given = folder / "news.jsonl", "--predictions", folder / "found.jsonl"
        return kg("corpus", "export", *given, "--to", to, "-o", output), output

    return run


def test_predictions_come_back_from_brat_as_a_corpus_and_are_never_overwritten(export, events, tmp_path):
    _, folder = export("brat")
    [document] = read_corpus(folder).documents
    assert (events(document), document.published, document.events[0].main) == (FLOOD, "2031-03-04", True)
    assert [document] == read_predictions([ARTICLE], next(tmp_path.rglob("found.jsonl")), Notices())
    again, _ = export("brat")
    assert (again.exit_code, "is not empty" in again.stderr) == (1, True)


def test_predictions_are_labels_once_submitted_in_label_studio(export, kg, events):
    _, path = export("label-studio")
    assert "nobody has submitted" in kg("corpus", "check", path).stderr
    [task] = json.loads(path.read_bytes())
    path.write_text(json.dumps([task | {"annotations": task["predictions"]}]))
    assert events(read_corpus(path).documents[0]) == FLOOD
    offered = {one.get("value") for one in ElementTree.parse(label_studio.configuration_path(path)).iter()}
    assert {"Flood", "TOWN", "place"} <= offered


def test_predictions_for_another_text_are_refused(export):
    result, folder = export("brat", Article(id="a", text="Storms hit Cork. Cork is wet."))
    assert "'Floods' is not at 0" in result.stderr
    assert not folder.exists()
