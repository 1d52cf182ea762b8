"""The life of a local server: one process per folder, which outlives the command that starts it."""

import os
import random
import secrets
import socket
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, ClassVar

import psutil
from filelock import FileLock
from pydantic import BaseModel, ValidationError

from extract.errors import KgError
from extract.readers.decoding import read_text
from kg.services.disk import check_room_to_start, is_full
from kg.services.progress import waiting
from kg.settings import Settings

HOST = "127.0.0.1"
START_SECONDS = 300
STOP_SECONDS = 120
FULL_DISK_STOP_SECONDS = 5
# Below the range that systems hand to outgoing connections, so a port is likely to be free next time too.
PORTS = range(20000, 32768)

Ports = dict[str, int]


class State(BaseModel, frozen=True):
    """What server.json remembers. It is a hint: the process table says whether the server runs."""

    pid: int | None = None
    ports: Ports = {}
    ready: bool = False


def open_private(path: Path) -> BinaryIO:
    """Create a file that only its owner can read."""
    path.unlink(missing_ok=True)
    return open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))


def write_private(path: Path, text: str) -> None:
    """Replace a file whole, with one that only its owner can read."""
    draft = path.with_name(f"{path.name}.new")
    with open_private(draft) as file:
        file.write(text.encode(errors="surrogateescape"))
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _is_free(port: int) -> bool:
    with socket.socket() as probe:
        # As the servers do, or the closed connections of the last run would count as a use.
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((HOST, port))
        except OSError:
            return False
    return True


def _is_alive(process: psutil.Process) -> bool:
    try:
        # A dead process keeps its ports and locks until its last thread has gone.
        return bool(
            process.is_running() and (process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1)
        )
    except psutil.Error:
        return False


