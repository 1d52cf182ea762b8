"""The local Neo4j, with Neo4j Browser."""

import shutil
import subprocess
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from string import Template
from tempfile import TemporaryFile
from typing import IO

import cypher
from extract.errors import KgError
from extract.readers.decoding import read_text
from kg.services.disk import check_room_to_start
from kg.services.graph_files import GraphFiles
from kg.services.progress import tell, waiting
from kg.services.server import HOST, LocalServer, Ports, last_error, write_private
from kg.settings import Settings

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
    """The Neo4j in KG_HOME/neo4j, which holds the graph."""

    name = "Neo4j"
    port_names = ("bolt", "http")
    ready_line = " Started."

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.files = GraphFiles(self.folder)
        self._draft_link = self.folder / "unfinished-backup"

    def address(self, ports: Ports) -> str:
        return f"bolt://{HOST}:{ports['bolt']}"

    def browser_url(self, ports: Ports) -> str:
        return f"http://{HOST}:{ports['http']}/browser/"

    @contextmanager
    def admin(self, *arguments: str) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        """Run neo4j-admin in a home that has run before. Yields its standard input and output."""
        with (
            TemporaryFile() as errors,
            subprocess.Popen(
                [*self._java(), "org.neo4j.cli.AdminTool", *arguments],
                cwd=self.folder,
                env=self._environment(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
            ) as process,
        ):
            assert process.stdin and process.stdout
            yield process.stdin, process.stdout
            output, _ = process.communicate()
            if process.returncode:
                errors.seek(0)
                message = (errors.read() or output).decode(errors="replace")
                raise KgError(f"neo4j-admin failed: {' '.join(message.split())[-400:]}")

    @contextmanager
    def draft_of(self, file: Path) -> Iterator[Path]:
        """A name to write `file` under. Hold `locked()`. If we are killed, the next command deletes it."""
        draft = file.absolute().with_name(f"{file.name}.partial")
        self._draft_link.symlink_to(draft)
        try:
            yield draft
        finally:
            self._remove_draft()

    def restart_after_failure(self) -> None:
        """Start again a server whose database has stopped itself, as it does when a write fails."""
        with self.locked():
            check_room_to_start(self.folder)
            self.stop()
            self._repair()
            self.start()

    def why_the_database_failed(self) -> str:
        log = self.folder / "logs" / "debug.log"
        cause = last_error(log.read_text(encoding="utf-8", errors="replace"))
        return f"Neo4j cannot open the graph: {cause} See {log}. `kg restore` can replace it with a backup."

    def _remove_draft(self) -> None:
        if self._draft_link.is_symlink():
            with suppress(OSError):  # It may be on a disk that is no longer there.
                self._draft_link.readlink().unlink()
            self._draft_link.unlink()

    def _tidy(self) -> None:
        self._remove_draft()
        if self.files.is_being_replaced():
            self.stop()
            self.files.undo_replacement()
            tell("A restore was interrupted, so the graph from before it is back. Run `kg restore` again.")
        self.files.remove_leftovers()

    def _repair(self) -> bool:
        from kg.services.transaction_log import cut_torn_end

        if kept := cut_torn_end(self.files.logs):
            tell(f"Neo4j's last write was torn and never acknowledged. Moved it to {kept}.")
        return kept is not None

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
        added = read_text(extra) if extra.exists() else ""
        ours = template.substitute(ports, host=HOST, style=style)
        # Neo4j refuses a key that is given twice, so the user's line takes the place of ours.
        theirs = {line.partition("=")[0].strip() for line in added.splitlines()}
        kept = [line for line in ours.splitlines(keepends=True) if line.partition("=")[0] not in theirs]
        write_private(self.folder / "conf" / "neo4j.conf", "".join(kept) + added)
        if not (self.folder / "data" / "databases" / "system").exists():
            self._make_password()
            with (
                waiting(f"Making a graph in {self.folder}"),
                # The @ form keeps the password out of the process list.
                self.admin("dbms", "set-initial-password", f"@{self.password_file.name}"),
            ):
                pass
        elif not self.password_file.exists():
            raise KgError(
                f"{self.password_file} is missing. Put it back, or delete the folders named system in "
                f"{self.folder / 'data'}/databases and /transactions to get a new password; the graph stays."
            )
