"""Backups and migrations together. These restart Neo4j."""

import json
import stat

import pytest

from kg.graph import connect
from kg.migrations import current_format
from kg.store.format import read_format
from tests.support.released import ANSWERS, DUMP, load_released_graph


@pytest.mark.resets_neo4j
def test_an_old_graph_is_backed_up_before_its_migration_and_an_old_backup_is_migrated(graph, home, kg):
    earlier = set(home.glob("backups/*"))
    load_released_graph(graph)
    first = kg("events")
    [backup] = set(home.glob("backups/*")) - earlier
    assert backup.name.startswith("format-1-")
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert first.stderr.index(f"Writing the backup {backup}") < first.stderr.index("Migrating the graph")

    with connect() as graph:
        graph.write("MATCH (n) WHERE NOT n:KGFormat DETACH DELETE n")
    restored = kg("restore", DUMP)
    assert (restored.exit_code, "Migrating the graph" in restored.stderr) == (0, True), restored.stderr
    assert set(home.glob("backups/*")) - earlier == {backup}
    backup.unlink()
    with connect() as graph:
        assert read_format(graph).version == current_format()
    events = map(json.loads, kg("events", "--all", "--format", "jsonl").stdout.splitlines())
    assert {event["id"] for event in events} >= {event["id"] for event in ANSWERS["events"]}
