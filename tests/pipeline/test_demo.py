import json
import os
import re
import subprocess

from tests.support.workers import KG


def test_the_demo_ends_with_events_beside_a_strangers_tasks_module_and_stops_its_servers(tmp_path):
    (tmp_path / "tasks.py").write_text("raise SystemExit('the wrong tasks module')\n")
    home = tmp_path / "home"
    (home / "demo").mkdir(parents=True)
    (home / "demo" / "notes.txt").touch()

    def kg(home, *arguments):
        environment = os.environ | {"KG_HOME": str(home), "COLUMNS": "250"}
        return subprocess.run([KG, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True)

    demo = kg(home, "demo")
    assert demo.returncode == 0, demo.stderr
    assert "is a toy" in demo.stderr
    assert '{"' not in demo.stdout + demo.stderr
    _, toy, monday, last = re.split(r"^id +date +event.*\n─+\n", demo.stdout, flags=re.MULTILINE)
    for told_twice in r"Flood.* Lyon", r"Acquisition.* buyer: Norvane":
        assert len(re.findall(told_twice, toy)) == 1, toy
    assert re.search(r"Arequipa.* deaths: at least 11\b", monday), monday
    events = re.findall(r"^[0-9a-f]{16} .*", last, re.MULTILINE)
    expected = ("Valparaíso", r"Arequipa.* deaths: 43\b", r"Nîmes.* deaths: 5\b")
    assert len(events) == 3 and all(map(re.search, expected, events)), last
    assert re.search(rf"KG_HOME={home}/demo \S+ serve --open.*\n.* browse", last)
    assert (home / "demo.previous" / "notes.txt").exists()
    status = kg(home / "demo", "status", "--format", "jsonl").stdout
    assert [json.loads(line)["state"] for line in status.splitlines()] == ["stopped", "stopped"]
