"""The files of a corpus, in folders or archives, and the JSON records in them."""

import json
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from extract.errors import InputError, first_problem

ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
MAX_UNPACKED_BYTES = 2 * 1024**3

Model = TypeVar("Model", bound=BaseModel)
_CONTENT = re.compile(r"[^\s\ufeff]")


@dataclass(frozen=True, slots=True)
class File:
    """`name` is what messages call it. `folders` are those between the corpus's root and the file."""

    path: Path
    name: str
    folders: tuple[str, ...] = ()
    encoding: str = "utf-8-sig"

    def text(self) -> str:
        """Line ends stay as they are, since offsets count them."""
        try:
            return self.path.read_bytes().decode(self.encoding)
        except UnicodeError as error:
            raise InputError(
                f"{self.name} is not {self.encoding.removesuffix('-sig').upper()} text. "
                "Save it as UTF-8, or name its encoding, as in --encoding latin-1."
            ) from error

    def beside(self, filename: str) -> "File":
        """The file of this name in the same folder, whose extension may be in capitals."""
        path = self.path.with_name(filename)
        if not path.exists() and (capitals := path.with_suffix(path.suffix.upper())).exists():
            filename = capitals.name
        name = self.name.removesuffix(self.path.name) + filename
        return replace(self, path=self.path.with_name(filename), name=name)

    @property
    def is_archive(self) -> bool:
        return self.path.name.lower().endswith(ARCHIVES)


@dataclass(frozen=True, slots=True)
class JsonRecord:
    file: File
    where: str
    number: int
    data: Any

    def parse(self, model: type[Model]) -> Model:
        try:
            return model.model_validate(self.data)
        except ValidationError as error:
            raise InputError(f"{self.where}: {first_problem(error)}.") from error

    def article_fields(self, nested: str) -> dict[str, str]:
        """What an annotation tool passed through from the articles, at the top or under `nested`."""
        given = self.data | (self.data[nested] if isinstance(self.data.get(nested), dict) else {})
        names = ("source", "lang", "title", "url", "published")
        fields = {name: given[name] for name in names if isinstance(given.get(name), str)}
        try:
            datetime.fromisoformat(fields.get("published", ""))
        except ValueError:
            fields.pop("published", None)
        return fields

    @property
    def default_id(self) -> str:
        return f"{self.file.path.stem}-{self.number}"


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def files_in(root: File) -> Iterator[File]:
    visited = set()
    for folder, subfolders, names in os.walk(root.path, followlinks=True):
        if (real := Path(folder).resolve()) in visited:
            subfolders.clear()
            continue
        visited.add(real)
        subfolders[:] = sorted(name for name in subfolders if not _is_litter(name))
        inside = Path(folder).relative_to(root.path).parts
        for name in sorted(name for name in names if not _is_litter(name)):
            shown = str(PurePosixPath(root.name, *inside, name))
            yield File(Path(folder, name), shown, root.folders + inside, root.encoding)


def unpack(archive: File, folder: Path) -> File:
    def refuse_if_huge(size: int) -> None:
        if size > MAX_UNPACKED_BYTES:
            raise InputError(f"{archive.name} unpacks to over 2 GiB. Unpack it yourself and name the folder.")

    try:
        if archive.path.suffix.lower() == ".zip":
            with zipfile.ZipFile(archive.path) as zipped:
                refuse_if_huge(sum(member.file_size for member in zipped.infolist()))
                zipped.extractall(folder)
        else:
            with tarfile.open(archive.path) as tarred:
                for member in tarred:
                    refuse_if_huge(member.offset_data + member.size)
                    if member.isfile():
                        tarred.extract(member, folder, filter="data")
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, RuntimeError) as error:
        cause = str(error).splitlines()[0].rstrip(":")
        raise InputError(f"{archive.name} cannot be unpacked ({cause}). Get a fresh copy.") from error
    return File(folder, archive.name, (*archive.folders, archive.path.name), archive.encoding)


def json_records(file: File) -> list[JsonRecord]:
    """JSON Lines, objects printed over several lines and arrays of objects all give the same records."""
    text, decoder = file.text(), json.JSONDecoder()
    found: list[tuple[str, Any]] = []
    line, start, end = 1, 0, 0
    while content := _CONTENT.search(text, end):
        line += text.count("\n", start, content.start())
        start = content.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            # A line that is cut short is only noticed at the start of the next one.
            cut_short = error.lineno > line and error.colno == 1 and text[error.pos : error.pos + 1] in "{"
            at = f"line {line}" if cut_short else f"line {error.lineno}, column {error.colno}"
            cause = "the record is not closed" if cut_short else error.msg.removesuffix(" at")
            raise InputError(f"{file.name}, {at}: not valid JSON ({cause}).") from error
        except (RecursionError, ValueError) as error:
            raise InputError(
                f"{file.name}, line {line}: the JSON is too deep or a number too long."
            ) from error
        if isinstance(value, list):
            found += [(f"item {number}", item) for number, item in enumerate(value, 1)]
        else:
            found.append((f"line {line}", value))
    return [JsonRecord(file, f"{file.name}, {at}", n, data) for n, (at, data) in enumerate(found, 1)]
