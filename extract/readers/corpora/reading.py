"""Reading a corpus in any known format from a file, a folder or an archive."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from extract.documents import MAX_CHARACTERS, Document, Split
from extract.errors import InputError
from extract.readers.corpora.files import File, files_in, unpack
from extract.readers.corpora.notices import Notice, Notices
from extract.readers.corpora.recognition import read_files
from extract.readers.corpora.splits import read_split_lists, split_of_file, stem

_ARCHIVE_DEPTH = 2


@dataclass(frozen=True, slots=True)
class Corpus:
    """The documents that were read, what was repaired or left out, and the records that are malformed."""

    name: str
    documents: list[Document]
    formats: tuple[str, ...]
    notices: tuple[Notice, ...]
    faults: tuple[str, ...] = ()

    def part(self, split: Split | None) -> list[Document]:
        return [document for document in self.documents if document.split == split]


def _layers_of_files(root: File, scratch: Path) -> Iterator[list[File]]:
    """The files at the root, then those in its archives, then those in theirs."""
    if root.path.is_dir():
        files = list(files_in(root))
    elif root.path.suffix == ".txt" and root.path.with_suffix(".ann").exists():
        files = [root.beside(f"{root.path.stem}.ann")]
    else:
        files = [root]
    yield files
    for _ in range(_ARCHIVE_DEPTH):
        folders = [unpack(file, Path(mkdtemp(dir=scratch))) for file in files if file.is_archive]
        files = [file for folder in folders for file in files_in(folder)]
        yield files


def _with_unique_ids(documents: Iterable[Document], notices: Notices) -> Iterator[Document]:
    copies: dict[str, Iterator[int]] = {}
    for document in documents:
        id = document.id
        while id in copies:
            id = f"{document.id}~{next(copies[document.id])}"
        copies[id] = count(2)
        if id != document.id:
            notices.add("Documents renamed because their id was taken", id)
            document = document.model_copy(update={"id": id})
        yield document


def _check_as_a_whole(
    documents: Sequence[Document], trigger_types: Collection[str], notices: Notices
) -> None:
    for document in documents:
        if len(document.text) > MAX_CHARACTERS:
            notices.fault(f"Document {document.id} has over {MAX_CHARACTERS:,} characters. Divide it.")
        if (document.entities, document.triggers, document.events) == (None, None, None):
            notices.add("Documents with no labels", document.id)
        labels, reached = (*(document.entities or ()), *(document.triggers or ())), 0
        for start, end, type in sorted({(label.start, label.end, label.type) for label in labels}):
            if start < reached:
                notices.add("Labels that overlap another, both kept", f"{document.id}, {type} at {start}")
            reached = max(reached, end)
    if documents and not any(one.entities or one.triggers or one.events for one in documents):
        notices.add("Nothing is labelled in any document", documents[0].id, len(documents))
    found = {label.type.casefold() for document in documents for label in document.triggers or ()}
    if trigger_types and not found:
        types = sorted({label.type for document in documents for label in document.entities or ()})
        raise InputError(
            f"--trigger-types matches no flat span of brat, CoNLL, tagged tokens, Label Studio or doccano. "
            f"The types are {', '.join(types) or 'none'}."
        )
    for type in (type for type in trigger_types if type.casefold() not in found):
        notices.add("Types in --trigger-types that no trigger has", type)


def read_corpus(
    path: Path,
    *,
    only: Collection[Split | None] | None = None,
    splits: Path | None = None,
    trigger_types: Collection[str] = (),
    encoding: str = "utf-8",
    keep_going: bool = False,
) -> Corpus:
    """Read the documents of the splits in `only`, where None stands for those with no split.

    A test file, by its name, its folder or its listing in `splits`, is opened only if "test" is wanted. With
    `keep_going`, a malformed native record goes into `faults` and does not stop the reading.
    """
    path.stat()
    notices = Notices(keep_going)
    if splits is None and (path / "splits" / "train.txt").is_file():
        splits = path / "splits"
    listed = read_split_lists(splits, encoding) if splits else None

    @cache
    def named(file: File) -> Split | None:
        return split_of_file(file, path)

    def is_wanted(split: Split | None) -> bool:
        return only is None or split in only

    def is_list(file: File) -> bool:
        return splits is not None and file.path.suffix == ".txt" and file.path.parent.samefile(splits)

    def may_be_wanted(file: File) -> bool:
        split = named(file) if listed is None else listed.get(stem(file.path.name))
        # Native records may name a split of their own, which counts unless the file is a test file.
        may_differ = listed is None and split != "test" and ".json" in file.path.suffix.lower()
        return split is None or may_differ or is_wanted(split)

    documents, formats, has_others = [], set(), False
    with TemporaryDirectory() as scratch:
        # An archive beside a corpus is often the same corpus, so it is opened only if nothing else is found.
        for files in _layers_of_files(File(path, str(path), encoding=encoding), Path(scratch)):
            wanted = [file for file in files if may_be_wanted(file)]
            has_others |= len(wanted) < len(files)
            wanted = [file for file in wanted if not is_list(file)]
            for format, (file, document) in read_files(wanted, trigger_types, notices):
                formats.add(format)
                split = "test" if named(file) == "test" else document.split or named(file)
                if listed is not None:
                    split = listed.get(document.id) or listed.get(stem(document.id))
                if listed is not None and split is None:
                    notices.add(f"Documents left out because no list in {splits} names them", document.id)
                elif is_wanted(split):
                    documents.append(document.model_copy(update={"split": split}))
                else:
                    has_others = True
            if formats:
                for archive in (file for file in files if file.is_archive):
                    notices.add("Archives beside the corpus, not opened", archive.name)
                break
    if not documents and not notices.faults:
        if only is not None and has_others:
            names = " or ".join(sorted(split for split in only if split))
            raise InputError(f"{path} has no {names} documents. Splits come from names, `split` or --splits.")
        if formats:
            raise InputError(
                f"No list in {splits} names a document of {path}. Names are matched by their stem."
            )
        seen = "".join(f" {notice}." for notice in notices.all())
        raise InputError(f"{path} holds no labelled documents.{seen} `kg corpus --help` lists the formats.")
    documents = list(_with_unique_ids(documents, notices))
    _check_as_a_whole(documents, trigger_types, notices)
    return Corpus(
        stem(path.resolve().name), documents, tuple(sorted(formats)), notices.all(), tuple(notices.faults)
    )
