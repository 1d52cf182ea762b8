"""The room that the local servers need on their disk."""

import shutil
from pathlib import Path

from kg.services.errors import DiskFull

MEGABYTE = 1_000_000
LEAST_RESERVE = 12 * MEGABYTE
LARGEST_RESERVE = 250 * MEGABYTE
ROOM_TO_START = 8 * MEGABYTE


def is_full(folder: Path) -> bool:
    return shutil.disk_usage(folder).free < ROOM_TO_START


def check_room_to_start(folder: Path) -> None:
    """A start needs less room than writing, so a graph that takes no more can be read and backed up."""
    _check(folder, shutil.disk_usage(folder).free, ROOM_TO_START, "to start its servers")


def check_room_to_write(folder: Path, pending: int) -> None:
    """Keep a twentieth of the disk free, within limits, beyond the `pending` bytes that are still to come."""
    disk = shutil.disk_usage(folder)
    reserve = min(max(disk.total // 20, LEAST_RESERVE), LARGEST_RESERVE)
    _check(folder, disk.free, reserve + pending, "to write")


def _check(folder: Path, free: int, needed: int, purpose: str) -> None:
    if free < needed:
        raise DiskFull(
            f"The disk of {folder} is nearly full: {free / MEGABYTE:.1f} MB are free, and kg needs "
            f"{needed / MEGABYTE:.0f} MB {purpose}. What is stored is safe. Free some space, and try again."
        )
