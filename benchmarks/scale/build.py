"""Build the graphs of 2,000, 20,000 and 200,000 articles by `kg ingest`, and show what an article costs.

python -m benchmarks.scale.build DATA FOLDER [--articles 200000]

The smaller graphs are backups of the largest on its way. Run it again to go on after an interruption.
"""

import json
from itertools import pairwise
from pathlib import Path

import click

from benchmarks.scale.homes import Home
from benchmarks.scale.year import ARTICLES, ARTICLES_A_FILE, file_names, write_year

KEPT = (2_000, 20_000)
_ARTICLES_A_COMMAND = 10_000


def graph_of(folder: Path, articles: int) -> Home:
    """The graph of that size, with its server running. A smaller one is first restored from its backup."""
    home = Home.of(folder, articles)
    if not home.folder.exists():
        home.run("restore", folder / f"{articles}.dump")
    home.run("up")
    return home


def _ingest(home: Home, year: Path, first: int, last: int) -> dict[str, float]:
    """The processor's milliseconds for each article, the catalogue's records of the same days included."""
    numbers = range(first // ARTICLES_A_FILE + 1, last // ARTICLES_A_FILE + 1)
    cost = home.run("ingest", *(year / name for number in numbers for name in reversed(file_names(number))))
    each = 1000 / (last - first)
    return {"articles": last, "kg": each * cost.processor, "neo4j": each * cost.neo4j, "MB": cost.megabytes}


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--articles", "count", default=ARTICLES, type=click.IntRange(max(KEPT), ARTICLES))
def main(data: Path, folder: Path, count: int) -> None:
    year, log, home = folder / "year", folder / "build.jsonl", Home.of(folder, ARTICLES)
    if not (year / file_names(ARTICLES // ARTICLES_A_FILE)[-1]).exists():
        write_year(data, year)
    steps = list(map(json.loads, log.read_text().splitlines())) if log.exists() else []
    home.run("up")
    stops = sorted({0, *KEPT, *range(0, count + 1, _ARTICLES_A_COMMAND)})
    for first, last in list(pairwise(stops))[len(steps) :]:
        if first in KEPT and not (backup := folder / f"{first}.dump").exists():
            home.run("backup", backup)
        steps.append(_ingest(home, year, first, last))
        log.write_text("".join(f"{json.dumps(step)}\n" for step in steps))
    print("| up to article | ms an article in kg | in Neo4j | together | MB in kg |\n|---|---|---|---|---|")
    for step in steps:
        cells = (step["kg"], step["neo4j"], step["kg"] + step["neo4j"])
        print(f"| {step['articles']:,} | {' | '.join(f'{ms:.1f}' for ms in cells)} | {step['MB']:.0f} |")


if __name__ == "__main__":
    main()
