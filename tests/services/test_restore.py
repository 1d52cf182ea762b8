import subprocess
import sys

import pytest

from kg.migrations import current_format
from kg.services.errors import Unavailable
from kg.services.neo4j import LocalNeo4j


def test_a_graph_that_cannot_be_opened_may_be_replaced_but_not_unasked(graph, kg, tmp_path):
    (tmp_path / "a.dump").touch()
    record = "MATCH (f:KGFormat) SET f.version = $version"
    graph.write(record, version=current_format() + 1)
    try:
        result = kg("restore", tmp_path / "a.dump")
    finally:
        graph.write(record, version=current_format())
    assert "replaces a graph that cannot be opened now. Give --yes" in result.stderr


REPLACE = """
    for part in ("databases", "transactions"):
        (server.folder / "data" / part / "incoming").mkdir()
        (server.folder / "data" / part / "incoming" / "file").write_text("new")
    server.files.begin_replacement()
"""


def make_old_graph(server):
    for part in ("databases", "transactions"):
        folder = server.folder / "data" / part / "neo4j"
        folder.mkdir(parents=True)
        (folder / "file").write_text("old")


def contents(server):
    return {
        str(file.parent.relative_to(server.folder / "data")): file.read_text()
        for file in server.folder.glob("data/*/*/file")
    }


def run_until_killed(statements, renames=99):
    """Run Python with the local server's lock, and kill it after that many renames, or at the end."""
    script = f"""
import os, pathlib
from kg.services.neo4j import LocalNeo4j
from kg.settings import load_settings

def rename(old, new, left=[{renames}]):
    if not left[0]:
        os._exit(9)
    left[0] -= 1
    os.rename(old, new)

pathlib.Path.rename = rename
server = LocalNeo4j(load_settings())
with server.locked():
    {statements}
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9


@pytest.mark.parametrize("renames", range(5))
def test_a_restore_killed_at_any_rename_is_undone_by_the_next_command(new_home, kg, renames):
    server = LocalNeo4j(new_home)
    make_old_graph(server)
    run_until_killed(REPLACE, renames)
    assert "A restore was interrupted, so the graph from before it is back" in kg("down").stderr
    assert contents(server) == {"databases/neo4j": "old", "transactions/neo4j": "old"}
    assert "interrupted" not in kg("down").stderr


def test_undoing_a_restore_may_itself_be_killed(new_home, kg):
    server = LocalNeo4j(new_home)
    make_old_graph(server)
    run_until_killed(REPLACE)
    run_until_killed("pass", renames=1)
    kg("down")
    assert contents(server) == {"databases/neo4j": "old", "transactions/neo4j": "old"}


def test_workers_stay_out_of_a_graph_that_another_process_is_restoring(graph):
    marker = graph.login.folder / "restoring"
    marker.write_text("0")
    try:
        with pytest.raises(Unavailable, match="being restored"):
            graph.write("CREATE (:Note)")
    finally:
        marker.unlink()
    assert graph.read("MATCH (n:Note) RETURN n") == []


def test_a_killed_backup_keeps_the_last_one_and_its_draft_is_removed(new_home, kg, tmp_path):
    file = tmp_path / "backups" / "a.dump"
    file.parent.mkdir()
    file.write_text("the last backup")
    run_until_killed(
        f"with server.draft_of(pathlib.Path({str(file)!r})) as draft: draft.touch(); os._exit(9)"
    )
    assert sorted(found.name for found in file.parent.iterdir()) == ["a.dump", "a.dump.partial"]
    kg("down")
    assert [found.read_text() for found in file.parent.iterdir()] == ["the last backup"]
