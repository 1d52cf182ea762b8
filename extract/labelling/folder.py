"""The folder that `kg label` fills: a native corpus, and beside it, hidden, what is needed to go on."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from extract.documents import Article, Document, ModelMark, Split
from extract.domains.schema import Domain
from extract.errors import KgError
from extract.labelling.journal import Journal
from extract.labelling.outcomes import Outcome
from extract.labelling.placing import labelled_document
from extract.labelling.requests import Task, text_digest
from extract.readers.corpora.files import File, json_records
from extract.readers.corpora.formats import native
from extract.readers.folders import walk

CORPUS = "labelled.jsonl"
_STATE = ".labelling"
_DEV_ONE_IN = 7


def split_of(text: str) -> Split:
    """An article's part of the corpus. It depends on the text alone, so no later round moves it."""
    return "train" if int(text_digest(text), 16) % _DEV_ONE_IN else "dev"


class CorpusFolder:
    """The documents so far, by their texts' digests, with the `journal` and the `tasks` that made them."""

    def __init__(self, path: Path, task: Task) -> None:
        self._corpus, self._state, self._task = path / CORPUS, path / _STATE, task
        self.journal = Journal(self._state / "answers.jsonl")
        self._replace(self._state / f"{task.digest}.json", task.domain.model_dump_json(exclude_defaults=True))
        self.tasks = {task.digest: task}
        for stored in sorted(self._state.glob("*.json")):
            self.tasks.setdefault(stored.stem, Task(Domain.model_validate_json(stored.read_bytes())))
        self.documents = {text_digest(document.text): document for document in self._read()}
        self._ids = {document.id for document in self.documents.values()}
        self._added: dict[str, Document] = {}

    @classmethod
    @contextmanager
    def open(cls, path: Path, task: Task) -> Iterator[Self]:
        """The folder, for one run at a time. Its corpus is written at the end, however the run ends."""
        if path.exists() and not (path.is_dir() and all(one == path / CORPUS for one in _files(path))):
            raise KgError(f"{path} holds files that `kg label` did not write. Name a new folder.")
        (path / _STATE).mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(path / _STATE / "lock").acquire(timeout=0)
        except Timeout:
            raise KgError(f"Another `kg label` is at work in {path}. Wait for it to end.") from None
        with lock:
            folder = cls(path, task)
            try:
                yield folder
            finally:
                folder._save()

    def _read(self) -> list[Document]:
        records = json_records(File(self._corpus, str(self._corpus))) if self._corpus.exists() else []
        return list(map(native.parsed, records))

    def _replace(self, path: Path, text: str) -> None:
        (partial := self._state / "partial").write_bytes(text.encode())
        partial.replace(path)

    def is_outdated(self, document: Document) -> bool:
        """Whether it was labelled by other descriptions than today's, and nobody has corrected it."""
        mark = document.model_labelled
        return bool(mark and mark.guide and mark.guide != self._task.digest and not document.is_corrected)

    def add(self, article: Article, outcome: Outcome, task: Task) -> Document:
        """Put a wholly labelled article in the corpus."""
        key = text_digest(article.text)
        id = self.documents[key].id if key in self.documents else article.id or key[:12]
        if key not in self.documents and id in self._ids:
            id = f"{id}-{key[:8]}"
        document = labelled_document(article, id, outcome.placed, task.domain)
        models = " and ".join(dict.fromkeys(outcome.models))
        mark = ModelMark(model=models, guide=task.digest, checksum=document.checksum)
        document = document.model_copy(update={"split": split_of(article.text), "model_labelled": mark})
        self._ids.add(id)
        self.documents[key] = self._added[key] = document
        return document

    def _with_unlabelled(self, document: Document) -> Document:
        """A type that came into the domain after a document was labelled was not looked for there."""
        mark = document.model_labelled
        then = self.tasks.get(mark.guide or "") if mark else None
        if then is None or not self.is_outdated(document):
            return document
        unlabelled = (self._task.looks_for - then.looks_for).union(document.unlabelled)
        return document.model_copy(update={"unlabelled": tuple(sorted(unlabelled))})

    def _save(self) -> None:
        """The file is read again first, since someone may have corrected it during a long run."""
        stored, added = self._read(), dict(self._added)
        kept = [
            added.pop(key) if key in added and self.is_outdated(one) else one
            for one in stored
            for key in [text_digest(one.text)]
        ]
        keys = {text_digest(one.text) for one in kept}
        documents = [*kept, *(added[key] for key in sorted(added) if key not in keys)]
        if (documents := list(map(self._with_unlabelled, documents))) != stored:
            self._replace(self._corpus, "".join(native.lines(documents)))


def _files(path: Path) -> list[Path | OSError]:
    """What else is in a folder. One that we have worked in is ours, whatever has been put there since."""
    return [] if (path / _STATE).is_dir() else list(walk(path, follow_links=False))
