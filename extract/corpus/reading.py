"""Reading a corpus in any known format from a file, a folder or an archive."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from extract.corpus.files import File, files_in, unpack
from extract.corpus.notices import Notice, Notices
from extract.corpus.recognition import may_hold_labels, read_files
from extract.corpus.splits import read_split_lists, split_of_file, stem
from extract.documents import Document, Split
from extract.errors import InputError


@dataclass(frozen=True, slots=True)
class Corpus:
    name: str
    documents: list[Document]
    formats: tuple[str, ...]
    notices: tuple[Notice, ...]

    def part(self, split: Split | None) -> list[Document]:
        return [document for document in self.documents if document.split == split]


def _label_files(root: File, scratch: Path, notices: Notices, depth: int = 0) -> list[File]:
    """Archives are opened only where no labels lie outside them, since they are often the same corpus."""
    files = list(files_in(root)) if root.path.is_dir() else [root]
    archives = [file for file in files if file.is_archive]
    found = [file for file in files if not file.is_archive and may_hold_labels(file)]
    for archive in archives if found else ():
        notices.add("Archives beside the corpus, not opened", archive.name)
    if found or depth == 2:
        return found
    folders = (unpack(archive, Path(mkdtemp(dir=scratch))) for archive in archives)
    return [file for folder in folders for file in _label_files(folder, scratch, notices, depth + 1)]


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


def read_corpus(
    path: Path,
    *,
    only: Collection[Split | None] | None = None,
    splits: Path | None = None,
    trigger_types: Collection[str] = (),
    encoding: str = "utf-8-sig",
) -> Corpus:
    """Read the documents of the splits in `only`, where None stands for those with no split.

    A file whose name, folder or listing in `splits` puts it in another split is never opened.
    """
    path.stat()
    notices = Notices()
    listed = read_split_lists(splits, encoding) if splits else None

    def is_wanted(split: Split | None) -> bool:
        return only is None or split in only

    def may_be_wanted(file: File) -> bool:
        split = split_of_file(file, path) if listed is None else listed.get(stem(file.path.name))
        return split is None or is_wanted(split)

    documents, formats, others = [], set(), 0
    with TemporaryDirectory() as scratch:
        files = _label_files(File(path, str(path), encoding=encoding), Path(scratch), notices)
        wanted = [file for file in files if may_be_wanted(file)]
        for format, (file, document) in read_files(wanted, notices):
            formats.add(format)
            split = document.split or split_of_file(file, path)
            if listed is not None:
                split = listed.get(document.id) or listed.get(stem(document.id))
            if listed is not None and split is None:
                notices.add(f"Documents left out because no list in {splits} names them", document.id)
            elif is_wanted(split):
                documents.append(document.model_copy(update={"split": split}))
            else:
                others += 1
    if not documents and only is not None and (others or len(wanted) < len(files)):
        names = " or ".join(sorted(split for split in only if split))
        raise InputError(
            f"{path} has no {names} documents. Splits come from file names, `split` or --splits."
        )
    if not documents and formats:
        raise InputError(f"No list in {splits} names a document of {path}. Names are matched by their stem.")
    if not documents:
        raise InputError(
            f"{path} holds no documents in a known format. `kg corpus --help` lists the formats."
        )
    documents = list(_with_unique_ids(documents, notices))
    return Corpus(stem(path.resolve().name), documents, tuple(sorted(formats)), notices.all())
