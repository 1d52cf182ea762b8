"""`kg label` through Batch files."""

import json

import pytest

from extract.readers.corpora import read_corpus
from tests.labelling.servers import completion, find_strikes


def answered(request, body=None, status=200):
    response = {"status_code": status, "body": body or find_strikes(request["body"])}
    return {"id": "b", "custom_id": request["custom_id"], "response": response, "error": None}


@pytest.fixture
def write(offline, tmp_path):
    def run(*options):
        result = offline(
            "--llm-model", "small", "--write-batch", path := tmp_path / "requests.jsonl", *options
        )
        assert result.exit_code == 0, result.stderr
        return list(map(json.loads, path.read_text().splitlines()))

    return run


@pytest.fixture
def read(offline, tmp_path):
    def run(lines, form=lambda text: text):
        text = "".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines)
        (path := tmp_path / "answers.jsonl").write_bytes(form(text).encode())
        return offline("--read-batch", path)

    return run


def test_answers_in_any_order_give_the_corpus_and_count_once(write, read, corpus):
    requests = write()
    assert {(one["method"], one["url"]) for one in requests} == {("POST", "/v1/chat/completions")}
    assert len({one["custom_id"] for one in requests}) == 8 and len(requests[0]["custom_id"]) <= 64
    answers = [answered(one) for one in reversed(requests)]
    for form in lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n"), lambda text: text:
        assert "800 in, 160 out" in read(answers, form).stderr
    documents = read_corpus(corpus).documents
    assert sum(bool(one.events) for one in documents) == 6 and documents[0].model_labelled.model == "stand-in"
    assert write() == []


def test_a_batch_in_which_every_request_failed_is_an_error(write, read):
    result = read(answered(one, {"error": {"message": "Busy"}}, 500) for one in write())
    assert result.exit_code == 1 and "sent again: 8" in result.stderr and "still empty" in result.stderr


def test_what_failed_is_counted_and_written_again(write, read):
    requests = write()
    long = next(one for one in requests if "Dravon" in str(one))
    expired, busy, garbled, *good = (one for one in requests if one is not long)
    result = read(
        [
            {"custom_id": expired["custom_id"], "response": None, "error": {"message": "Expired"}},
            answered(busy, {"error": {"message": "Busy"}}, 500),
            answered(garbled, completion("Hm")),
            answered(long, completion("{", "length")),
            *map(answered, good),
            answered({"custom_id": "stranger"}, completion("{}")),
            '{"custom_id": "cut sho',
        ]
    )
    for words in (
        "sent again: 2",
        "not the JSON",
        "more requests: 1",
        "none of these articles",
        "not be read: 1",
    ):
        assert words in result.stderr
    again = write()
    assert len(again) == 5 and "has 8 model-labelled" in read(map(answered, again)).stderr


def test_answers_to_earlier_descriptions_are_not_lost(write, read, domain, corpus):
    requests = write()
    domain.write_text(domain.read_text() + 'union = "The union."\n')
    read(map(answered, requests))
    assert [one.unlabelled for one in read_corpus(corpus).documents] == [("UNION",)] * 8
    assert (len(write()), len(write("--relabel"))) == (0, 8)


def test_a_batch_keeps_to_the_size_the_budget_and_the_format(write, monkeypatch):
    assert len(write("--articles", 5)) == 5
    assert len(write("--budget", 12_000)) == 2
    monkeypatch.setattr("extract.labelling.batch.MOST_REQUESTS", 3)
    assert len(write()) == 3


def test_a_wrong_file_is_named_and_none_is_written_over(write, read, offline, corpus, tmp_path):
    assert "line 1: it is a request" in read(write()).stderr
    assert "is empty" in read([]).stderr
    assert "no line of a Batch output file" in read([{"text": "News."}]).stderr
    for path, message in (tmp_path / "answers.jsonl", "not a file of requests"), (corpus / "r", "outside"):
        assert message in offline("--llm-model", "small", "--write-batch", path).stderr
