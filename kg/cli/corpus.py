"""`kg corpus`, and the CORPUS argument that other commands share."""

import functools
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kg.cli.inputs import Inputs, known_encoding, news_inputs
from kg.cli.output import format_option, note, print_rows

if TYPE_CHECKING:
    from extract.documents import Document, Split
    from extract.readers.corpora import Corpus


@dataclass(frozen=True, slots=True)
class CorpusArgument:
    """A corpus and how to read it, as given on the command line."""

    path: Path
    splits: Path | None
    trigger_types: tuple[str, ...]
    encoding: str
    parser: str | None

    def read(self, only: "Collection[Split | None] | None" = None, keep_going: bool = False) -> "Corpus":
        from extract.readers.corpora import read_corpus
        from extract.readers.corpora.notices import Notices

        corpus = read_corpus(
            self.path,
            only=only,
            splits=self.splits,
            trigger_types=self.trigger_types,
            encoding=self.encoding,
            keep_going=keep_going,
        )
        if self.parser is None:
            return corpus
        from extract.readers.corpora.parse import with_derived_triggers

        documents = with_derived_triggers(corpus.documents, self.parser, notices := Notices())
        return replace(corpus, documents=documents, notices=corpus.notices + notices.all())

    def load(self, only: "Collection[Split | None] | None" = None) -> "Corpus":
        """Read the splits in `only`, and tell the user what was repaired or left out."""
        corpus = self.read(only)
        for notice in corpus.notices:
            note(str(notice))
        return corpus


def corpus_argument(command: Callable[..., None], *, required: bool = True) -> Callable[..., None]:
    """Give a command CORPUS and its reading options, as one parameter `corpus: CorpusArgument | None`."""

    @click.argument("corpus", type=click.Path(exists=True, path_type=Path), required=required)
    @click.option(
        "--splits",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="A folder with train.txt, dev.txt and test.txt, which list document names.",
    )
    @click.option(
        "--trigger-types",
        multiple=True,
        metavar="TYPE,...",
        help="The span types that are triggers, in a format that has only flat spans.",
    )
    @click.option(
        "--derive-triggers",
        metavar="SPACY_MODEL",
        help="For a corpus with no triggers: take the root of each sentence, as this model parses it.",
    )
    @click.option(
        "--encoding", default="utf-8", show_default=True, callback=known_encoding, help="Of the corpus."
    )
    @functools.wraps(command)
    def with_corpus(
        *args: Any, corpus: Path, trigger_types: tuple[str, ...], encoding: str, **rest: Any
    ) -> None:
        types = tuple(name.strip() for given in trigger_types for name in given.split(",") if name.strip())
        given = CorpusArgument(corpus, rest.pop("splits"), types, encoding, rest.pop("derive_triggers"))
        command(*args, corpus=given if corpus else None, **rest)

    return with_corpus


@click.group("corpus")
def corpus_group() -> None:
    """Fetch, check and convert annotated corpora.

    A corpus is a file, a folder or a zip or tar archive, in one of these formats: native JSON Lines, brat,
    CoNLL columns, Hugging Face's tokens and tags, Label Studio, doccano, ACE 2005 (.sgm with .apf.xml),
    OneIE or TextEE, JMEE, CASIE, MUC-4 as GTT has it, or the file of the cross-supervised paper.
    """


@corpus_group.command()
@click.argument("name", required=False)
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(file_okay=False, path_type=Path))
def get(name: str | None, folder: Path | None) -> None:
    """Fetch a public corpus into DIR, which is NAME by default. Without NAME, list them."""
    from extract.readers.corpora.fetch import catalogue, fetch
    from extract.readers.corpora.sample import ABOUT, write_sample
    from kg.services.progress import waiting

    public = catalogue()
    if name is None:
        rows = [{"name": name, "about": one.about, "terms": one.terms} for name, one in public.items()]
        print_rows(("name", "about", "terms"), [{"name": "sample", "about": ABOUT}, *rows], "table")
        return
    if name not in ("sample", *public):
        raise click.ClickException(f"No corpus is called {name}. Choose one of sample, {', '.join(public)}.")
    folder = folder or Path(name)
    if name == "sample":
        sample = write_sample(folder)
        note(f"{ABOUT}. The corpus is in {sample.corpus}, and the news in {sample.news}.")
        return
    note(f"{public[name].about}.\nCredit: {public[name].credit}\nTerms: {public[name].terms}")
    with waiting(f"Downloading {name}"):
        fetch(public[name], folder)
    note(f"The checksum is right. The corpus is in {folder}.")


