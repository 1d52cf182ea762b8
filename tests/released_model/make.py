"""How the model in this folder and its expected output were made. Run it with the code of commit e23513e.

The corpus is the packaged, model-written sample, with a realis added to each event.
"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
TRAINING = ("--tagger", "bilstm", "--matrix", "none", "--epochs", 4, "--folds", 2, "--threads", 1)


def kg(*arguments):
    command = [sys.executable, "-P", "-m", "kg", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


with TemporaryDirectory() as name:
    sample = Path(name)
    kg("corpus", "get", "sample", sample)
    for path in (sample / "corpus").iterdir():
        documents = list(map(json.loads, path.read_bytes().splitlines()))
        for event in (event for document in documents for event in document["events"]):
            event["attributes"] = {"realis": "Actual" if event.get("main") else "Other"}
        path.write_text("".join(json.dumps(document) + "\n" for document in documents))
    kg("train", sample / "corpus", "-o", HERE / "model", "--domain", HERE / "domain.toml", *TRAINING)
    (HERE / "news.jsonl").write_bytes((sample / "news.jsonl").read_bytes())
expected = kg("extract", HERE / "news.jsonl", "--model", HERE / "model", "--format", "jsonl")
(HERE / "expected.jsonl").write_bytes(expected)
