"""INPUT... and its options, the same for every command that reads news."""

import codecs
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar

import click

from kg.cli.output import note

if TYPE_CHECKING:
    from extract.documents import Article
    from extract.readers.catalogues import CatalogueRecord, Skipped
    from extract.readers.news import BadRecord, Note, PassedOver, ReadOptions

T = TypeVar("T")
_FIELDS = ("id", "source", "lang", "title", "published", "updated", "url", "text")


@dataclass
class Inputs:
    """The news that a command was given. Iterating yields articles, and reports bad records on stderr."""

    names: tuple[str, ...]
    options: "ReadOptions"
    faults: int = 0

    def __iter__(self) -> Iterator["Article"]:
        from extract.readers.news import read_articles

        return self._sound(read_articles(self.names, self.options))

    def with_records(self) -> Iterator["Article | CatalogueRecord | Skipped"]:
        """The articles, and the records of any catalogue among the inputs."""
        from extract.readers.news import read_sources

        return self._sound(read_sources(self.names, self.options))

    def _sound(self, read: Iterator["T | BadRecord | Note | PassedOver"]) -> Iterator[T]:
        from extract.readers.news import BadRecord, Note, PassedOver

        for found in read:
            if isinstance(found, BadRecord):
                self.report(str(found))
            elif isinstance(found, Note | PassedOver):
                note(str(found))
            else:
                yield found

    def report(self, fault: str) -> None:
        """Print a fault that does not stop the command, but makes its exit status 1."""
        self.faults += 1
        note(fault)


def _columns(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    columns = {field.strip().lower(): name for field, _, name in (pair.partition("=") for pair in pairs)}
    if not all(field in _FIELDS and name for field, name in columns.items()):
        raise click.BadParameter(f"write FIELD=NAME, where FIELD is one of {', '.join(_FIELDS)}.")
    return columns


def known_encoding(_context: click.Context, _option: click.Parameter, name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise click.BadParameter(f"{name!r} is not an encoding. Try utf-8, cp1252 or utf-16.") from None
    return codecs.lookup(name).name


_PARAMETERS = (
    click.option("--source", help="Where the articles come from, if they do not say. Ids count within it."),
    click.option("--lang", help="The language of articles that do not give one. [default: detected]"),
    click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="FIELD=NAME",
        callback=_columns,
        help="Your name for a field, such as text=Story, or text=fields.body in nested JSON.",
    ),
    click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read 03/04/2031."),
    click.option(
        "--encoding", default="utf-8", show_default=True, callback=known_encoding, help="Of text files."
    ),
    click.option(
        "--input-format",
        type=click.Choice(["text", "jsonl", "json", "csv", "html", "xml", "pdf", "docx", "xlsx", "eml"]),
        help="[default: from each file's name and first line]",
    ),
    click.option(
        "--parse-seconds",
        type=click.FloatRange(0, 86_400, min_open=True),
        help="The processor time that one document, such as a page or a PDF, may take. [default: 10]",
    ),
)


def news_inputs(command: Callable[..., None], *, required: bool = True) -> Callable[..., None]:
    """Give a command INPUT... and its options as one argument, `inputs`, and exit with 1 after any fault."""

    @wraps(command)
    def run(names: tuple[str, ...], input_format: Any, parse_seconds: float | None, **others: Any) -> None:
        from extract.readers.news import ReadOptions

        given = {key: others.pop(key) for key in ("source", "lang", "columns", "date_order", "encoding")}
        if parse_seconds is not None:
            given["parse_seconds"] = parse_seconds
        inputs = Inputs(names, ReadOptions(format=input_format, **given))
        command(inputs=inputs, **others)
        if inputs.faults:
            raise click.ClickException(f"{inputs.faults:,} record(s) or file(s) had faults: see above.")

    for parameter in reversed(_PARAMETERS):
        run = parameter(run)
    metavar = "INPUT..." if required else "[INPUT]..."
    paths = click.Path(allow_dash=True)
    return click.argument("names", metavar=metavar, nargs=-1, required=required, type=paths)(run)
