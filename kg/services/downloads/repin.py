"""Write the pins again, after a version here or in conda.py has changed. Needs Maven's `mvn`.

python -m kg.services.downloads.repin
"""

import asyncio
import hashlib
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from rattler import Subdir, VirtualPackage, VirtualPackageOverrides, solve
from rattler.virtual_package import Override

from kg.services.downloads import PINS
from kg.services.downloads.conda import COMPOSE, JAVA, VALKEY, Program

ARTIFACTS = [("org.neo4j", "neo4j", "5.26.30"), ("org.neo4j.client", "neo4j-browser", "5.15.0")]
POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>kg</groupId><artifactId>pins</artifactId><version>1</version><dependencies><dependency>
<groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version>
</dependency></dependencies></project>"""
OLDEST_GLIBC = "2.28"


def jar_pins(artifact: tuple[str, str, str]) -> Iterator[str]:
    """Maven resolves the list, since jgo's resolver picks other versions."""
    with TemporaryDirectory() as scratch:
        Path(scratch, "pom.xml").write_text(POM.format(*artifact), encoding="utf-8")
        options = ["-DincludeScope=runtime", "-Dmdep.useRepositoryLayout=true", "-DoutputDirectory=jars"]
        subprocess.run(["mvn", "-q", "-B", "dependency:copy-dependencies", *options], cwd=scratch, check=True)
        for jar in Path(scratch, "jars").rglob("*.jar"):
            *group, name, version, _ = jar.relative_to(Path(scratch, "jars")).parts
            classifier = jar.stem.removeprefix(f"{name}-{version}").replace("-", ":", 1)
            digest = hashlib.sha256(jar.read_bytes()).hexdigest()
            yield f"{'.'.join(group)}:{name}:{version}{classifier} {jar.stat().st_size} {digest}"


def program_pins(program: Program) -> Iterator[str]:
    """For the platform that this runs on."""
    system = VirtualPackage.detect(VirtualPackageOverrides(libc=Override.string(OLDEST_GLIBC)))
    specs = [f"{program.package}={program.version}"]
    for record in asyncio.run(solve(["conda-forge"], specs, virtual_packages=system)):
        assert record.sha256
        yield f"{record.name.normalized}=={record.version}[sha256={record.sha256.hex()}]"


if __name__ == "__main__":
    pins = {PINS / f"{artifact[1]}.txt": jar_pins(artifact) for artifact in ARTIFACTS}
    pins |= {
        program.pins_file(str(Subdir.current())): program_pins(program) for program in (VALKEY, JAVA, COMPOSE)
    }
    for file, lines in pins.items():
        file.write_text("".join(f"{line}\n" for line in sorted(lines)), encoding="utf-8")
