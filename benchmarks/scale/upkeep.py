"""Time the commands that go through a whole graph: export, backup, restore, migration and `kg reprocess`.

\b
    python -m benchmarks.scale.upkeep copying FOLDER
    python -m benchmarks.scale.upkeep upgrading FOLDER RELEASE

FOLDER is where the graphs were built. RELEASE is a checkout of an earlier release. Each cell gives the
seconds on the clock, and the most memory that `kg` or a tool of its own held.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.scale.build import KEPT, graph_of
from benchmarks.scale.homes import Cost, Home
from benchmarks.scale.year import ARTICLES, ARTICLES_A_FILE, file_names

_FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)

Steps = Iterator[tuple[str, Cost | str]]


def print_costs(folder: Path, sizes: Sequence[int], steps: Callable[[int, Home], Steps]) -> None:
    """Take the steps once for each size, each time with an empty home to work in."""
    cells = defaultdict[str, list[str]](list)
    for articles in sizes:
        with TemporaryDirectory(dir=folder) as scratch:
            empty = Home(Path(scratch, "home"))
            try:
                for name, cost in steps(articles, empty):
                    cells[name].append(str(cost))
            finally:
                empty.run("down")
    print(f"| articles | {' | '.join(f'{size:,}' for size in sizes)} |\n{'|---' * (len(sizes) + 1)}|")
    for name, row in cells.items():
        print(f"| {name} | {' | '.join(row)} |")


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("folder", type=_FOLDER)
@click.option("--articles", "sizes", multiple=True, type=int, default=(*KEPT, ARTICLES), show_default=True)
def copying(folder: Path, sizes: Sequence[int]) -> None:
    """Export each graph, back it up, and restore it into an empty home."""

    def steps(articles: int, empty: Home) -> Steps:
        home, backup = graph_of(folder, articles), empty.folder.with_name("backup.dump")
        for form in "csv", "jsonl":
            yield f"Export of all events as {form}", home.run("events", "--all", "--format", form)
        yield "Export of all templates", home.run("events", "--templates", "--format", "jsonl")
        yield "Backup", home.run("backup", backup)
        yield "Restore", empty.run("restore", backup)

    print_costs(folder, sizes, steps)


@main.command()
@click.argument("folder", type=_FOLDER)
@click.argument("release", type=_FOLDER)
@click.option("--articles", "sizes", multiple=True, type=int, default=KEPT, show_default=True)
def upgrading(folder: Path, release: Path, sizes: Sequence[int]) -> None:
    """Have the release store the articles, and then upgrade its graph as the changelog says."""

    def steps(articles: int, home: Home) -> Steps:
        news = [folder / "year" / file_names(number + 1)[0] for number in range(articles // ARTICLES_A_FILE)]
        with chdir(release):  # Python looks for `kg` in the working folder first.
            home.run("ingest", *news)
        yield "Migration, with its backup", home.run("events")
        yield "`kg reprocess`", home.run("reprocess")

    print_costs(folder, sizes, steps)


if __name__ == "__main__":
    main()
