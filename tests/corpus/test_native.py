import json
import shutil

import pytest

from extract.errors import InputError
from extract.readers.corpora import NOT_TEST, files, read_corpus
from extract.readers.corpora.formats import native
from extract.readers.corpora.sample import sample_corpus

GOOD = {
    "id": "a",
    "text": "Floods hit Cork.",
    "entities": [{"id": "e1", "type": "PLACE", "start": 11, "end": 15}],
    "triggers": [{"id": "t1", "type": "Flood", "start": 0, "end": 6}],
    "events": [{"type": "Flood", "triggers": ["t1"], "slots": {"place": ["e1"]}}],
}


def test_writing_then_reading_changes_nothing(tmp_path):
    native.write(sample_corpus(), tmp_path / "all.jsonl")
    assert read_corpus(tmp_path / "all.jsonl").documents == sample_corpus()


def test_an_absent_layer_differs_from_an_empty_one(read):
    [document] = read({"a.jsonl": [{"text": "Calm day.", "entities": []}]}).documents
    assert (document.id, document.entities, document.triggers) == ("a-1", (), None)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"text": None}, "text: Input should be a valid string"),
        ({"text": "Floods"}, "entity e1 ends at 15, but the text has 6 characters"),
        ({"entities": [{"id": "e1", "type": "X", "start": 3}]}, "entities[0].end: Field required"),
        ({"entities": [{"id": "e1", "type": "X", "start": 3, "end": 3}]}, "entity e1 runs from 3 to 3"),
        ({"entities": [{"id": "t1", "type": "X", "start": 0, "end": 3}]}, "two labels have the id t1"),
        ({"entities": []}, "events[0].slots.place names e1"),
        ({"triggers": []}, "events[0].triggers names t1"),
        ({"split": "holdout"}, "split: Input should be"),
        ({"published": "3/4/31"}, "published: '3/4/31' is not an ISO date"),
    ],
)
def test_a_malformed_line_gives_file_line_and_field(read, change, message):
    with pytest.raises(InputError) as error:
        read({"a.jsonl": f"{json.dumps(GOOD)}\n\n{json.dumps(GOOD | change)}\n"})
    assert f"a.jsonl, line 3: {message}" in str(error.value)


@pytest.mark.parametrize("cut", [-1, -8, 20])
def test_a_line_cut_short_is_the_one_named(read, cut):
    line = json.dumps(GOOD)
    with pytest.raises(InputError, match=r"a\.jsonl, line 2\b.*not valid JSON"):
        read({"a.jsonl": f"{line}\n{line[:cut]}\n{line}\n"})


@pytest.mark.parametrize(
    "saved",
    ["\ufeff" + json.dumps(GOOD) + "\r\n\r\n", json.dumps(GOOD, indent=2), json.dumps([GOOD], indent=1)],
)
def test_the_way_a_file_was_saved_does_not_matter(read, saved):
    assert read({"a.jsonl": saved}).documents == read({"a.jsonl": [GOOD]}).documents


def test_another_encoding_is_named_not_guessed(read):
    saved = {"a.jsonl": '{"text": "Málaga", "entities": []}'.encode("latin-1")}
    with pytest.raises(InputError, match="--encoding"):
        read(saved)
    assert read(saved, encoding="latin-1").documents[0].text == "Málaga"


def test_a_misspelt_layer_and_a_repeated_id_are_reported(read, counted):
    corpus = read({"a.jsonl": [GOOD | {"entites": []}, GOOD]})
    assert [document.id for document in corpus.documents] == ["a", "a~2"]
    assert counted(corpus, "'entites'") == counted(corpus, "renamed") == 1


@pytest.mark.parametrize(
    ("name", "split"),
    [
        ("train.jsonl", "train"),
        ("devel/a.jsonl", "dev"),
        ("news_test.jsonl", "test"),
        ("test.w1.jsonl", "test"),
        ("Test Set_ADJ/a.jsonl", "test"),
        ("train-crash.jsonl", None),
        ("latest.jsonl", None),
        ("prices-face-a-hard-test.json", None),
    ],
)
def test_names_give_the_split(read, name, split):
    assert read({name: [GOOD]}).documents[0].split == split


