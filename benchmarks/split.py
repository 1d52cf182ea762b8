"""Write a corpus in the native format, with the splits that it lacks drawn by a seeded shuffle.

Each missing part, development or test, takes 15% of the documents that are not in one.
"""

import random
from pathlib import Path

import click

from extract.readers.corpora import read_corpus

SHARE = 0.15


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@click.argument("output", type=click.Path(path_type=Path))
def main(corpus: Path, output: Path) -> None:
    documents = read_corpus(corpus).documents
    splits: dict[str, str] = {document.id: document.split or "train" for document in documents}
    free = sorted(id_ for id_, split in splits.items() if split == "train")
    random.Random(0).shuffle(free)
    size = round(SHARE * len(free))
    for at, name in enumerate(sorted({"dev", "test"} - set(splits.values()))):
        splits |= dict.fromkeys(free[at * size : (at + 1) * size], name)
    placed = (document.model_copy(update={"split": splits[document.id]}) for document in documents)
    output.write_text("".join(d.model_dump_json(exclude_none=True) + "\n" for d in placed), "utf-8")


if __name__ == "__main__":
    main()
