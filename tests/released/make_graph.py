"""The script that made graph.dump, graph.json and answers.json with kg at commit e23513e (format 1).

    python tests/released/make_graph.py PATH/TO/THAT/kg

Those files stand for what users have stored, so never make them again with a later kg. A later format gets
files of its own. All articles here are model-written, and their earthquakes are invented.
"""

import json
import os
import subprocess
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from tempfile import TemporaryDirectory

import neo4j
import neo4j.spatial
import neo4j.time

HERE = Path(__file__).parent
FOLLOWER = ["--where", "magnitude>=5"]


def article(id, source, published, text, **fields):
    return {"id": id, "source": source, "published": published, "text": text, **fields}


FIRST_NEWS = [
    article(
        "lorca-flash",
        "wire",
        "2031-03-03T10:00:00+01:00",
        "A magnitude 5.1 earthquake struck Spain on Monday, killing two people.",
    ),
    article(
        "lorca-weekly",
        "weekly",
        "2031-03-03T11:00:00+01:00",
        "An earthquake shook Lorca, Spain, on Monday, and several roofs fell in.",
    ),
    article(
        "izmir",
        "wire",
        "2031-04-08T09:00:00+03:00",
        "A magnitude 6.4 earthquake hit Izmir, Turkey, on Tuesday, killing 12 people and injuring 80.",
        title="Quake hits Izmir",
        url="https://wire.example/izmir",
    ),
    article(
        "arequipa-low",
        "wire",
        "2031-05-14T08:00:00-05:00",
        "A magnitude 5.6 earthquake struck Arequipa, Peru, on Wednesday. Nobody was hurt.",
    ),
    article(
        "arequipa-high",
        "daily",
        "2031-05-14T09:00:00-05:00",
        "A magnitude 6.2 earthquake shook Arequipa, Peru, on Wednesday, and cracked the cathedral.",
    ),
    article(
        "naples",
        "daily",
        "2031-06-05T12:00:00+02:00",
        "A magnitude 3.9 earthquake rattled Naples, Italy, on Thursday. No damage was reported. "
        "In 1980, a magnitude 6.9 earthquake killed 2,400 people in southern Italy.",
    ),
    article(
        "withdrawn",
        "daily",
        "2031-07-01T12:00:00+09:00",
        "A magnitude 4.4 earthquake struck Sendai, Japan, on Tuesday.",
    ),
    article("council", "daily", "2031-07-02T12:00:00Z", "The town council approved a new library on Monday."),
    article("bonn", "blatt", "2031-07-03T12:00:00Z", "Der Stadtrat hat ein Bad beschlossen.", lang="de"),
]
LATER_NEWS = [
    article(
        "lorca-full",
        "daily",
        "2031-03-03T18:00:00+01:00",
        "A magnitude 5.2 earthquake struck Lorca, Spain, at 8:47 a.m. on Monday, killing nine people. "
        "The quake had a depth of 4 km.",
    ),
    article(
        "lorca-fr",
        "journal",
        "2031-03-04T08:00:00+01:00",
        "Un séisme de magnitude 5,2 a frappé lundi Lorca, en Espagne, faisant au moins dix morts.",
        lang="fr",
    ),
    article(
        "izmir",
        "wire",
        "2031-04-08T09:00:00+03:00",
        "A magnitude 6.4 earthquake hit Izmir, Turkey, on Tuesday, killing 31 people and injuring 200.",
        title="Quake hits Izmir",
        url="https://wire.example/izmir",
        updated="2031-04-08T20:00:00+03:00",
    ),
    # It fits both earlier reports from Arequipa and is more exact, so their two events merge.
    article(
        "arequipa-full",
        "journal",
        "2031-05-14T15:00:00-05:00",
        "A magnitude 5.9 earthquake struck Arequipa, Peru, at 6:12 a.m. on Wednesday, injuring four people.",
    ),
]
FEED = """<rss version="2.0"><channel><title>Coast news</title><item>
<guid isPermaLink="false">coast-1</guid><title>Tremor in Crete</title>
<pubDate>Fri, 01 Aug 2031 08:00:00 GMT</pubDate>
<description>A magnitude 4.2 earthquake shook Heraklion, Greece, on Friday.</description>
</item></channel></rss>"""
CORPUS = """\
Troops B-PER O
entered O B-Movement
Basra B-GPE O

Troops B-PER O
fired O B-Conflict
rockets B-WEA O
at O O
Basra B-GPE O

Pilgrims B-PER O
left O B-Movement
Najaf B-GPE O
"""


def kg(*arguments):
    return subprocess.check_output([sys.argv[1], *map(str, arguments)], text=True)


