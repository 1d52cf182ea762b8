"""The tutorial's commands, with a stand-in for the language model."""

import json
import re
import shlex
from pathlib import Path

from extract.readers.corpora.sample import sample_corpus
from kg import api
from tests.labelling.servers import answer_from_labels

TUTORIAL = Path(__file__).parents[2] / "docs" / "teaching" / "tutorial.md"
FILE = re.compile(r"cat > (\S+) <<'END'\n(.*?)END\n", re.DOTALL)


def test_the_tutorial_takes_a_description_to_linked_events_in_the_graph(
    graph, kg, llm, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    llm.answer = answer_from_labels(sample_corpus(), "Strike")
    page = TUTORIAL.read_text(encoding="utf-8")
    script = re.sub(r"http://\S+", llm.url, "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL)))
    for name, text in FILE.findall(script):
        Path(name).write_text(text, encoding="utf-8")
    assert len(Path("strikes.toml").read_text(encoding="utf-8").splitlines()) <= 10
    for line in FILE.sub("", script).splitlines():
        result = kg(*shlex.split(line.removeprefix("kg ")))
        assert result.exit_code == 0, result.output
    events = api.events(type="Strike").set_index("employer")
    assert (events.loc["Tarnwick Rail", "articles"], events.loc["Corlane Steel", "workers"]) == (2, 2300)
    assert events.loc["Tarnwick Rail", "date"] == "2031-09-08"
    training = json.loads(Path("strikes", "model.json").read_text(encoding="utf-8"))["training"]
    assert training["model-labelled"] == {"qwen3:8b": 160}