@corpus_group.command()
@corpus_argument
@format_option
def check(corpus: CorpusArgument, output_format: str) -> None:
    """Count what a corpus holds, and report repairs, bad offsets, rare labels and overlap between splits.

    The exit status is 1 if a record is so malformed that other commands would stop at it.
    """
    from extract.readers.corpora.check import count_contents, warnings

    found = corpus.read(keep_going=True)
    counts = count_contents(found.documents)
    named: tuple[Split, ...] = ("train", "dev", "test")
    splits = [split for split in named if found.part(split)]
    rows: list[dict[str, Any]] = [
        {
            "kind": one.kind,
            "name": one.name,
            "count": one.by_split.total(),
            **{s: one.by_split[s] for s in splits},
        }
        for one in counts
    ]
    remarks = [
        {"kind": kind, "name": notice.what, "count": notice.count, "example": notice.first}
        for kind, notices in (("reading", found.notices), ("warning", warnings(found.documents, counts)))
        for notice in notices
    ]
    note(f"Format: {', '.join(found.formats) or 'native'}.")
    if output_format == "table":
        print_rows(("kind", "name", "count", *splits), rows, output_format)
        if remarks:
            click.echo()
            print_rows(("kind", "name", "count", "example"), remarks, output_format)
    else:
        print_rows(("kind", "name", "count", *splits, "example"), rows + remarks, output_format)
    for fault in found.faults:
        note(fault)
    if found.faults:
        raise click.ClickException(f"{len(found.faults):,} record(s) are malformed: see above.")


def _target_options(command: Callable[..., None]) -> Callable[..., None]:
    formats = click.Choice(["native", "brat", "label-studio"])
    command = click.option("--to", type=formats, default="native", show_default=True, help="The format.")(
        command
    )
    where = "The file to write, or a new folder for brat."
    return click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help=where)(command)


def _write(
    documents: "Sequence[Document]", to: str, output: Path, read: Sequence[Path], predicted: bool
) -> None:
    from extract.readers.corpora.formats import label_studio, native
    from extract.readers.corpora.formats.brat import writer as brat

    if output.is_file() and any(output.resolve().is_relative_to(path.resolve()) for path in read):
        raise click.ClickException(f"{output} is part of the input. Name another output.")
    output.parent.mkdir(parents=True, exist_ok=True)
    if to == "brat":
        brat.write(documents, output)
    elif to == "label-studio":
        label_studio.write(documents, output, as_predictions=predicted)
        note(f"The project's labeling interface is in {label_studio.configuration_path(output)}.")
    else:
        native.write(documents, output)
    note(f"Wrote {len(documents):,} document(s) to {output}.")


@corpus_group.command()
@corpus_argument
@_target_options
def convert(corpus: CorpusArgument, output: Path, to: str) -> None:
    """Write a corpus in another format."""
    _write(corpus.load().documents, to, output, [corpus.path], predicted=False)


@corpus_group.command()
@click.option(
    "--predictions",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="What `kg extract INPUT... --format jsonl` printed.",
)
@click.option("--corrected", is_flag=True, help="Take the stored articles whose events were corrected.")
@click.option("--domain", metavar="NAME", help="With --corrected: whose labels, if several domains have any.")
@_target_options
@functools.partial(news_inputs, required=False)
def export(
    inputs: Inputs, predictions: Path | None, corrected: bool, domain: str | None, output: Path, to: str
) -> None:
    """Write articles with a model's labels, to check in brat or Label Studio, or to train on.

    Give INPUT... with --predictions, or give --corrected alone to learn from what `kg correct` was told.
    """
    from extract.readers.corpora.notices import Notices
    from extract.readers.corpora.predictions import read_predictions

    notices = Notices()
    if predictions and inputs.names and not (corrected or domain):
        documents: Sequence[Document] = read_predictions(inputs, predictions, notices)
    elif corrected and not (predictions or inputs.names):
        from kg.graph import connect
        from kg.labelling.corrected import corrected_documents

        with connect() as graph:
            documents = corrected_documents(graph, domain, notices)
    else:
        raise click.UsageError("Give INPUT... with --predictions, or else --corrected, with any --domain.")
    for notice in notices.all():
        note(str(notice))
    read = [predictions, *map(Path, inputs.names)] if predictions else []
    _write(documents, to, output, read, predicted=True)


COMMANDS = (corpus_group,)
