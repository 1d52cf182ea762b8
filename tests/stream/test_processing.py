"""The packaged model, through real workers, Valkey and Neo4j."""

import json
import os
import signal
import subprocess
import uuid
from base64 import b64encode

import pytest
import redis

from extract.errors import InputError
from extract.pipeline.model import load_models
from kg.api import submit
from kg.reports.templates import stored_extractions
from tests.support.graphs import count, empty, picture
from tests.support.workers import KG, until


def by_id(records):
    return {record["id"]: record for record in records}


def jobs(graph):
    rows = graph.read("MATCH (a:Article)-->(j:KGJob) RETURN a.id AS id, a.status, j.attempts, a.reason")
    return {row.pop("id"): tuple(row.values()) for row in rows}


def test_ingest_stores_what_extract_prints_and_twice_changes_nothing(graph, kg, write_news):
    printed = by_id(map(json.loads, kg("extract", write_news(), "--format", "jsonl").stdout.splitlines()))
    assert printed["lorca"]["events"][0]["slots"]["magnitude"][0]["value"] == 5.1
    assert "3 done, 1 skipped, 0 failed" in kg("ingest", write_news()).stderr
    assert by_id(stored_extractions(graph)) == printed
    before = picture(graph, exact=True)
    assert "4 already stored" in kg("ingest", write_news()).stderr
    assert picture(graph, exact=True) == before


def test_reprocess_replaces_the_old_models_templates_once(graph, kg, write_news, model_copy):
    kg("ingest", write_news())
    before, newer = by_id(stored_extractions(graph)), model_copy()
    assert "Reprocessed 4" in kg("reprocess", "--model", newer).stderr
    assert by_id(stored_extractions(graph)) == before
    assert graph.read("MATCH (t:Template) RETURN DISTINCT t.model AS m") == [
        {"m": load_models([newer])[0].digest}
    ]
    assert "Reprocessed 0" in kg("reprocess", "--model", newer).stderr


def test_submit_waits_for_a_worker_which_writes_what_ingest_does(
    graph, kg, write_news, start_worker, tmp_path
):
    kg("ingest", write_news())
    ingested = picture(graph)
    empty(graph)
    for name in ("tasks", "celeryconfig", "billiard"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('an unrelated file was imported')")
    command = [KG, "submit", write_news(), "--wait"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, cwd=tmp_path) as waiting:
        try:
            assert any("4 new" in line for line in waiting.stderr)
            assert "No worker is running" in waiting.stderr.readline()
            worker = start_worker(cwd=tmp_path).ready()
            assert (waiting.wait(120), waiting.stderr.read()) == (0, "3 done, 1 skipped, 0 failed.\n")
        finally:
            waiting.kill()
    assert picture(graph) == ingested
    before = picture(graph, exact=True)
    assert kg("submit", write_news(), "--wait").exit_code == 0
    assert picture(graph, exact=True) == before
    assert worker.stop() == 0
    logged = sorted((line["id"], line["status"]) for line in worker.events("article"))
    assert logged == [("brest", "done"), ("german", "skipped"), ("lorca", "done"), ("market", "done")]
    assert json.loads(kg("queue", "--format", "jsonl").stdout)["workers"] == 0


def test_an_article_that_kills_or_hangs_its_worker_is_parked_alone(
    graph, kg, news, write_news, start_worker, sabotage
):
    worker = start_worker("--time-limit", 20, "--concurrency", 2, **sabotage)
    poison = [{"id": name, "text": name} for name in ("kills", "hangs", "raises")]
    result = kg("submit", write_news([*news[:2], *poison]), "--wait")
    assert (result.exit_code, "2 done, 0 skipped, 3 failed" in result.stderr) == (1, True)
    parked = ("failed", 4, "It killed or hung its worker in 4 attempts.")
    assert jobs(graph) == {
        "lorca": ("done", 2, None),
        "brest": ("done", 2, None),
        "kills": parked,
        "hangs": parked,
        "raises": ("failed", 2, "ValueError: planted"),
    }
    assert any("SIGALRM" in line["reason"] for line in worker.events("error"))
    assert all(map(json.loads, worker.log.read_text().splitlines()))


@pytest.mark.parametrize("send", [os.kill, os.killpg], ids=["main process", "every process"])
def test_sigterm_keeps_finished_work_and_gives_back_the_rest(graph, start_worker, sabotage, send):
    submit([{"id": number, "text": "Calm."} for number in range(32)], source="slow")
    worker = start_worker("--lease", 60, **sabotage)
    until(lambda: graph.read("MATCH (j:KGJob {attempts: 1}) WHERE j.due < timestamp() + 59700 RETURN j.due"))
    send(worker.process.pid, signal.SIGTERM)
    assert worker.process.wait(60) == 0
    assert set(jobs(graph).values()) == {("done", 1, None), ("queued", 0, None)}


def test_workers_with_different_models_each_read_every_article(
    graph, kg, write_news, start_worker, model_copy
):
    first, second, third = model_copy("first"), model_copy("second"), model_copy()
    workers = [start_worker("--model", first, "--model", second), start_worker("--model", third)]
    for worker in workers:
        worker.ready()
    assert kg("submit", write_news(), "--wait").exit_code == 0
    domains = graph.read(
        "MATCH (:Article {id: 'lorca'})-->(t:Template {main: true}) RETURN t.domain AS d ORDER BY d"
    )
    assert [row["d"] for row in domains] == ["first", "hazards", "second"]


def test_another_program_enqueues_with_one_redis_command(graph, broker, news, start_worker):
    """The message is the one in docs/reference/stream.md."""
    body = {"task": "kg.submit", "id": str(uuid.uuid4()), "args": [news[0], {"no": "text"}]}
    message = {
        "body": b64encode(json.dumps(body).encode()).decode(),
        "content-type": "application/json",
        "content-encoding": "utf-8",
        "headers": {},
        "properties": {
            "body_encoding": "base64",
            "delivery_tag": str(uuid.uuid4()),
            "delivery_info": {"exchange": "", "routing_key": "kg"},
        },
    }
    with redis.Redis.from_url(broker) as client:
        client.lpush("kg", json.dumps(message))
    worker = start_worker()
    until(lambda: count(graph, "done"), 60)
    assert list(jobs(graph)) == ["lorca"]
    assert [line["position"] for line in worker.events("refused")] == [1]


def test_the_python_call_accepts_what_comes_before_a_bad_record(graph, broker, news):
    with pytest.raises(InputError, match="Article 2 was refused"):
        submit([*news[:2], {"text": ""}])
    assert count(graph, "queued") == 2


def test_an_open_pipe_holds_back_nothing_and_can_be_interrupted(graph, broker, news):
    with subprocess.Popen([KG, "submit", "-"], stdin=subprocess.PIPE, text=True) as piped:
        print(json.dumps(news[0]), file=piped.stdin, flush=True)
        until(lambda: count(graph, "queued"), 60)
        piped.send_signal(signal.SIGINT)
        assert piped.wait(60) == 1