def _ends_within(process: psutil.Process, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while _is_alive(process):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


def last_error(log: str) -> str:
    """The line of a server's log that most likely says why it failed."""
    lines = [line for line in log.splitlines() if line and not line[0].isspace()]
    causes = [line for line in lines if line.startswith("Caused by") or " ERROR " in line]
    return (causes or lines or ["it logged nothing"])[-1][:300].rstrip(".") + "."


class LocalServer(ABC):
    """A server that kg downloads, starts and stops, with its files in one folder of KG_HOME."""

    name: ClassVar[str]
    port_names: ClassVar[tuple[str, ...]]
    ready_line: ClassVar[str]
    """What the server logs once it answers."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.folder = settings.home / self.name.lower()
        self.log = self.folder / "server.log"
        self.password_file = self.folder / "password"
        self._state_file = self.folder / "server.json"
        # One lock object for each folder, so that its holder can call code that makes another server object.
        self._lock = FileLock(self.folder / "server.lock", is_singleton=True)

    @abstractmethod
    def address(self, ports: Ports) -> str:
        """Where clients connect, without the password."""

    @abstractmethod
    def _install(self) -> list[str]:
        """Fetch what is missing, and return the start of the command line."""

    @abstractmethod
    def _configure(self, ports: Ports) -> None: ...

    @abstractmethod
    def _signature(self) -> list[str]:
        """The end of the command line, which tells this folder's server from any other process."""

    def _tidy(self) -> None:  # noqa: B027
        """Clear up after a command that was killed while it held the lock."""

    def _repair(self) -> bool:
        """Put right what may have made a start fail. True if another start is worth trying."""
        return False

    def _environment(self) -> dict[str, str]:
        return {name: value for name, value in os.environ.items() if not name.startswith(("NEO4J", "CELERY"))}

    def password(self) -> str:
        return read_text(self.password_file).strip()

    def _make_password(self) -> None:
        write_private(self.password_file, secrets.token_hex(16) + "\n")

    def state(self) -> State:
        try:
            return State.model_validate_json(self._state_file.read_bytes())
        except (FileNotFoundError, ValidationError):
            return State()

    def is_ready(self) -> bool:
        """Whether the last start got as far as answering, even if nobody waited for it."""
        return self.state().ready or self.ready_line in self._logged()

    def process(self) -> psutil.Process | None:
        """The running server. A pid alone proves nothing, since the system gives it out again."""
        signature = self._signature()

        def candidates() -> Iterator[int]:
            if (pid := self.state().pid) and pid > 0:
                yield pid
            yield from psutil.pids()

        for pid in candidates():
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                if process.cmdline()[-len(signature) :] == signature:
                    return process
        return None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other commands from starting or stopping the server. The holder may do both."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder.chmod(0o700)  # a user may have made it, for extra.conf
        with self._lock:
            if self._lock.lock_counter == 1:
                self._tidy()
            yield

    def start(self) -> State:
        """Return once the server answers, whoever started it."""
        with self.locked():
            state, process = self.state(), self.process()
            if process and process.pid == state.pid and self.password_file.exists():
                if state.ready or self._became_ready(process):
                    return self.state()
            elif process:
                self.stop()  # Without server.json or the password, no client could reach it.
            check_room_to_start(self.folder)
            command = [*self._install(), *self._signature()]
            # Another program can take a port between our choice and the server's use of it.
            for _ in range(3):
                process = self._launch(command)
                if process and self._became_ready(process):
                    return self.state()
                if "already in use" not in self._logged() and not self._repair():
                    break
            raise KgError(f"{self.name} did not start: {last_error(self._logged())} See {self.log}.")

    def stop(self) -> bool:
        """Stop the server cleanly. False if it was not running."""
        if not self.folder.exists() and not self.process():
            return False
        with self.locked():
            if not (process := self.process()):
                return False
            # If we are interrupted, the next start must not take the dying server for a ready one.
            with suppress(OSError):  # A full disk must not keep it running.
                self._remember(State(ports=self.state().ports))
            with suppress(psutil.NoSuchProcess):
                process.terminate()
            if not _ends_within(process, FULL_DISK_STOP_SECONDS) and is_full(self.folder):
                # It would go on trying its last writes. All that it acknowledged is in its log already.
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            if not _ends_within(process, STOP_SECONDS):
                raise KgError(f"{self.name} (process {process.pid}) has not stopped. See {self.log}.")
            return True

    def _remember(self, state: State) -> None:
        write_private(self._state_file, state.model_dump_json())

    def _free_ports(self) -> Ports:
        """The last run's ports where possible, so that workers and bookmarks find the server again."""
        last = self.state().ports
        fresh = (port for port in random.SystemRandom().sample(PORTS, 100) if port not in last.values())
        return {
            name: last[name]
            if last.get(name) in PORTS and _is_free(last[name])
            else next(filter(_is_free, fresh))
            for name in self.port_names
        }

    def _launch(self, command: list[str]) -> psutil.Process | None:
        ports = self._free_ports()
        self._configure(ports)
        with suppress(FileNotFoundError):
            self.log.replace(self.log.with_suffix(".log.1"))
        self.log.touch()
        # The shell exits at once, so the server is no child of ours and no Ctrl-C reaches its session.
        pid = int(
            subprocess.check_output(
                ["/bin/sh", "-c", f'"$@" >>{self.log.name} 2>&1 & echo $!', "sh", *command],
                cwd=self.folder,
                env=self._environment(),
                stdin=subprocess.DEVNULL,
                start_new_session=True,
            )
        )
        self._remember(State(pid=pid, ports=ports))
        with suppress(psutil.NoSuchProcess):
            return psutil.Process(pid)
        return None

    def _became_ready(self, process: psutil.Process) -> bool:
        deadline = time.monotonic() + START_SECONDS
        with waiting(f"Starting {self.name}"):
            while self.ready_line not in self._logged():
                if not _is_alive(process):
                    return False
                if time.monotonic() > deadline:
                    raise KgError(f"{self.name} is still starting. Try again later, or see {self.log}.")
                time.sleep(0.05)
        self._remember(self.state().model_copy(update={"ready": True}))
        return True

    def _logged(self) -> str:
        return self.log.read_text(encoding="utf-8", errors="replace")
