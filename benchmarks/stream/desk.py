"""A `kg run` that is fed from files, and the ways in which its parts can be killed."""

import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import LiteralString, Self

import psutil
import redis
from neo4j.exceptions import Neo4jError

from kg.services.broker import broker_url
from kg.services.desk_record import running_desk
from kg.status import statuses
from kg.store.connection import Graph, Row, Unavailable
from tests.support.workers import KG, until

_DESK = """
[dashboard]
port = 0
[[feed]]
file = "usgs.csv"
interval = 1
[[alert]]
name = "hook"
webhook = "{hook}"
"""
_PARTS = ("worker", "alert hook", "file usgs.csv", "dashboard", "redis", "neo4j")


def read_through_outages(graph: Graph, query: LiteralString) -> list[Row]:
    while True:
        with suppress(Unavailable, Neo4jError):
            return graph.read(query)
        time.sleep(1)


def _running() -> dict[str, psutil.Process]:
    """The servers and the desk's parts in this KG_HOME."""
    return {one.service: psutil.Process(one.pid) for one in statuses() if one.state == "running" and one.pid}


class RunningDesk:
    """A desk with a worker, a dashboard, a catalogue's file and an alert that posts to `hook`."""

    def __init__(self, folder: Path, hook: str) -> None:
        self._folder, self._log = folder, (folder / "desk.log").open("a")
        self._submitting: subprocess.Popen[bytes] | None = None
        (folder / "desk.toml").write_text(_DESK.format(hook=hook), encoding="utf-8")
        self._process = self._start("run", "desk.toml")
        self.faults: dict[str, Callable[[], None]] = {
            "kill a worker's child": self._kill_child,
            "kill kg submit": self._kill_submit,
            "empty Redis": self._empty_redis,
            **{f"kill {name}": partial(self._kill, name) for name in _PARTS},
            "kill kg run": self._kill_desk,
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in filter(None, (self._submitting, self._process)):
            process.terminate()
            process.wait()
        self._log.close()

    def _start(self, *arguments: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen([KG, *arguments], cwd=self._folder, stdout=self._log, stderr=self._log)

    def wait_for_parts(self) -> None:
        until(lambda: _running().keys() >= set(_PARTS) and self._children(), 600, pause=1)

    def write_catalogue(self, lines: Sequence[bytes]) -> None:
        (draft := self._folder / "draft").write_bytes(b"".join(lines))
        draft.replace(self._folder / "usgs.csv")

    def submit(self, lines: Sequence[bytes]) -> None:
        (self._folder / "news.jsonl").write_bytes(b"".join(lines))
        self._submitting = self._start("submit", "news.jsonl")

    @property
    def is_submitted(self) -> bool:
        """A `kg submit` that has failed is run again, as its user would."""
        if self._submitting and self._submitting.poll():
            self._submitting = self._start("submit", "news.jsonl")
        return self._submitting is None or self._submitting.poll() == 0

    def _children(self) -> list[psutil.Process]:
        """Those of the worker's children that extract."""
        with suppress(KeyError, psutil.NoSuchProcess):
            return [one for one in _running()["worker"].children() if "spawn_main" in " ".join(one.cmdline())]
        return []

    def _kill_child(self) -> None:
        self._children()[0].kill()

    def _kill(self, name: str) -> None:
        _running()[name].kill()

    def _kill_submit(self) -> None:
        if self._submitting:
            self._submitting.kill()

    def _empty_redis(self) -> None:
        with redis.Redis.from_url(broker_url()) as client:
            client.flushall()

    def _kill_desk(self) -> None:
        self._process.kill()
        self._process.wait()
        self._process = self._start("run", "desk.toml")
        until(running_desk, 600, pause=1)
