"""Building a corpus's typed network, and reading its meta-paths and matrices."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TextIO, cast

import click

from kg.cli.consent import confirm, yes_option
from kg.cli.corpus import CorpusArgument, corpus_argument
from kg.cli.output import format_option, note, print_rows, write_csv
from kg.cli.paths import paths

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from extract.documents import Split
    from extract.training.matrix import MatrixKind
    from kg.network.metapaths import Order
    from kg.store.connection import Row

TABLE_ROWS = 20

name_option = click.option("--name", help="The network. Not needed when there is only one.")
length_option = click.option(
    "--length", default=3, show_default=True, help="Edges in a path: 3 is entity, trigger, entity, trigger."
)


@click.command("build-hin")
@partial(corpus_argument, required=False)
@click.option(
    "--from-graph", is_flag=True, help="Take the stored articles and their templates, in place of CORPUS."
)
@click.option("--name", help="The network's name.  [default: the stem of CORPUS, or news]")
@click.option(
    "--split",
    "only",
    type=click.Choice(["train", "dev", "test"]),
    multiple=True,
    help="Take only this part of the corpus. May be repeated.",
)
@click.option("--domain", help="A domain file or a packaged domain, whose map gives coarser types.")
def build_hin(
    corpus: CorpusArgument | None,
    from_graph: bool,
    name: str | None,
    only: "tuple[Split, ...]",
    domain: str | None,
) -> None:
    """Write the network of entities and triggers that share a sentence.

    A network of the same name is replaced whole or not at all.
    """
    if from_graph == (corpus is not None):
        raise click.UsageError("Give either CORPUS or --from-graph.")
    if from_graph and only:
        raise click.UsageError("--split does not go with --from-graph, as stored articles have no splits.")
    from rich.console import Console

    from extract.domains.schema import Domain
    from kg.graph import connect
    from kg.network import build_network, stored

    coarse = Domain.read(domain).coarse if domain else {}
    read = corpus.load(only or None) if corpus else None
    with connect() as graph, Console(stderr=True).status("Building") as status:
        documents = read.documents if read else stored.stored_documents(graph)
        usual_name = read.name if read else stored.DEFAULT_NAME
        network = build_network(graph, usual_name if name is None else name, documents, coarse, status.update)
    note(
        f"Built network {network.name!r}. Documents: {network.documents:,}, "
        f"entities: {network.entities:,}, triggers: {network.triggers:,}, edges: {network.edges:,}."
    )
    if not network.edges:
        note("No sentence holds both an entity and a trigger, so there are no meta-paths.")


@click.command()
@name_option
@length_option
@click.option(
    "--top",
    type=click.IntRange(min=1),
    help=f"How many to print.  [default: {TABLE_ROWS} in a table, all in other formats]",
)
@click.option(
    "--sort", "order", type=click.Choice(["count", "probability"]), default="count", show_default=True
)
@format_option
def metapaths(name: str | None, length: int, top: int | None, order: "Order", output_format: str) -> None:
    """List a network's meta-paths of length 1, 3 or 5.

    `count` is the number of walks that follow one. `probability` is the chance that a random walk from its
    first type does.
    """
    from kg.graph import connect
    from kg.network import meta_paths

    is_cut = top is None and output_format == "table"
    with connect() as graph:
        found = meta_paths(graph, name, length, TABLE_ROWS + 1 if is_cut else top, order)
    rows = (
        {
            "pattern": p.pattern,
            "length": length,
            "count": p.count,
            "probability": p.probability,
            "types": p.types,
        }
        for p in (found[:TABLE_ROWS] if is_cut else found)
    )
    print_rows(["pattern", "length", "count", "probability"], rows, output_format)
    if is_cut and len(found) > TABLE_ROWS:
        note(f"These are the top {TABLE_ROWS}. --top N gives more, and --format csv all.")


@click.command("export-matrix")
@name_option
@click.option(
    "--kind",
    type=click.Choice(["direct", "paper", "walk"]),
    default="paper",
    show_default=True,
    help="direct: co-occurrences. paper: the paper's meta-path matrix. walk: a random walk.",
)
@length_option
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, allow_dash=True), default="-", help="[default: stdout]"
)
def export_matrix(name: str | None, kind: "MatrixKind", length: int, output: str) -> None:
    """Write an entity-type by trigger-type matrix as CSV, not normalised."""
    from kg.graph import connect
    from kg.network import type_matrix

    with connect() as graph:
        matrix = type_matrix(graph, name, kind, length)
    values = (matrix.values.astype(int) if kind == "direct" else matrix.values).tolist()
    # A trigger type may itself be called entity_type, and the cells of a row go by their column's name.
    corner = "entity_type"
    while corner in matrix.trigger_types:
        corner += "_"
    columns = [corner, *matrix.trigger_types]
    rows = (
        dict(zip(columns, [entity_type, *row], strict=True))
        for entity_type, row in zip(matrix.entity_types, values, strict=True)
    )
    with click.open_file(output, "w", encoding="utf-8") as file:
        write_csv(columns, rows, cast(TextIO, file))


@click.command("export-network")
@name_option
@click.option(
    "-o",
    "--output",
    "folder",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder.",
)
@yes_option
def export_network(name: str | None, folder: Path, yes: bool) -> None:
    """Write a network's nodes.csv and edges.csv."""
    from kg.graph import connect
    from kg.network import export, find_network

    files = [folder / f"{table}.csv" for table in export.TABLES]
    # A killed export leaves these in plain sight, and the next one takes them over.
    drafts = {table: folder / f"{table}.csv.partial" for table in export.TABLES}

    def write(table: str, columns: "Sequence[str]", rows: "Iterable[Row]") -> None:
        with drafts[table].open("w", encoding="utf-8", newline="") as file:
            write_csv(columns, rows, file)

    if existing := [str(file) for file in files if file.exists()]:
        confirm(f"This overwrites {' and '.join(existing)}.", yes)
    with connect() as graph:
        name = find_network(graph, name).name
        folder.mkdir(parents=True, exist_ok=True)
        try:
            network = export.export_network(graph, name, write)
            for file, draft in zip(files, drafts.values(), strict=True):
                draft.replace(file)
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)
    note(f"Wrote {network.entities + network.triggers:,} node(s) and {network.edges:,} edge(s) to {folder}.")


COMMANDS = (build_hin, metapaths, paths, export_matrix, export_network)
