"""No text from outside steers a terminal, and files and pipes still get the data as it is."""

import csv
import io
import json
import os
import pty
import re
import subprocess
import sys
from contextlib import suppress

import pytest

from extract.documents import Article
from kg.stream.articles import store_articles
from tests.support.workers import KG

ESCAPES = "\x1b]0;title\x07\x1b[2J\x9b31m\x08"
RAW = re.compile(r"[\x1b\x07\x08\x9b]")


def on_a_terminal(*command):
    """What a terminal receives from both outputs of a command."""
    ours, theirs = pty.openpty()
    received = b""
    with subprocess.Popen(command, stdout=theirs, stderr=theirs), suppress(OSError):
        os.close(theirs)
        while chunk := os.read(ours, 4096):
            received += chunk
    os.close(ours)
    return received.decode()


@pytest.mark.parametrize("output_format", ["table", "csv", "jsonl"])
def test_data_is_spelled_out_on_a_terminal(graph, output_format):
    store_articles(graph, [Article(id=f"a{ESCAPES}", text="Calm.")])
    shown = on_a_terminal(KG, "queue", "--list", "queued", "--format", output_format)
    assert "u001b" in shown
    assert not RAW.search(shown)
    if output_format == "jsonl":
        assert json.loads(shown)["id"] == f"a{ESCAPES}"


def test_csv_that_goes_elsewhere_is_exact(graph, kg):
    store_articles(graph, [Article(id=f"a{ESCAPES}", text="Calm.")])
    [row] = csv.DictReader(io.StringIO(kg("queue", "--list", "queued", "--format", "csv").stdout))
    assert row["id"] == f"a{ESCAPES}"


@pytest.mark.parametrize(
    "arguments",
    [["extract", "FILE"], ["extract", "FILE.absent"], ["corpus", "check", "FILE"], ["status", "FILE"]],
)
def test_a_file_name_in_an_error_is_spelled_out(kg, tmp_path, arguments):
    file = tmp_path / f"{ESCAPES}.jsonl"
    file.write_text("{broken\n")
    result = kg(*(argument.replace("FILE", str(file)) for argument in arguments), color=True)
    assert result.exit_code != 0
    assert "1b]0;title" in result.stderr
    assert not RAW.search(result.stderr)


def test_a_file_named_like_an_option_and_a_traceback_are_spelled_out(kg):
    assert not RAW.search(kg(f"--{ESCAPES}", color=True).stderr)
    crash = f"from kg.cli.terminal import set_up_output; set_up_output(); raise ValueError({ESCAPES!a})"
    shown = on_a_terminal(sys.executable, "-c", crash)
    assert "ValueError: \\u001b" in shown
    assert not RAW.search(shown)
