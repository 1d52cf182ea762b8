"""Jars from Maven Central."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from extract.errors import KgError
from kg.services.downloads import PINS, cache_folder
from kg.services.progress import downloading
from kg.settings import Settings

ATTEMPTS = 3


class Jar(NamedTuple):
    """A pinned Java archive."""

    coordinates: str
    """group:artifact:version, then :classifier if it has one."""
    size: int
    sha256: str

    @property
    def file_name(self) -> str:
        return f"{self.coordinates.replace(':', '-')}.jar"

    def matches(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def pinned_jars(name: str) -> list[Jar]:
    lines = (PINS / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [Jar(coordinates, int(size), sha256) for coordinates, size, sha256 in map(str.split, lines)]


def fetch_jars(name: str, jars: list[Jar], settings: Settings) -> Path:
    """A folder with these jars. Every call checks them all, and fetches any that is missing or damaged."""
    with cache_folder(settings.cache, name, [jar.sha256 for jar in jars]) as folder:
        if missing := [jar for jar in jars if not jar.matches(folder / jar.file_name)]:
            with (
                downloading(name, sum(jar.size for jar in missing)) as advance,
                ThreadPoolExecutor(8) as pool,
            ):
                for jar in pool.map(lambda jar: _download(jar, folder, settings.maven_mirror), missing):
                    advance(jar.size)
        return folder


def _download(jar: Jar, folder: Path, mirror: str | None) -> Jar:
    from jgo.maven import MavenContext

    group, artifact, version, *classifier = jar.coordinates.split(":")
    remotes = {"mirror": mirror.rstrip("/")} if mirror else None
    for _ in range(ATTEMPTS):
        # jgo trusts any file that is already there, even a truncated one, so each attempt starts empty.
        with TemporaryDirectory(dir=folder) as scratch:
            maven = MavenContext(repo_cache=Path(scratch), remote_repos=remotes, timeout=60)
            component = maven.project(group, artifact).at_version(version)
            try:
                path = component.artifact(classifier="".join(classifier)).resolve()
            except RuntimeError:
                cause = "the repository does not offer it"
            except OSError as error:
                cause = error.strerror or "the connection failed"
            else:
                if jar.matches(path):
                    path.replace(folder / jar.file_name)
                    return jar
                cause = "its checksum is not the pinned one"
    raise KgError(
        f"Could not download {jar.coordinates}: {cause}. Check the network and try again, "
        "or set KG_MAVEN_MIRROR to a mirror of Maven Central."
    )
