"""The graph that kg wrote in format 1, and what that kg said of it. See tests/released/make_graph.py."""

import json
from datetime import datetime
from pathlib import Path

from neo4j.spatial import WGS84Point

FOLDER = Path(__file__).parents[1] / "released"
DUMP = FOLDER / "graph.dump"
ANSWERS = json.loads((FOLDER / "answers.json").read_text(encoding="utf-8"))


def _typed(record):
    if record.keys() == {"point"}:
        return WGS84Point(record["point"])
    return datetime.fromisoformat(record["datetime"]) if record.keys() == {"datetime"} else record


CONTENT = json.loads((FOLDER / "graph.json").read_text(encoding="utf-8"), object_hook=_typed)


def load_released_graph(graph):
    """Replace all nodes with the released graph's, its format record included, and add its schema."""
    graph.run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS")
    statements = [text.replace(" FOR ", " IF NOT EXISTS FOR ", 1) for text in CONTENT["schema"]]
    graph.transact(lambda transaction: [transaction.run(text).consume() for text in statements])
    graph.write(
        """
        UNWIND $nodes AS row CREATE (n) SET n:$(row.labels), n = row.properties
        WITH collect(n) AS nodes
        UNWIND $relationships AS row WITH nodes[row.start] AS a, nodes[row.end] AS b, row
        CREATE (a)-[r:$(row.type)]->(b) SET r = row.properties
        """,
        nodes=CONTENT["nodes"],
        relationships=CONTENT["relationships"],
    )
