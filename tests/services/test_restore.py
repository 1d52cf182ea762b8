from kg.migrations import current_format


def test_a_graph_that_cannot_be_opened_may_be_replaced_but_not_unasked(graph, kg, tmp_path):
    (tmp_path / "a.dump").touch()
    record = "MATCH (f:KGFormat) SET f.version = $version"
    graph.write(record, version=current_format() + 1)
    try:
        result = kg("restore", tmp_path / "a.dump")
    finally:
        graph.write(record, version=current_format())
    assert "replaces a graph that cannot be opened now. Give --yes" in result.stderr
