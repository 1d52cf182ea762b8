"""The README's example gives the output that it shows."""

import os
import re
import subprocess
from pathlib import Path

from tests.support.workers import KG

README = Path(__file__).parents[2] / "README.md"
# What is typed: a line after a prompt, with any text that it takes up to END.
TYPED = re.compile(r"^\$ (.*<<'END'\n(?:.*\n)*?END\n|.*\n)", re.MULTILINE)


def test_the_example_prints_what_the_readme_shows(graph, tmp_path):
    [example] = re.findall(r"```console\n(.*?)```", README.read_text(encoding="utf-8"), re.DOTALL)
    run = subprocess.run(
        ["sh", "-ec", "".join(TYPED.findall(example))],
        cwd=tmp_path,
        env=os.environ | {"PATH": f"{KG.parent}{os.pathsep}{os.environ['PATH']}", "COLUMNS": "200"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert [line.rstrip() for line in run.stdout.splitlines()] == TYPED.sub("", example).splitlines()
    assert "deaths: 43" in run.stdout
