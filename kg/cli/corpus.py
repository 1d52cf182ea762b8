"""`kg corpus`, and the CORPUS argument that other commands share."""

import functools
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kg.cli.output import note

if TYPE_CHECKING:
    from extract.corpus import Corpus
    from extract.documents import Split


@dataclass(frozen=True, slots=True)
class CorpusArgument:
    """A corpus and how to read it, as given on the command line."""

    path: Path
    splits: Path | None
    trigger_types: tuple[str, ...]
    encoding: str

    def load(self, only: "Collection[Split | None] | None" = None) -> "Corpus":
        """Read the splits in `only`, and tell the user what was repaired or left out."""
        from extract.corpus import read_corpus

        corpus = read_corpus(
            self.path, only=only, splits=self.splits, trigger_types=self.trigger_types, encoding=self.encoding
        )
        for notice in corpus.notices:
            note(str(notice))
        return corpus


def corpus_argument(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command CORPUS and its reading options, as one parameter `corpus: CorpusArgument`."""

    @click.argument("corpus", type=click.Path(exists=True, path_type=Path))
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
    @click.option("--encoding", default="utf-8-sig", help="The encoding of the corpus.  [default: UTF-8]")
    @functools.wraps(command)
    def with_corpus(
        *args: Any,
        corpus: Path,
        splits: Path | None,
        trigger_types: tuple[str, ...],
        encoding: str,
        **rest: Any,
    ) -> None:
        types = tuple(name.strip() for given in trigger_types for name in given.split(",") if name.strip())
        command(*args, corpus=CorpusArgument(corpus, splits, types, encoding), **rest)

    return with_corpus


COMMANDS: tuple[click.Command, ...] = ()
