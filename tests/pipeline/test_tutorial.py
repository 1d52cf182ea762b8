import os
import re
import subprocess
import sys
from pathlib import Path

TUTORIAL = Path(__file__).parents[2] / "docs" / "teaching" / "tutorial.md"


def test_the_tutorial_takes_brat_files_to_templates_in_the_graph(graph, tmp_path):
    script = "".join(re.findall(r"```sh\n(.*?)```", TUTORIAL.read_text(encoding="utf-8"), re.DOTALL))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "OMP_NUM_THREADS": "1"}
    run = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    [flood] = graph.read(
        "MATCH (:KG:Article {id: 'news-01'})-[:REPORTS]->(t:Template {main: true}) "
        "MATCH (t)-[:SLOT {name: 'evacuated'}]->(f) RETURN t.type AS type, f.value AS evacuated"
    )
    assert flood == {"type": "Flood", "evacuated": 1400}
    assert "Lyon" in (tmp_path / "to-correct" / "news-01.ann").read_text(encoding="utf-8")
