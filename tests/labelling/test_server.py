"""`kg label` with a server: what is sent, to whom, and what comes of each kind of answer."""

import json
import subprocess
import sys
import threading

import pytest

from extract.errors import KgError
from extract.readers.corpora import read_corpus
from kg import api
from kg.labelling.pacing import Pace, Unavailable
from tests.labelling.servers import completion, find_strikes, mention, reply, sentences, serving


def employers(corpus):
    documents = read_corpus(corpus).documents
    return {one.id: [one.text[label.start : label.end] for label in one.entities] for one in documents}


def test_articles_become_a_marked_corpus_and_a_second_run_asks_nothing(label, llm, corpus, kg):
    result = label()
    assert "Labelled 8 article(s), with 12 spans" in result.stderr and "800 in, 160 out" in result.stderr
    assert (employers(corpus)["n1"], employers(corpus)["n6"]) == (["Calderis"], [])
    assert {one.model_labelled.model for one in read_corpus(corpus).documents} == {"small"}
    assert {one.split for one in read_corpus(corpus).documents} == {"train", "dev"}
    assert "model-labelled,small,8" in kg("corpus", "check", corpus, "--format", "csv").stdout
    assert llm.bodies[0]["response_format"]["json_schema"]["strict"] and llm.bodies[0]["temperature"] == 0
    assert label().exit_code == 0 and len(llm.bodies) == 8


def test_a_title_is_labelled_as_the_first_paragraph(llm, domain, corpus):
    records = [{"id": "a", "title": "Staff at Norvane walked out", "text": "Talks failed."}] * 2
    summary = api.label(records, domain, corpus, llm=llm.url, llm_model="small")
    assert (summary.labelled, summary.requests, employers(corpus)) == (1, 1, {"a": ["Norvane"]})


