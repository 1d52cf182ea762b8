"""Programs from conda-forge."""

import asyncio
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rattler import Gateway, Subdir, VirtualPackage, exceptions, install, solve
from rattler.install import InstallerReporter

from extract.errors import KgError
from kg.services.downloads import PINS, cache_folder
from kg.services.progress import downloading
from kg.settings import Settings

_FAILURES = (exceptions.GatewayError, exceptions.SolverError, exceptions.InstallerError)


@dataclass(frozen=True)
class Program:
    """A conda-forge package, its major version, and the path of its executable once installed."""

    package: str
    version: str
    executable: str

    def pins_file(self, platform: str) -> Path:
        return PINS / f"{self.package}.{platform}.txt"

    def specs(self) -> list[str]:
        """Every package with its sha256 where this platform has pins; else the channel's checksums hold."""
        pins = self.pins_file(str(Subdir.current()))
        if pins.exists():
            return pins.read_text(encoding="utf-8").splitlines()
        return [f"{self.package}={self.version}"]


VALKEY = Program("valkey-server", "9", "bin/valkey-server")
JAVA = Program("openjdk", "21", "lib/jvm/bin/java")
COMPOSE = Program("docker-compose", "5", "bin/docker-compose")  # Only the tests use it.


class _Reporter(InstallerReporter):
    def __init__(self, advance: Callable[[int], None]) -> None:
        self._advance = advance
        self._received: list[int] = []

    def on_download_start(self, cache_entry: Any) -> int:
        self._received.append(0)
        return len(self._received) - 1

    def on_download_progress(self, download_idx: int, progress: int, total: int | None) -> None:
        self._advance(progress - self._received[download_idx])
        self._received[download_idx] = progress


def _runs(executable: Path) -> bool:
    try:
        return subprocess.run([executable, "--version"], capture_output=True).returncode == 0
    except OSError:
        return False


def fetch_program(program: Program, settings: Settings) -> Path:
    """The program's executable. An install that was cut short or no longer runs is made again."""
    specs = program.specs()
    with cache_folder(settings.cache, program.package, specs) as prefix:
        executable, complete = prefix / program.executable, prefix / ".complete"
        if not (complete.exists() and _runs(executable)):
            shutil.rmtree(prefix)
            prefix.mkdir()
            try:
                asyncio.run(_install(program.package, specs, prefix, settings.conda_channel))
            except _FAILURES as error:
                raise KgError(
                    f"Could not download {program.package}: {str(error).splitlines()[0].rstrip('.')}. Check "
                    "the network and try again, or set KG_CONDA_CHANNEL to a mirror of conda-forge."
                ) from error
            if not _runs(executable):
                raise KgError(f"{executable} does not run here. Set KG_CACHE to a disk that allows programs.")
            complete.touch()
        return executable


async def _install(name: str, specs: list[str], prefix: Path, channel: str) -> None:
    # Nothing of an earlier attempt is reused, so a damaged archive cannot come back.
    with TemporaryDirectory(dir=prefix) as scratch:
        gateway = Gateway(cache_dir=Path(scratch, "index"))
        records = await solve([channel], specs, gateway=gateway, virtual_packages=VirtualPackage.detect())
        with downloading(name, sum(record.size or 0 for record in records)) as advance:
            await install(
                records,
                prefix,
                cache_dir=Path(scratch, "packages"),
                execute_link_scripts=False,
                show_progress=False,
                reporter=_Reporter(advance),  # type: ignore[abstract]  # the other callbacks do nothing
            )
