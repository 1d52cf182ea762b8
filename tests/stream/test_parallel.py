"""Extraction on several cores gives what one does."""

import json
import os
import select
import signal
import subprocess
import sys

import psutil
import pytest

from extract.documents import Article
from extract.errors import KgError
from kg import api
from kg.parallel import ProcessPool
from tests.support.graphs import count, empty, picture
from tests.support.volume import copies, write_copies
from tests.support.workers import KG, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks.")


@pytest.fixture
def eager(monkeypatch):
    """Forks for the smallest input, whatever the machine."""
    monkeypatch.setattr("kg.parallel._SECONDS_ALONE", 0)
    monkeypatch.setattr("kg.parallel._ITEMS_ALONE", 1)


def test_results_keep_their_order_and_come_from_other_processes(eager):
    with ProcessPool(lambda number: (number, os.getpid()), 2) as pool:
        numbers, processes = zip(*pool.map([range(50), [], range(50, 99)]), strict=True)
    assert numbers == tuple(range(99))
    others = set(processes) - {os.getpid()}
    assert (len(others), any(map(psutil.pid_exists, others))) == (2, False)


def test_a_small_input_starts_no_process():
    with ProcessPool(lambda _: os.getpid(), 2) as pool:
        assert set(pool.map([range(8)])) == {os.getpid()}


@pytest.mark.parametrize("culprit", ["the work", "the input"])
def test_an_error_comes_after_the_results_before_it(eager, culprit):
    def batches():
        yield range(20, -5 if culprit == "the work" else 0, -1)
        raise ZeroDivisionError

    results = []
    with ProcessPool(lambda number: 20 / number, 2) as pool, pytest.raises(ZeroDivisionError):
        results.extend(pool.map(batches()))
    assert len(results) == 20


def test_a_process_that_dies_is_an_error_and_no_hang(eager):
    with ProcessPool(lambda number: number == 30 and os._exit(1), 2) as pool, pytest.raises(KgError):
        list(pool.map([range(99)]))


@pytest.mark.parametrize("options", [["--format=jsonl", "--explain"], ["--format=csv"]])
def test_extract_prints_the_same_on_two_cores(eager, kg, news, tmp_path, options):
    file = write_copies([Article(**record) for record in news], range(24), tmp_path / "many.jsonl")
    one, two = (kg("extract", file, *options, "--concurrency", cores).stdout for cores in (1, 2))
    assert "5.1" in one
    assert two == one


def test_an_open_pipe_holds_back_no_article_and_ctrl_c_leaves_no_process(news):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command, unbuffered = [KG, "extract", "-", "--format=jsonl", "--concurrency=2"], {"PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(
        command, bufsize=0, start_new_session=True, env=os.environ | unbuffered, **pipes
    ) as kg:
        try:
            children = []
            while not children:
                kg.stdin.write(f"{json.dumps(news[0])}\n".encode() * 8)
                for _ in range(8):
                    assert select.select([kg.stdout], [], [], 120)[0]
                    assert json.loads(kg.stdout.readline())["events"]
                # Only after some output, since the shell script that starts `kg` has children too.
                children = psutil.Process(kg.pid).children()
            os.killpg(kg.pid, signal.SIGINT)
            assert (kg.wait(60), kg.stderr.read().split()) == (1, [b"Aborted!"])
        finally:
            kg.kill()
    until(lambda: not any(child.is_running() for child in children), 10)


def test_ingest_stores_the_same_on_two_cores(eager, graph, news, monkeypatch):
    many, pictures = list(copies([Article(**record) for record in news], range(24))), []
    monkeypatch.setattr("kg.stream.batches.article_batches.__defaults__", (10, 60))
    for cores in (1, 2):
        empty(graph)
        monkeypatch.setattr("kg.stream.ingesting.usable_cores", lambda cores=cores: cores)
        assert len(api.ingest(many).done) == 18
        pictures.append(picture(graph))
    assert pictures[0] == pictures[1]


def test_ctrl_c_during_ingest_gives_the_jobs_back(graph, news, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("kg.stream.work.extract", interrupt)
    with pytest.raises(KeyboardInterrupt):
        api.ingest(news)
    assert count(graph, "queued") == 4
    assert graph.read("MATCH (j:KGJob) RETURN DISTINCT j.attempts, j.lease") == [
        {"j.attempts": 0, "j.lease": None}
    ]
