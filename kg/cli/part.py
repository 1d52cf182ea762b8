"""A desk's part: `python -m kg.cli.part COMMAND`, with its arguments as JSON on standard input."""

import json
import os
import signal
import sys
import time
from pathlib import Path
from threading import Thread

import click

from kg.cli import main
from kg.cli.output import note

_STOP_SECONDS = 90


def _end_with_the_desk() -> None:
    """Standard input closes when `kg run` ends, even if it is killed. No part may be left behind."""
    while os.read(0, 1024):
        pass
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for output in (1, 2):
        os.dup2(nowhere, output)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(_STOP_SECONDS)
    os.killpg(os.getpid(), signal.SIGKILL)


@click.command("watch-file")
@click.argument("path", type=click.Path(path_type=Path))
@click.argument("interval", type=float)
def _watch_file(path: Path, interval: float) -> None:
    from kg.desk.files import watch_file
    from kg.graph import connect

    def submit() -> str | None:
        try:
            main(["submit", str(path)], standalone_mode=False)
        except click.ClickException as error:
            return error.format_message()
        return None

    with connect() as graph:
        watch_file(graph, path, interval, submit, note)


if __name__ == "__main__":
    arguments = json.loads(sys.stdin.readline())
    Thread(target=_end_with_the_desk, daemon=True).start()
    main.add_command(_watch_file)
    main([sys.argv[1], *arguments], prog_name="kg")