def test_there_is_no_default_server(offline, llm, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", llm.url)
    assert "Say where the labels come from" in offline("--llm-model", "small").stderr
    assert "Give --llm-model" in offline("--llm", llm.url).stderr
    for address in llm.url.removeprefix("http://"), llm.url.replace("//", "//me:secret@"):
        result = offline("--llm", address, "--llm-model", "small")
        assert "address" in result.stderr and "secret" not in result.stderr
    assert not llm.bodies


@pytest.mark.parametrize("path", ["", "/", "/v1/", "/v1/chat/completions"])
def test_an_address_may_be_written_in_any_usual_way(offline, llm, path):
    offline("--llm", llm.url.removesuffix("/v1") + path, "--llm-model", "small", "--articles", 1)
    assert llm.paths == ["/v1/chat/completions"]


def test_only_our_own_key_is_sent_and_only_to_the_named_server(label, llm, corpus, monkeypatch):
    for name in "API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID":
        monkeypatch.setenv(f"OPENAI_{name}", "other-secret")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: other-secret")
    with serving() as elsewhere:
        for name in "OPENAI_BASE_URL", "HTTP_PROXY", "http_proxy", "ALL_PROXY":
            monkeypatch.setenv(name, elsewhere.url.removesuffix("/v1"))
        for name in "NO_PROXY", "no_proxy":
            monkeypatch.delenv(name, raising=False)
        label("--articles", 1)
        monkeypatch.setenv("KG_LLM_API_KEY", "own-secret\n")
        llm.errors = [(400, {"error": "own-secret is odd"}, {}), (307, {}, {"Location": elsewhere.url})]
        result = label()
    assert result.exit_code == 1 and f"redirects to {elsewhere.url}" in result.stderr and not elsewhere.bodies
    assert [headers.get("authorization") for headers in llm.headers[:2]] == [None, "Bearer own-secret"]
    stored = "".join(path.read_text() for path in corpus.rglob("*") if path.is_file())
    assert "other-secret" not in str(llm.headers) and "secret" not in stored + result.stderr


@pytest.mark.parametrize(
    ("status", "body", "message"),
    [
        (401, {"error": {"message": "Bad key"}}, "(Bad key). Put its key in KG_LLM_API_KEY"),
        (404, {"error": {"message": "No such model"}}, "Check --llm and --llm-model"),
        (429, {"error": {"message": "No credit", "code": "insufficient_quota"}}, "Check the account"),
        (200, {"hello": "there"}, "did not answer with a chat completion"),
    ],
)
def test_a_fault_that_will_not_pass_stops_the_run_after_one_request(label, llm, status, body, message):
    llm.errors = [(status, body, {})]
    result = label()
    assert result.exit_code == 1 and message in result.stderr and len(llm.bodies) == 1


def test_a_server_that_hangs_up_is_named(label, llm):
    llm.answer = lambda _: 1 / 0
    assert f"Cannot reach {llm.url}" in label().stderr


def test_a_busy_server_is_asked_again_but_not_for_ever(label, llm, corpus):
    llm.errors = [(429, {"error": "Slow down"}, {"Retry-After": 0}), (503, {}, {})]
    assert "answered 429 (Slow down). Waiting" in label("--articles", 2).stderr
    llm.errors = [(500, {}, {})] * 20
    assert "11 times in a row" in label().stderr and len(employers(corpus)) == 2


def test_an_article_on_which_the_server_fails_does_not_hold_up_the_others(label, llm, corpus):
    llm.errors = [(500, {"error": "Cannot parse"}, {})] * 4
    result = label()
    assert result.exit_code == 0 and "the server kept failing on them: 1" in result.stderr
    assert llm.bodies[0] == llm.bodies[3] and len(employers(corpus)) == 7


def test_all_requests_wait_for_the_rate_and_for_the_pause_that_the_server_asks(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("kg.labelling.pacing.time.monotonic", lambda: now[0])
    monkeypatch.setattr("kg.labelling.pacing.FIRST_PAUSE", 1)
    pace = Pace(120, 4, lambda _: None)
    first = pace.sent()
    for _ in range(3):
        pace.answered()
    assert (pace.wait, pace.parallel) == (0.5, 4)
    now[0] = 1
    pace.pause(Unavailable("Busy", 30), first)
    pace.pause(Unavailable("Busy"), first)
    assert (pace.wait, pace.parallel) == (30, 1)
    now[0] = 31
    pace.pause(Unavailable("Busy"), pace.sent())
    assert pace.wait == 2


def test_requests_go_several_at_a_time(label, llm, corpus):
    together = threading.Barrier(2, timeout=60)

    def answer(body):
        if len(llm.bodies) > 1:
            together.wait()
        return find_strikes(body)

    llm.answer = answer
    assert label("--parallel", 2, "--articles", 3).exit_code == 0 and len(llm.bodies) == 3


def test_fields_that_a_reasoning_model_refuses_are_changed_unless_the_user_gave_them(label, llm):
    llm.errors = [
        (400, {"error": {"message": "No", "param": name}}, {}) for name in ("max_tokens", "temperature")
    ]
    label("--articles", 2, "--llm-option", "reasoning_effort=low", "--llm-option", "response_format=null")
    assert len(llm.bodies) == 4
    assert llm.bodies[-1].keys() == {"model", "messages", "max_completion_tokens", "reasoning_effort"}


def test_the_budget_is_never_passed_in_any_number_of_runs(label, llm, corpus):
    llm.answer = lambda body: (
        find_strikes(body) | {"usage": {"prompt_tokens": 900, "completion_tokens": 4000}}
    )
    for _ in range(2):
        assert "Raise --budget" in label("--budget", 19_000).stderr and len(llm.bodies) == 3
    assert label("--budget", 99_000).exit_code == 0 and len(employers(corpus)) == len(llm.bodies) == 8


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (completion("I cannot say."), "not the JSON"),
        (completion(None, refusal="No."), "was refused"),
        (completion(reply(), "content_filter"), "was refused"),
        (completion(reply(), "length"), "too long"),
        (completion(reply(mention(0, "downed tools"))), "had to be dropped"),
    ],
)
def test_an_article_with_no_usable_answer_is_left_out_and_asked_again_next_time(
    label, llm, corpus, answer, reason
):
    llm.answer = lambda body: answer if "Dravon" in str(sentences(body)) else find_strikes(body)
    result = label()
    assert result.exit_code == 0 and reason in result.stderr and "n5" not in employers(corpus)
    llm.answer, llm.bodies = find_strikes, []
    label()
    assert employers(corpus)["n5"] == ["Dravon"] and len(llm.bodies) == 1


def test_a_model_that_never_answers_usably_is_not_paid_for_every_article(llm, domain, corpus):
    llm.answer = lambda _: completion("Hello!")
    records = [{"text": f"Item {number}."} for number in range(50)]
    summary = api.label(records, domain, corpus, llm=llm.url, llm_model="small", parallel=1)
    assert (summary.failed, summary.documents) == (10, 0) and "in a row" in summary.stopped


