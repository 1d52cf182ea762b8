"""Finding the line of a field in a TOML file. The parser keeps no positions."""

import tomllib
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from typing import Any


def _depth(value: Any, path: Sequence[str | int]) -> int:
    """How much of a path of keys and positions exists in a value."""
    for depth, step in enumerate(path):
        if isinstance(value, str):
            return depth
        try:
            value = value[step]
        except (LookupError, TypeError):
            return depth
    return len(path)


def _parse_start(lines: Sequence[str], count: int) -> dict[str, Any]:
    """All that the first lines say. They may end in the middle of a list or a text."""
    for end in range(count, 0, -1):
        for closing in ("", "]"):
            with suppress(tomllib.TOMLDecodeError):
                return tomllib.loads("\n".join([*lines[:end], closing]))
    return {}


def line_of(text: str, path: Sequence[str | int]) -> int:
    """The first line by which the file has given a field or, if it never does, the table that lacks it."""
    lines, wanted = text.split("\n"), _depth(tomllib.loads(text), path)
    return bisect_left(range(len(lines)), wanted, lo=1, key=lambda n: _depth(_parse_start(lines, n), path))
