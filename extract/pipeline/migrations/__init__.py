"""Bringing a stored model up to the current format.

A migration changes the parsed JSON files in memory, each time that the model is loaded. So a read-only folder
opens, an interruption harms nothing, and the model keeps its digest. For a new format, add a module like
`format_2` and list it below. It must spell out what it needs, since the rest of the code will change.
"""

from collections.abc import Callable
from typing import Any

from extract.pipeline.migrations import format_2

_MIGRATIONS: dict[int, Callable[[dict[str, Any]], None]] = {2: format_2.migrate}
FORMAT = max(_MIGRATIONS)


def migrate(files: dict[str, Any], stored_format: int) -> None:
    """Run every later migration on a model's JSON files, which `files` holds by name."""
    for number in range(stored_format + 1, FORMAT + 1):
        _MIGRATIONS[number](files)
        files["model.json"]["format"] = number
