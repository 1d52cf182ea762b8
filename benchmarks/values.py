"""Score the normalisers on a labelled corpus's own spans.

python benchmarks/values.py train.jsonl dev.jsonl
"""

import json
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

from extract.text.detect import detect_language
from extract.text.lexicon import LANGUAGES
from extract.values import KINDS, Context, find_mentions, normalise

KIND_OF = {
    "DATE": "date",
    "TIME": "time",
    "LOCATION": "place",
    "MAGNITUDE": "number",
    "DEATHS": "count",
    "INJURED": "count",
    "DEPTH": "length",
    "COORDINATES": "coordinates",
}


def checks(document: dict[str, Any]) -> list[tuple[str, bool]]:
    text, lang = document["text"], document["lang"]
    main: dict[str, Any] = next((event for event in document["events"] if event.get("main")), {})
    own = main.get("slots", {}).get("location", [])
    entities = sorted(document["entities"], key=lambda entity: entity["id"] not in own)
    places = [(entity["start"], entity["end"]) for entity in entities if entity["type"] == "LOCATION"]
    context = Context(text, lang, document.get("published"), places)
    found = {kind: find_mentions(kind, text, lang) for kind in KINDS if KINDS[kind].mention_pattern}
    results = [("language detected", detect_language(text, LANGUAGES) == lang)]
    for entity in entities:
        kind, span, gold = KIND_OF[entity["type"]], (entity["start"], entity["end"]), entity.get("value")
        value = normalise(kind, *span, context).value
        if kind in found:
            results.append((f"{kind}: span found exactly", span in found[kind]))
        if kind == "date":
            form = "null" if gold is None else "day" if len(gold) == len("2031-03-03") else "month or year"
            results.append((f"date: right where gold is {form}", value == gold))
        elif gold is not None:
            results.append((f"{kind}: right", value == gold))
        elif entity["id"] in own and main.get("cluster") and isinstance(value, dict):
            results.append(("place: has a position", value["latitude"] is not None))
            results.append(("place: has a country", value["country"] is not None))
            if value["country"]:
                results.append(
                    ("place: that country is the event's", main["cluster"].endswith(str(value["country"])))
                )
    return results


def main(paths: list[str]) -> None:
    documents = [json.loads(line) for path in paths for line in Path(path).read_bytes().splitlines()]
    started = time.process_time()
    tally = Counter(result for document in documents for result in checks(document))
    spent = time.process_time() - started
    for name in sorted({name for name, _ in tally}):
        right, total = tally[name, True], tally[name, True] + tally[name, False]
        print(f"{name:40} {right:5} / {total:<5} {right / total:.1%}")
    print(f"{1000 * spent / len(documents):.1f} ms an article, loading included")


if __name__ == "__main__":
    main(sys.argv[1:])
