"""The files of a corpus, in folders or archives, and the JSON records in them."""

import io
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
from extract.readers.decoding import decode
from extract.readers.folders import walk
from extract.readers.json_records import json_values

ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
MAX_UNPACKED_BYTES = 2 * 1024**3

Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True, slots=True)
class File:
    """A file of a corpus. `name` is what messages call it, and `folders` lie between the root and it."""

    path: Path
    name: str
    folders: tuple[str, ...] = ()
    encoding: str = "utf-8"

    def text(self) -> str:
        try:
            return decode(self.path.read_bytes(), self.encoding)
        except UnicodeError as error:
            raise InputError(
                f"{self.name} is not {self.encoding.upper()} text. "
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
class FileRecord:
    """A JSON record of a corpus. `where` names it in messages, and `number` counts from 1 in its file."""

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


def files_in(root: File) -> Iterator[File]:
    for path in walk(root.path, follow_links=True):
        if isinstance(path, OSError):
            raise InputError(f"{path.filename} cannot be listed: {path.strerror}.")
        inside = path.relative_to(root.path).parts
        yield File(path, str(PurePosixPath(root.name, *inside)), root.folders + inside[:-1], root.encoding)


def unpack(archive: File, folder: Path) -> File:
    """Unpack an archive into `folder`, which is returned under the archive's name."""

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


def json_records(file: File) -> list[FileRecord]:
    """The records of a JSON file of any layout. A malformed one stops the reading."""
    records = []
    for number, (line, value, in_array) in enumerate(json_values(io.StringIO(file.text())), 1):
        if isinstance(value, InputError):
            raise InputError(f"{file.name}, line {line}: {value}")
        where = f"{file.name}, item {number}" if in_array else f"{file.name}, line {line}"
        records.append(FileRecord(file, where, number, value))
    return records