def test_a_long_article_is_asked_in_parts_which_are_halved_if_the_context_is_short(llm, domain, corpus):
    text = f"Staff at Norvane walked out. {'Talks went on for a while. ' * 400}Staff at Dravon walked out."
    llm.errors = [(400, {"error": {"message": "the request exceeds the available context size"}}, {})]
    api.label([{"id": "a", "text": text}], domain, corpus, llm=llm.url, llm_model="small")
    assert [at for body in llm.bodies[1:] for at in sentences(body)] == list(range(402))
    assert len(llm.bodies) == 4 and "Opening, not to be labelled: Staff" in str(llm.bodies[-1])
    assert employers(corpus) == {"a": ["Norvane", "Dravon"]}
    assert [len(event.triggers) for event in read_corpus(corpus).documents[0].events] == [2]


def test_a_killed_run_goes_on_without_asking_again_and_two_runs_never_share(label, llm, news, domain, corpus):
    reached, killed = threading.Event(), threading.Event()

    def answer(body):
        if len(llm.bodies) == 4:
            reached.set()
            killed.wait()
        return find_strikes(body)

    llm.answer = answer
    options = ["--domain", domain, "-o", corpus, "--llm", llm.url, "--llm-model", "small", "--parallel", "1"]
    with subprocess.Popen([sys.executable, "-m", "kg", "label", news, *options]) as process:
        try:
            assert reached.wait(300)
            assert "Another `kg label`" in label().stderr
        finally:
            process.kill()
    killed.set()
    with (corpus / ".labelling" / "answers.jsonl").open("a") as journal:
        journal.write('{"id": "cut sho')
    label()
    assert (len(employers(corpus)), len(llm.bodies)) == (8, 9)
    assert "800 in" in label().stderr


def test_after_a_change_of_domain_old_labels_stay_and_teach_nothing_of_new_slots(label, llm, domain, corpus):
    label("--articles", 3)
    domain.write_text(domain.read_text() + 'union = "The union."\n')
    assert "which --relabel labels again: 3" in label("--articles", 5).stderr
    assert [one.unlabelled for one in read_corpus(corpus).documents] == [("UNION",)] * 3 + [()] * 2
    first, *others = (path := corpus / "labelled.jsonl").read_text().splitlines(keepends=True)
    added = {"entities": [*json.loads(first)["entities"], {"id": "x", "type": "PLACE", "start": 0, "end": 2}]}
    path.write_text(json.dumps(json.loads(first) | added) + "\n" + "".join(others))
    label("--articles", 5, "--relabel")
    corrected, *rest = read_corpus(corpus).documents
    assert len(llm.bodies) == 7 and corrected.is_corrected and [one.unlabelled for one in rest] == [()] * 4


def test_a_users_files_are_never_written_over(label, kg, news, domain, corpus, llm):
    corpus.mkdir()
    (corpus / "train.jsonl").write_text("mine")
    assert "did not write" in label().stderr
    inside = kg("label", news.parent, "--domain", domain, "-o", corpus, "--llm", llm.url, "--llm-model", "a")
    assert "part of the input" in inside.stderr and not llm.bodies


@pytest.mark.parametrize("tool", ["brat", "label-studio"])
def test_the_mark_comes_back_from_an_annotation_tool(label, kg, corpus, tmp_path, tool):
    label()
    kg("corpus", "convert", corpus, "--to", tool, "-o", checked := tmp_path / "checked.json")
    path = next(checked.rglob("n0.ann")) if tool == "brat" else checked
    before, after = ("EMPLOYER 23 30", "PLACE 23 30") if tool == "brat" else ('["EMPLOYER"]', '["PLACE"]')
    path.write_text(path.read_text().replace(before, after, 1))
    counts = kg("corpus", "check", checked, "--format", "csv").stdout
    assert "model-labelled,small,7" in counts and 'model-labelled,"small, then corrected",1' in counts


def test_a_model_of_other_types_cannot_pick(llm, domain, corpus):
    with pytest.raises(KgError, match="none of this domain's types"):
        api.label([], domain, corpus, llm=llm.url, llm_model="small", model=api.DEFAULT_MODEL, articles=1)


def test_a_model_picks_what_it_is_unsure_of_and_puts_unread_languages_last(llm, domain, corpus):
    domain.write_text('events.Flood = "A flood."')
    texts = {
        "de": "Das Hochwasser hat am Montag die Stadt erreicht, und viele Menschen mussten fliehen.",
        "plain": "The committee will publish its report on school meals.",
        "unsure": "Torrents and mud swamped Brisco on Monday; some 40 may be lost, 12 hurt, 300 homes gone.",
    }
    records = [{"id": id, "text": text} for id, text in texts.items()]
    for size in 1, 2, 3:
        api.label(records, domain, corpus, llm=llm.url, llm_model="a", model=api.DEFAULT_MODEL, articles=size)
    assert list(employers(corpus)) == ["unsure", "plain", "de"]
