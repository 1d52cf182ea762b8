"""Listing the files of a folder and its sub-folders."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

_SYSTEM_NAMES = ("__MACOSX", "Thumbs.db", "desktop.ini")


def _visible(names: Sequence[str]) -> list[str]:
    """The names in order, without hidden files and those that Office and file managers leave behind."""
    return sorted(name for name in names if not name.startswith((".", "~$")) and name not in _SYSTEM_NAMES)


def walk(
    root: Path,
    *,
    follow_links: bool,
    left_out: Callable[[Sequence[str]], Collection[str]] = lambda files: (),
) -> Iterator[Path | OSError]:
    """Each folder's files in name order, then its sub-folders, and an error for each that cannot be listed.

    A link to a folder that is not followed is listed like a file. `left_out` is given the names of a folder's
    files, and names the sub-folders to leave out.
    """
    errors: list[OSError] = []
    visited: set[Path] = set()
    for name, folders, files in os.walk(root, onerror=errors.append, followlinks=follow_links):
        folder = Path(name)
        if (target := folder.resolve()) in visited:
            folders.clear()
            continue
        visited.add(target)
        unwanted = left_out(files)
        folders[:] = [name for name in _visible(folders) if name not in unwanted]
        if not follow_links:
            yield from (folder / name for name in folders if (folder / name).is_symlink())
        yield from (folder / name for name in _visible(files))
    yield from errors
