"""Fetching the servers into KG_CACHE, pinned and checksummed."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

PINS = Path(__file__).with_name("pins")


@contextmanager
def cache_folder(cache: Path, name: str, pins: Sequence[str]) -> Iterator[Path]:
    """Lock the folder for these pins. Other pins get another, so that no running server loses its files."""
    digest = hashlib.sha256("\n".join(pins).encode()).hexdigest()[:12]
    folder = cache / f"{name.lower().replace(' ', '-')}-{digest}"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        yield folder
