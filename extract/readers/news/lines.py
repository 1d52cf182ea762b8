"""Lines of bounded length."""

from collections.abc import Iterator
from typing import TextIO

from extract.errors import InputError
from extract.readers.news.options import MAX_RECORD_CHARACTERS


def too_long() -> InputError:
    return InputError(
        f"the record is longer than the limit of {MAX_RECORD_CHARACTERS:,} characters. Split it."
    )


def bounded_lines(file: TextIO) -> Iterator[str | InputError]:
    """Each line or, in place of one past the limit, its refusal."""
    while line := file.readline(MAX_RECORD_CHARACTERS + 1):
        if len(line) <= MAX_RECORD_CHARACTERS:
            yield line
            continue
        yield too_long()
        while line and not line.endswith(("\n", "\r")):
            line = file.readline(MAX_RECORD_CHARACTERS)
