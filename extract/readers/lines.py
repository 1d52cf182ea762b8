"""Reading lines without letting one of them fill the memory."""

from collections.abc import Iterator
from typing import TextIO

from extract.errors import InputError

MAX_RECORD_CHARACTERS = 10_000_000


def too_long(limit: int) -> InputError:
    return InputError(f"the record is longer than the limit of {limit:,} characters. Split it.")


def bounded_lines(file: TextIO, limit: int) -> Iterator[str | InputError]:
    """Each line or, in place of one with more than `limit` characters, its refusal."""
    while line := file.readline(limit + 1):
        if len(line) <= limit:
            yield line
            continue
        yield too_long(limit)
        while line and not line.endswith(("\n", "\r")):
            line = file.readline(limit)
