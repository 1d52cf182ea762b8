"""Opening an input, looking at its start before reading it, and saying what is wrong with it."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any, cast

from extract.errors import InputError
from extract.readers.decoding import BYTE_ORDER_MARK, decode

HEAD_BYTES = 1 << 16


@dataclass(frozen=True)
class BadRecord:
    """A record or file that cannot be read. `number` counts records from 1, where several share a line."""

    file: str
    line: int | None
    problem: str
    number: int | None = None

    def __str__(self) -> str:
        where = (self.file, self.line and f"line {self.line}", self.number and f"record {self.number}")
        return f"{', '.join(part for part in where if part)}: {self.problem}"


class Previewed(io.RawIOBase):
    """A stream whose first lines can be looked at before it is read, as a pipe cannot seek."""

    def __init__(self, stream: io.BufferedReader, encoding: str, already_read: bytes = b"") -> None:
        self._head, self._stream, self._encoding = already_read, stream, encoding

    def top(self, lines: int) -> str:
        """At least this many lines and a few characters, without the blank ones before them."""
        while True:
            top = decode(self._head, self._encoding, "ignore").lstrip(BYTE_ORDER_MARK + " \t\r\n")
            if len(self._head) >= HEAD_BYTES or (top.count("\n") >= lines and len("".join(top.split())) >= 8):
                return top
            if not (line := self._stream.readline(HEAD_BYTES)):
                return top
            self._head += line

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        # Not readinto1, which may wait for a pipe although it has bytes at hand.
        data, self._head = self._head[: len(buffer)], self._head[len(buffer) :]
        data = data or self._stream.read1(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def is_gzip(path: PurePath) -> bool:
    return path.suffix.lower() == ".gz"


def open_file(path: Path) -> io.BufferedReader:
    return cast(io.BufferedReader, gzip.open(path)) if is_gzip(path) else path.open("rb")


@contextmanager
def explained_failures(encoding: str) -> Iterator[None]:
    """Turn a failure to open, unpack or decode an input into an `InputError`."""
    try:
        yield
    except UnicodeError:
        raise InputError(f"it is not in the encoding {encoding}.") from None
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise InputError("it is not a whole gzip file. Get a fresh copy.") from None
    except OSError as error:
        raise InputError(f"{error.strerror}.") from None
