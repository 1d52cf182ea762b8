"""A Java that Neo4j 5.26 runs on."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from kg.settings import Settings

SUPPORTED = re.compile(rb'version "(17|21)[."]')


def installed_java() -> Path | None:
    """The user's Java 17 or 21, from JAVA_HOME or PATH."""
    java_home = os.environ.get("JAVA_HOME")
    for java in (java_home and shutil.which(Path(java_home, "bin", "java")), shutil.which("java")):
        if java and SUPPORTED.search(subprocess.run([java, "-version"], capture_output=True).stderr):
            return Path(java).absolute()
    return None


def find_java(settings: Settings) -> Path:
    """The user's Java if it will do, or else a downloaded one."""
    if java := installed_java():
        return java

    from kg.services.downloads.conda import JAVA, fetch_program

    return fetch_program(JAVA, settings)