def rows(*arguments):
    return [json.loads(line) for line in kg(*arguments, "--format", "jsonl").splitlines()]


def write_lines(file, records):
    file.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return file


def corpus_document():
    text, sentences, layers = "", [], ([], [])
    for sentence in CORPUS.split("\n\n"):
        start = len(text)
        for word, *tags in map(str.split, sentence.splitlines()):
            for layer, tag in zip(layers, tags, strict=True):
                if tag != "O":
                    span = {"start": len(text), "end": len(text) + len(word)}
                    layer.append({"id": f"m{len(text)}", "type": tag.removeprefix("B-"), **span})
            text += word + " "
        text += ". "
        sentences.append({"start": start, "end": len(text) - 1})
    return {"id": "war", "text": text, "sentences": sentences, "entities": layers[0], "triggers": layers[1]}


def follow():
    """The ids that the follower announces in a few seconds."""
    command = [sys.argv[1], "events", "--follow", *FOLLOWER, "--format", "jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as follower:
        follower.stderr.readline()
        threading.Timer(8, follower.terminate).start()
        return [json.loads(line)["id"] for line in follower.stdout]


def watch_feed(folder):
    """Leave a feed's state, and its one article waiting for a worker."""
    (folder / "feed.xml").write_text(FEED, encoding="utf-8")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/feed.xml"
        kg("watch", url, "--once")
        server.shutdown()
    return url


def as_json(driver):
    """The whole graph in a form that a test can load without restarting Neo4j."""

    def read(query):
        return [record.value() for record in driver.execute_query(query).records]

    def properties(entity):
        return {name: tagged(value) for name, value in sorted(entity.items())}

    def tagged(value):
        if isinstance(value, neo4j.spatial.Point):
            return {"point": list(value)}
        return {"datetime": value.iso_format()} if isinstance(value, neo4j.time.DateTime) else value

    nodes = read("MATCH (n) RETURN n")
    numbers = {node.element_id: number for number, node in enumerate(nodes)}
    return {
        "schema": read("SHOW CONSTRAINTS YIELD createStatement")
        + read(
            "SHOW INDEXES YIELD createStatement, owningConstraint, type "
            "WHERE owningConstraint IS NULL AND type <> 'LOOKUP' RETURN createStatement"
        ),
        "nodes": [{"labels": sorted(node.labels), "properties": properties(node)} for node in nodes],
        "relationships": [
            {
                "start": numbers[edge.start_node.element_id],
                "type": edge.type,
                "end": numbers[edge.end_node.element_id],
                "properties": properties(edge),
            }
            for edge in read("MATCH ()-[r]->() RETURN r")
        ],
    }


def is_kept(event):
    return all(report["id"] != "withdrawn" for report in event["reports"])


def make(folder):
    kg("ingest", write_lines(folder / "first.jsonl", FIRST_NEWS))
    first_events, announced = rows("events"), follow()
    kg("ingest", write_lines(folder / "later.jsonl", LATER_NEWS))
    announced += follow()
    kg("delete", "withdrawn")
    kg("build-hin", write_lines(folder / "war.jsonl", [corpus_document()]))
    feed = watch_feed(folder)

    [address] = [row["address"] for row in rows("status") if row["service"] == "neo4j"]
    password = (folder / "home" / "neo4j" / "password").read_text(encoding="utf-8").strip()
    with neo4j.GraphDatabase.driver(address, auth=("neo4j", password)) as driver:
        driver.execute_query(
            "MATCH (e:KGEvent {country: 'TR'}) "
            "CREATE (:Appeal {name: 'Izmir appeal'})-[:RAISES_FOR {since: 2031}]->(e) "
            "CREATE (:Article {title: 'A note of my own'})"
        )
        graph = as_json(driver)
    answers = {
        "follower": FOLLOWER,
        "announced": announced,
        "feed": feed,
        "first_events": first_events,
        "events": rows("events"),
        "old_ids": {event["id"]: rows("events", event["id"])[0] for event in first_events if is_kept(event)},
        "templates": [json.loads(line) for line in kg("events", "--templates").splitlines()],
    }
    kg("export-matrix", "--output", folder / "matrix.csv")
    answers["matrix"] = (folder / "matrix.csv").read_text(encoding="utf-8")
    for name, content in ("graph", graph), ("answers", answers):
        (HERE / f"{name}.json").write_text(json.dumps(content, ensure_ascii=False) + "\n", encoding="utf-8")
    kg("backup", HERE / "graph.dump", "--yes")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        os.environ["KG_HOME"] = str(Path(name, "home"))
        try:
            make(Path(name))
        finally:
            kg("down")
