"""`kg paths`: how two mentions of a network connect."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from kg.cli.output import format_option, note, print_rows

if TYPE_CHECKING:
    from kg.network.paths import Order, Step

TABLE_ROWS = 10


def _evidence(steps: "Sequence[Step]", output_format: str) -> dict[str, Any]:
    example = {"example": " → ".join([steps[0].source, *(step.target for step in steps)])}
    if output_format == "jsonl":
        return example | {"steps": [asdict(step) for step in steps]}
    sentences = dict.fromkeys(f"[{step.document}] {step.sentence}" for step in steps)
    return example | {"sentences": "\n".join(sentences)}


def _refuse_unused(has_target: bool) -> None:
    context = click.get_current_context()
    unused = ("via",) if has_target else ("target_type", "length", "damping", "order")
    for option in context.command.params:
        if option.name in unused and context.get_parameter_source(option.name) != ParameterSource.DEFAULT:
            raise click.UsageError(f"{option.opts[0]} {'does not go with' if has_target else 'needs'} --to.")


@click.command()
@click.option("--name", help="The network. Not needed when there is only one.")
@click.option("--from", "source", required=True, metavar="TEXT", help="An entity or a trigger, in any case.")
@click.option("--to", "target", metavar="TEXT", help="Another one.")
@click.option("--from-type", "source_type", metavar="TYPE", help="For a text that has several types.")
@click.option("--to-type", "target_type", metavar="TYPE", help="The same for --to.")
@click.option("--length", type=int, help="The most edges in a path.  [default: 3, or 4 if that finds none]")
@click.option("--damping", default=0.4, show_default=True, help="How much hubs are discounted, from 0 to 1.")
@click.option("--sort", "order", type=click.Choice(["dwpc", "count"]), default="dwpc", show_default=True)
@click.option("--via", metavar="TYPE", help="Without --to: compare only by neighbours of this type.")
@click.option(
    "--top",
    type=click.IntRange(1, 10**9),
    help=f"How many to print.  [default: {TABLE_ROWS} in a table, all in other formats]",
)
@format_option
def paths(
    name: str | None,
    source: str,
    target: str | None,
    source_type: str | None,
    target_type: str | None,
    length: int | None,
    damping: float,
    order: "Order",
    via: str | None,
    top: int | None,
    output_format: str,
) -> None:
    """Show how two mentions connect or, without --to, the mentions most like one.

    `count` is the number of paths that follow a meta-path, and `dwpc` the degree-weighted path count, in
    which a path through hubs counts for less. `pathsim` is 1 for mentions with the same neighbours.
    """
    _refuse_unused(target is not None)
    from kg.graph import connect
    from kg.network.paths import Mention, connections, similar_mentions

    is_cut = top is None and output_format == "table"
    start, wanted = Mention(source, source_type), TABLE_ROWS + 1 if is_cut else top
    with connect() as graph:
        if target is None:
            columns, nothing = (
                ["text", "type", "pathsim", "shared"],
                "No mention of its type shares a neighbour.",
            )
            rows = [
                {column: getattr(similar, column) for column in columns}
                | _evidence(similar.steps, output_format)
                for similar in similar_mentions(graph, name, start, via=via, top=wanted)
            ]
        else:
            columns, nothing = (
                ["pattern", "length", "count", "dwpc"],
                f"No path has {length or 4} edge(s) or fewer.",
            )
            end = Mention(target, target_type)
            found = connections(
                graph, name, start, end, length=length, damping=damping, order=order, top=wanted
            )
            rows = [
                {"pattern": " → ".join(one.types), "length": len(one.steps), "types": one.types}
                | {"count": one.count, "dwpc": one.dwpc}
                | _evidence(one.steps, output_format)
                for one in found
            ]
    print_rows([*columns, "example", "sentences"], rows[:TABLE_ROWS] if is_cut else rows, output_format)
    if not rows:
        note(nothing)
    elif is_cut and len(rows) > TABLE_ROWS:
        note(f"These are the top {TABLE_ROWS}. --top N gives more, and --format csv all.")
