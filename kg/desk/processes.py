"""The process of one part, which is started again when it ends."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from threading import Thread
from typing import IO

from kg.desk.logs import readable
from kg.desk.parts import Part
from kg.services.desk_record import PartState

Tell = Callable[[str, str], None]
"""Takes the name of a part, and a line about it."""

_LONGEST_PAUSE = 60
_HEALTHY_SECONDS = 60
# Time enough for a worker to finish an article under the usual limit. One that is killed loses nothing.
_STOP_SECONDS = 75
# These would add a second address to an alert that has its own.
_NOT_INHERITED = ("KG_WEBHOOK", "KG_NOTIFY")


class PartProcess:
    """A part's process, in a group of its own so that its children can be ended with it."""

    def __init__(self, part: Part, tell: Tell, environment: Mapping[str, str] = os.environ) -> None:
        self._part, self._tell = part, tell
        self._environment = {name: value for name, value in environment.items() if name not in _NOT_INHERITED}
        self._process: subprocess.Popen[bytes] | None = None
        self._reader = Thread()
        self._started = self._due = 0.0
        self._pause = 1
        self._last_line = self._problem = ""

    @property
    def state(self) -> PartState:
        pid = self._process.pid if self._process else None
        return PartState(name=self._part.name, pid=pid, problem=self._problem or None)

    @property
    def has_ended(self) -> bool:
        return self._process is None or self._process.poll() is not None

    def _relay(self, output: IO[bytes]) -> None:
        with output:
            for line in output:
                if words := readable(line.decode(errors="replace")):
                    self._last_line = words
                    self._tell(self._part.name, words)

    def start(self) -> None:
        """The arguments may hold secrets, so they go through a pipe and stay out of the process list."""
        self._process = process = subprocess.Popen(
            [sys.executable, "-P", "-m", "kg.cli.part", self._part.command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=self._environment,
            start_new_session=True,
        )
        self._started, self._last_line = time.monotonic(), ""
        self._reader = Thread(target=self._relay, args=[process.stdout], daemon=True)
        self._reader.start()
        assert process.stdin
        with suppress(BrokenPipeError):
            process.stdin.write(json.dumps(self._part.arguments).encode() + b"\n")
            process.stdin.flush()

    def keep_running(self) -> None:
        """Start it if that is due. One that keeps ending waits longer each time."""
        now = time.monotonic()
        if self._process is None:
            if now >= self._due:
                self.start()
        elif (status := self._process.poll()) is not None:
            self.finish(now)
            ending = f"Ended by signal {-status}." if status < 0 else f"Ended with status {status}."
            self._problem = self._last_line if status > 0 and self._last_line else ending
            self._tell(self._part.name, f"{ending} Starting it again in {self._pause} s.")
            self._due = now + self._pause
            self._pause = min(2 * self._pause, _LONGEST_PAUSE)
        elif now - self._started > _HEALTHY_SECONDS:
            self._pause, self._problem = 1, ""

    def ask_to_stop(self) -> None:
        if self._process:
            self._process.terminate()

    def finish(self, deadline: float) -> None:
        """Wait for it until the deadline, and then kill whatever is left of its group."""
        if (process := self._process) is None:
            return
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(0, deadline - time.monotonic()))
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        assert process.stdin
        with suppress(BrokenPipeError):
            process.stdin.close()
        self._reader.join(1)
        self._process = None


def stop_parts(processes: Sequence[PartProcess]) -> None:
    deadline = time.monotonic() + _STOP_SECONDS
    for process in processes:
        process.ask_to_stop()
    for process in processes:
        process.finish(deadline)