def test_training_never_opens_a_test_file(read):
    marked = [GOOD | {"id": "b", "split": "test"}, GOOD | {"id": "c", "split": "dev"}]
    corpus = read({"train.jsonl": [GOOD, *marked], "test.jsonl": b"\xff not readable"}, only=NOT_TEST)
    assert [(document.id, document.split) for document in corpus.documents] == [("a", "train"), ("c", "dev")]


def test_test_records_are_found_in_a_file_named_train(read):
    corpus = read({"train.jsonl": [GOOD, GOOD | {"id": "b", "split": "test"}]}, only={"test"})
    assert [document.id for document in corpus.documents] == ["b"]


def test_a_corpus_with_only_a_test_part_cannot_be_trained_on(read):
    with pytest.raises(InputError, match="no dev or train documents"):
        read({"test.jsonl": [GOOD]}, only=NOT_TEST)


def test_split_lists_match_by_stem_and_keep_test_files_shut(read, counted):
    ids = ("CNN_1900.00", "CNN_1900.01", "other")
    corpus = read(
        {
            **{f"{id}.json": GOOD | {"id": id} for id in ids},
            "secret.json": b"\xff",
            "splits/train.txt": "bn/CNN_1900.00\r\n",
            "splits/dev.txt": "CNN_1900.01.txt\n",
            "splits/test.txt": "secret.txt\n",
        },
        only=NOT_TEST,
    )
    assert {one.id: one.split for one in corpus.documents} == {ids[0]: "train", ids[1]: "dev"}
    assert counted(corpus, "no list") == 1


def test_a_document_listed_in_two_splits_is_refused(read):
    with pytest.raises(InputError, match="also listed"):
        read({"a.json": GOOD, "splits/train.txt": "a", "splits/test.txt": "a"})


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_an_archive_in_an_archive_is_read_like_a_folder(write, tmp_path, kind):
    folder = write({"dev/a.jsonl": [GOOD], "__MACOSX/._a.jsonl": b"\xff"})
    shutil.make_archive(tmp_path / "repository" / "inner", kind, folder)
    (tmp_path / "repository" / "settings.json").write_text("{}")
    shutil.make_archive(tmp_path / "outer", "zip", tmp_path / "repository")
    assert read_corpus(tmp_path / "outer.zip").documents == read_corpus(folder).documents


def test_a_damaged_or_huge_archive_is_refused(write, tmp_path, monkeypatch):
    shutil.make_archive(tmp_path / "big", "zip", write({"a.jsonl": [GOOD]}))
    (tmp_path / "cut.zip").write_bytes((tmp_path / "big.zip").read_bytes()[:60])
    with pytest.raises(InputError, match=r"cut\.zip cannot be unpacked"):
        read_corpus(tmp_path / "cut.zip")
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 10)
    with pytest.raises(InputError, match="unpacks to over"):
        read_corpus(tmp_path / "big.zip")


@pytest.mark.parametrize("to", ["native", "brat", "label-studio"])
def test_countries_last_days_and_unlabelled_types_survive_conversion(kg, write, tmp_path, to):
    date = {"id": "e", "type": "DATE", "start": 7, "end": 16, "value": "2031-03-03", "until": "2031-03-04"}
    record = {
        "text": "Floods overnight.",
        "entities": [date],
        "unlabelled": ["DAMAGE"],
        "triggers": [{"id": "t", "type": "Flood", "start": 0, "end": 6}],
        "events": [{"type": "Flood", "triggers": ["t"], "countries": ["IE", "GB"]}],
    }
    output = tmp_path / ("annotated" if to == "brat" else "converted.json")
    assert kg("corpus", "convert", write({"a.jsonl": [record]}), "--to", to, "-o", output).exit_code == 0
    [document] = read_corpus(output).documents
    assert (document.entities[0].until, document.events[0].countries) == ("2031-03-04", ("IE", "GB"))
    assert document.unlabelled == ("DAMAGE",)
