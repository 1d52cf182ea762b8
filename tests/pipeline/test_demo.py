import json
import os
import re
import subprocess
import sys
from pathlib import Path

KG = Path(sys.executable).with_name("kg")


def test_the_demo_ends_with_events_beside_a_strangers_tasks_module_and_stops_its_servers(tmp_path):
    (tmp_path / "tasks.py").write_text("raise SystemExit('the wrong tasks module')\n")

    def kg(home, *arguments):
        environment = os.environ | {"KG_HOME": str(home), "COLUMNS": "200"}
        return subprocess.run([KG, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True)

    demo = kg(tmp_path / "home", "demo")
    assert demo.returncode == 0, demo.stderr
    for told_twice in r"Flood +Lyon, FR", r"Acquisition .* buyer: Norvane":
        assert len(re.findall(told_twice, demo.stdout)) == 1, demo.stdout
    status = kg(tmp_path / "home" / "demo", "status", "--format", "jsonl").stdout
    assert [json.loads(line)["state"] for line in status.splitlines()] == ["stopped", "stopped"]
