"""What a running `kg run` leaves in KG_HOME, so that other commands can see it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from extract.errors import KgError
from kg.services.server import write_private
from kg.settings import load_settings


class PartState(BaseModel, frozen=True):
    """A part has no `pid` while it waits to start again. `problem` is why it last ended, if recently."""

    name: str
    pid: int | None
    problem: str | None


class DeskState(BaseModel, frozen=True):
    """`started` tells the desk's process from a later one with its id."""

    pid: int
    started: float
    parts: list[PartState]


def _file() -> Path:
    return load_settings().home / "desk" / "parts.json"


def write_parts(parts: list[PartState]) -> None:
    state = DeskState(pid=os.getpid(), started=psutil.Process().create_time(), parts=parts)
    with suppress(OSError):  # A full disk must not stop the desk.
        write_private(_file(), state.model_dump_json())


def running_desk() -> DeskState | None:
    with suppress(OSError, ValidationError, psutil.Error):
        state = DeskState.model_validate_json(_file().read_bytes())
        process = psutil.Process(state.pid)
        if abs(process.create_time() - state.started) < 5 and process.status() != psutil.STATUS_ZOMBIE:
            return state
    return None


@contextmanager
def only_desk() -> Iterator[None]:
    """A second desk on one graph would send every alert twice."""
    file = _file()
    file.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    file.parent.mkdir(mode=0o700, exist_ok=True)
    try:
        lock = FileLock(file.with_name("lock")).acquire(timeout=0)
    except Timeout:
        raise KgError("Another `kg run` is using this KG_HOME. `kg status` shows its process.") from None
    with lock:
        write_parts([])
        try:
            yield
        finally:
            file.unlink(missing_ok=True)
