"""The local Neo4j, with Neo4j Browser."""

import shutil
import subprocess
import zipfile
from pathlib import Path
from string import Template

import cypher
from extract.errors import KgError
from kg.services.progress import waiting
from kg.services.server import HOST, LocalServer, Ports, write_private

OPENS = [f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")]
# On few cores, optimising lukewarm code takes more processor time from the workers than it saves.
COMPILER = [
    "-XX:Tier4InvocationThreshold=100000",
    "-XX:Tier4MinInvocationThreshold=12000",
    "-XX:Tier4CompileThreshold=300000",
    "-XX:Tier4BackEdgeThreshold=400000",
]
# Relative to the server's folder, since a class path cannot hold a folder with a colon in its name.
CLASS_PATH = ["-cp", "browser.jar:lib/*"]


class LocalNeo4j(LocalServer):
    name = "Neo4j"
    port_names = ("bolt", "http")
    ready_line = " Started."

    def address(self, ports: Ports) -> str:
        return f"bolt://{HOST}:{ports['bolt']}"

    def browser_url(self, ports: Ports) -> str:
        return f"http://{HOST}:{ports['http']}/browser/"

    def admin(self, *arguments: str) -> None:
        """Run neo4j-admin in a home that has run before. For a dump, hold `locked()` and `stop()`."""
        result = subprocess.run(
            [*self._java(), "org.neo4j.cli.AdminTool", *arguments],
            cwd=self.folder,
            env=self._environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if result.returncode:
            raise KgError(f"neo4j-admin failed: {' '.join((result.stderr or result.stdout).split())[:400]}")

    def _signature(self) -> list[str]:
        return [
            "org.neo4j.server.CommunityEntryPoint",
            f"--home-dir={self.folder}",
            f"--config-dir={self.folder / 'conf'}",
            "--console-mode",
        ]

    def _environment(self) -> dict[str, str]:
        return super()._environment() | {
            "NEO4J_HOME": str(self.folder),
            "NEO4J_CONF": str(self.folder / "conf"),
            "LC_ALL": "C.UTF-8",  # Java reads file names in the locale's encoding.
        }

    def _java(self) -> list[str]:
        from kg.services.downloads.java import find_java

        memory = [f"-Xmx{self.settings.neo4j_heap}", "-XX:+ExitOnOutOfMemoryError"]
        return [str(find_java(self.settings)), *memory, *COMPILER, *OPENS, *CLASS_PATH]

    def _install(self) -> list[str]:
        from kg.services.downloads.maven import fetch_jars, pinned_jars

        lib = self.folder / "lib"
        lib.unlink(missing_ok=True)
        lib.symlink_to(fetch_jars("Neo4j", pinned_jars("neo4j"), self.settings))
        [browser] = fetch_jars("Neo4j Browser", pinned_jars("neo4j-browser"), self.settings).glob("*.jar")
        # Neo4j serves only the first browser/ folder on the class path, so our files join that one.
        with zipfile.ZipFile(shutil.copyfile(browser, self.folder / "browser.jar"), "a") as jar:
            jar.mkdir("browser/kg")
            for file in sorted(cypher.FOLDER.glob("browser/*.*")):
                jar.writestr(f"browser/kg/{file.name}", file.read_bytes())
        return self._java()

    def _configure(self, ports: Ports) -> None:
        template = Template(Path(__file__).with_name("neo4j.conf").read_text(encoding="utf-8"))
        (self.folder / "conf").mkdir(exist_ok=True)
        grass = (cypher.FOLDER / "browser" / "kg.grass").read_text(encoding="utf-8")
        style = " ".join(grass.split()).replace(";", "@@semicolon@@")  # Browser's own escape.
        extra = self.folder / "extra.conf"
        added = extra.read_text(encoding="utf-8-sig") if extra.exists() else ""
        ours = template.substitute(ports, host=HOST, style=style)
        write_private(self.folder / "conf" / "neo4j.conf", ours + added)
        if not (self.folder / "data" / "databases" / "system").exists():
            self._make_password()
            with waiting(f"Making a graph in {self.folder}"):
                # The @ form keeps the password out of the process list.
                self.admin("dbms", "set-initial-password", f"@{self.password_file.name}")
        elif not self.password_file.exists():
            raise KgError(
                f"{self.password_file} is missing. Put it back, or delete the folders named system in "
                f"{self.folder / 'data'}/databases and /transactions to get a new password; the graph stays."
            )
