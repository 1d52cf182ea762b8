"""The processor time and peak memory of `kg train` on a corpus, against a tenth of it.

Further options go to `kg train`.
"""

import os
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from extract.readers.corpora import NOT_TEST, read_corpus
from extract.readers.corpora.formats import native
from kg.cli.output import print_rows


def train(corpus: Path, options: tuple[str, ...]) -> dict[str, int]:
    """Train in a new process, and return what that used."""
    command = [sys.executable, "-m", "kg", "train", str(corpus), "-o", str(corpus.with_suffix("")), *options]
    _, status, usage = os.wait4(os.posix_spawn(sys.executable, command, os.environ), 0)
    if status:
        raise click.ClickException("Training failed.")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return {"seconds": round(usage.ru_utime + usage.ru_stime), "MB": peak // 10**6}


@click.command(help=__doc__, context_settings={"ignore_unknown_options": True})
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@click.argument("train_options", nargs=-1, type=click.UNPROCESSED)
def main(corpus: Path, train_options: tuple[str, ...]) -> None:
    documents = list(read_corpus(corpus, only=NOT_TEST).documents)
    random.Random(0).shuffle(documents)
    rows = []
    with TemporaryDirectory() as scratch:
        for one_in in 10, 1:
            part, path = documents[::one_in], Path(scratch, f"one-in-{one_in}.jsonl")
            native.write(part, path)
            rows.append({"documents": len(part), **train(path, train_options)})
    ratios = {name: round(rows[1][name] / rows[0][name], 1) for name in rows[0]}
    print_rows(list(ratios), [*rows, {name: f"{ratio} times" for name, ratio in ratios.items()}], "table")


if __name__ == "__main__":
    main()
