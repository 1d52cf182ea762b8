"""The graphs of the benchmark, each in a KG_HOME of its own, and what a command costs on one."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import psutil

from kg.services.neo4j import LocalNeo4j
from kg.settings import load_settings

KG = (sys.executable, "-m", "kg")


class Cost(NamedTuple):
    """In seconds and megabytes. `neo4j` is that server's processor time, unless it stopped."""

    wall: float
    processor: float
    neo4j: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.wall:,.1f} s, {self.megabytes:,.0f} MB"


def processor_seconds(process: psutil.Process | None) -> float:
    return float(sum(process.cpu_times()[:2])) if process else 0


@dataclass(frozen=True)
class Home:
    """A KG_HOME."""

    folder: Path

    @classmethod
    def of(cls, folder: Path, articles: int) -> "Home":
        return cls(folder.absolute() / f"graph-{articles}")

    def enter(self) -> None:
        """Make it the home of this process, and of those that it starts."""
        for name in [name for name in os.environ if name.startswith(("NEO4J_", "CELERY_"))]:
            del os.environ[name]
        os.environ["KG_HOME"] = str(self.folder)

    def neo4j(self) -> psutil.Process | None:
        self.enter()
        return LocalNeo4j(load_settings()).process()

    def run(self, *arguments: object) -> Cost:
        """Run `kg`, whose data is thrown away. Its processor time includes that of its own children."""
        server = self.neo4j()
        started, before = time.perf_counter(), processor_seconds(server)
        with subprocess.Popen([*KG, *map(str, arguments)], stdout=subprocess.DEVNULL) as command:
            _, status, usage = os.wait4(command.pid, 0)
        if status:
            raise RuntimeError(f"kg {' '.join(map(str, arguments))} failed.")
        wall = time.perf_counter() - started
        neo4j = processor_seconds(server) - before if server and server.is_running() else 0
        return Cost(wall, usage.ru_utime + usage.ru_stime, neo4j, usage.ru_maxrss / 1000)
