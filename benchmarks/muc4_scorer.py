"""Score GTT's published predictions with our CEAF-REE. Its own scorer gives 61.69 / 42.36 / 50.23.

python benchmarks/muc4_scorer.py MUC4_CORPUS preds_gtt.out
"""

import json
import sys
from pathlib import Path
from typing import Any

from extract.readers.corpora import read_corpus
from extract.scoring.ceaf import ceaf_ree
from extract.templates import Extraction, Filler, Quote, Template


def _template(predicted: dict[str, Any]) -> Template:
    slots = {
        role: tuple(
            Filler(first, 0, 0, 1.0, mentions=tuple(Quote(text, 0, 0, 1.0) for text in rest))
            for first, *rest in entities
        )
        for role, entities in predicted.items()
        if role != "incident_type"
    }
    return Template(predicted["incident_type"], False, 1.0, (), slots)


def main(corpus: Path, predictions: Path) -> None:
    documents = read_corpus(corpus, only={"test"}).documents
    by_key = json.loads(predictions.read_bytes())
    # TST3-MUC4-0001 has the key 30001.
    found = (by_key[document.id[3] + document.id[-4:]]["pred_templates"] for document in documents)
    extractions = [Extraction(None, "en", tuple(map(_template, templates))) for templates in found]
    for name, score in ceaf_ree(documents, extractions).items():
        print(f"{name:14}{score.precision:8.2%}{score.recall:8.2%}{score.f1:8.2%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
