"""Time `kg paths` between a corpus's biggest hubs, beside a command that reads only stored meta-paths.

    python benchmarks/paths.py CORPUS

It writes a network of its own to the graph, and deletes it afterwards. Times are wall-clock seconds for the
whole command: the first run, in which Neo4j may plan the query, and the median of five more.
"""

import argparse
import statistics
import subprocess
import sys
import time
import uuid
from collections import Counter
from pathlib import Path

from extract.readers.corpora import read_corpus
from kg.graph import connect
from kg.network import build_network, delete_network
from kg.network.cooccurrence import count_cooccurrences


def seconds(*arguments: str) -> tuple[float, float]:
    runs = []
    for _ in range(6):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "kg", *arguments], check=True, capture_output=True)
        runs.append(time.perf_counter() - start)
    return runs[0], statistics.median(runs[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    documents = read_corpus(parser.parse_args().corpus).documents
    edges = count_cooccurrences(documents, {}).edges
    (e1, e2), (t1, t2) = (
        [text for text, _ in Counter(edge[side].text for edge in edges).most_common(2)] for side in (0, 1)
    )
    cases = [
        ("--from", e1, "--to", e2),
        ("--from", e1, "--to", t1),
        ("--from", e1, "--to", e2, "--length", "4"),
        ("--from", t1, "--to", t2, "--length", "4"),
        ("--from", e1),
        ("--from", t1),
    ]
    name = f"benchmark-{uuid.uuid4().hex[:8]}"
    with connect() as graph:
        print(f"{build_network(graph, name, documents).edges:,} edges")
        try:
            _, baseline = seconds("metapaths", "--name", name)
            print(f"{'kg metapaths':60} {baseline:16.2f} s")
            for case in cases:
                first, usual = seconds("paths", "--name", name, *case)
                print(f"{' '.join(case):60} first {first:4.2f}, {usual:4.2f} s, ratio {usual / baseline:.1f}")
        finally:
            delete_network(graph, name)


if __name__ == "__main__":
    main()
