"""Which part of a corpus a document belongs to."""

import re
from pathlib import Path

from extract.documents import Split
from extract.errors import InputError
from extract.readers.corpora.files import ARCHIVES, File

NOT_TEST: frozenset[Split | None] = frozenset({"train", "dev", None})

_NAMES: dict[str, Split] = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "devel", "development", "val", "valid", "validation", "testa"), "dev"),
    **dict.fromkeys(("test", "testing", "testb"), "test"),
}
_ONE_DOCUMENT = (".ann", ".a1", ".a2", ".apf.xml", ".sgm")
_EXTENSIONS = (*_ONE_DOCUMENT, *ARCHIVES, ".txt", ".json", ".jsonl", ".conll", ".tsv")
_FILLER_WORDS = frozenset({"data", "set", "split"})


def stem(name: str) -> str:
    """A file's name without a known extension. Names such as `CNN_20030303.1900.00` keep their dots."""
    name = re.split(r"[/\\]", name)[-1]
    return next((name[: -len(end)] for end in _EXTENSIONS if name.lower().endswith(end)), name)


def _named_split(name: str) -> Split | None:
    """`esp.train`, `news_test` and `Test Set` name a split. A headline such as `train-crash` does not."""
    for part in stem(name).lower().split("."):
        words = re.findall(r"[^\W_]+", part)
        for at, word in enumerate(words):
            after = words[at + 1] if at + 1 < len(words) else None
            if word in _NAMES and (after in _FILLER_WORDS or (after is None and len(words) <= 3)):
                return _NAMES[word]
    return None


def split_of_file(file: File, root: Path) -> Split | None:
    """The split that the name nearest to the file shows. The user's own folder needs the exact name."""
    own = () if file.path.name.lower().endswith(_ONE_DOCUMENT) else (file.path.name,)
    named = (_named_split(name) for name in (*own, *reversed(file.folders)))
    folder = root.resolve() if root.is_dir() else root.resolve().parent
    return next(filter(None, named), _NAMES.get(folder.name.lower()))


def read_split_lists(folder: Path, encoding: str) -> dict[str, Split]:
    """Map the stem of each listed document to its split."""
    listed: dict[str, Split] = {}
    for path in sorted(folder.iterdir()):
        if not path.is_file() or not (split := _NAMES.get(path.name.lower().partition(".")[0])):
            continue
        for number, line in enumerate(File(path, str(path), encoding=encoding).text().splitlines(), 1):
            if line.strip() and (first := listed.setdefault(stem(line.strip()), split)) != split:
                raise InputError(
                    f"{path}, line {number}: {line.strip()} is also listed for {first}. Keep one."
                )
    if not listed:
        raise InputError(
            f"{folder} lists no documents. It needs train.txt, dev.txt or test.txt, a name a line."
        )
    return listed
