"""Real `kg worker` processes, and waiting for what they do."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

T = TypeVar("T")
KG = Path(sys.executable).with_name("kg")


def until(condition: Callable[[], T], seconds: float = 180, pause: float = 0.1) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s.")
        time.sleep(pause)
    return result


class Worker:
    """A `kg worker` process, with its log in a file."""

    def __init__(self, log: Path, *options: object, **popen: Any) -> None:
        self.log = log
        with log.open("w") as file:
            command = list(map(str, (KG, "worker", *options)))
            self.process = subprocess.Popen(
                command, stdout=file, stderr=file, start_new_session=True, **popen
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def events(self, kind: str) -> list[dict[str, Any]]:
        lines = self.log.read_text().splitlines(keepends=True)
        records = (json.loads(line) for line in lines if line.startswith("{") and line.endswith("\n"))
        return [record for record in records if record["event"] == kind]

    def ready(self) -> Self:
        until(lambda: (self.events("ready") and self.events("child")) or self.process.poll() is not None)
        if self.process.poll() is not None:
            raise RuntimeError(self.log.read_text())
        return self

    def stop(self) -> int:
        self.process.terminate()
        return self.process.wait(120)

    def kill(self) -> None:
        if self.process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
