"""`kg run`."""

import shlex
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from kg.cli.output import note

_USUAL_FILE = Path("desk.toml")


def tell(part: str, line: str) -> None:
    """A line of the log. The desk goes on if nobody is left to read it."""
    with suppress(OSError):
        note(f"{time.strftime('%Y-%m-%d %H:%M:%S')} [{part}] {line}")


@contextmanager
def signals_as_interrupts() -> Iterator[None]:
    """The first signal to stop raises `KeyboardInterrupt`. A second ends the process, and so its parts."""
    stops = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        stops.append(signal.SIGHUP)

    def interrupt(*_: object) -> None:
        for stop in stops:
            signal.signal(stop, signal.SIG_IGN if stop == signal.SIGHUP else signal.SIG_DFL)
        raise KeyboardInterrupt

    before = {stop: signal.signal(stop, interrupt) for stop in stops}
    try:
        yield
    finally:
        for stop, handler in before.items():
            signal.signal(stop, handler)


def _write_starter(file: Path) -> None:
    from kg.desk.config import STARTER

    try:
        with file.open("xb") as output:
            output.write(STARTER.read_bytes())
    except FileExistsError:
        raise click.ClickException(f"{file} exists already. Name another file, or delete it.") from None
    note(f"Wrote {file}. Look over its feeds, and then start with: kg run {shlex.quote(str(file))}")


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--init", is_flag=True, help="Only write a commented FILE, or desk.toml, with some public feeds."
)
@click.option("--check", is_flag=True, help="Only check FILE, or desk.toml. Nothing is started or contacted.")
@click.option("--host", help="The dashboard's address, instead of the file's.")
@click.option("--port", type=click.IntRange(0, 65535), help="The dashboard's port, instead of the file's.")
def run(file: Path | None, init: bool, check: bool, host: str | None, port: int | None) -> None:
    """Run a desk: the servers, a worker, feeds, alerts and the dashboard.

    FILE names the feeds and alerts. Without it, there are none. A part that dies is started again, and
    Ctrl-C stops them all.
    """
    from kg.desk.config import Desk, read_desk
    from kg.desk.supervising import run_desk

    if init:
        _write_starter(file or _USUAL_FILE)
        return
    desk = read_desk(file or _USUAL_FILE) if file or check else Desk()
    if check:
        note(f"{file or _USUAL_FILE} is valid, with {len(desk.feed)} feed(s) and {len(desk.alert)} alert(s).")
        return
    if not file:
        remedy = "`kg run desk.toml` uses that file" if _USUAL_FILE.exists() else "`kg run --init` writes one"
        note(f"No file is given, so there are no feeds or alerts. {remedy}.")
    given = {name: value for name, value in {"host": host, "port": port}.items() if value is not None}
    with suppress(KeyboardInterrupt), signals_as_interrupts():
        run_desk(desk.model_copy(update={"dashboard": desk.dashboard.model_copy(update=given)}), tell)


COMMANDS = (run,)
