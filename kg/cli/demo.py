"""`kg demo`."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Event

import click

from kg.cli.output import note
from kg.cli.run import signals_as_interrupts
from kg.cli.train import NO_TRAINING, can_train

_NEWS = Path(__file__).with_name("demo_news")


@dataclass(frozen=True)
class _Session:
    """The folder and the environment in which the demo's commands run."""

    home: Path
    environment: dict[str, str]

    def show(self, comment: str, command: str) -> None:
        styled = click.style(f"\n# {comment}\n", dim=True) + click.style(f"$ kg {command}", bold=True)
        click.echo(styled, err=True)

    def call(self, command: str, *, quietly: bool = False) -> None:
        result = subprocess.run(
            [sys.executable, "-P", "-m", "kg", *shlex.split(command)],
            cwd=self.home,
            env=self.environment,
            stderr=subprocess.PIPE if quietly else None,
            text=True,
        )
        if result.returncode:
            raise click.ClickException(f"The demo stopped at `kg {command}`. {result.stderr or 'See above.'}")

    def run(self, comment: str, command: str) -> None:
        self.show(comment, command)
        self.call(command)

    @contextmanager
    def worker(self, *models: str) -> Iterator[None]:
        from kg.desk.parts import Part
        from kg.desk.processes import PartProcess, stop_parts

        named = "".join(f" --model {model}" for model in models)
        self.show("Start a Celery worker.", f"worker --concurrency 1{named} &")
        options = ["--concurrency=1", *(f"--model={self.home / model}" for model in models)]
        ready = Event()

        def tell(part: str, line: str) -> None:
            note(f"{part}: {line}")
            if line.startswith("Ready"):
                ready.set()

        process = PartProcess(Part("worker", "worker", options), tell, self.environment)
        process.start()
        try:
            while not ready.wait(0.1):
                if process.has_ended:  # or `--wait` would wait for ever
                    raise click.ClickException("The demo stopped, as its worker did not start. See above.")
            yield
        finally:
            stop_parts([process])


def _stage(number: int, title: str) -> None:
    click.secho(f"\n== {number} of 3: {title}", bold=True, err=True)


def _start_afresh(session: _Session) -> None:
    """The last run's folder is kept once, in case the user has put something in it."""
    if session.home.exists():
        session.call("down", quietly=True)
        previous = session.home.with_name("demo.previous")
        shutil.rmtree(previous, ignore_errors=True)
        session.home.rename(previous)
        note(f"The last demo's folder is now {previous}.")
    session.home.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    session.home.mkdir(mode=0o700)


def _build_network(session: _Session) -> None:
    _stage(1, "from a corpus to a network")
    session.run("Start a private Neo4j and Redis. The first run downloads them.", "up")
    session.run("Write out a toy corpus, made from model-written sentences.", "corpus get sample sample")
    session.run("Turn it into a network of entities and triggers.", "build-hin sample/corpus --name sample")
    session.run("Cypher finds its meta-paths...", "metapaths --name sample --top 6")
    session.run("...and sums them into the matrix M′.", "export-matrix --name sample --kind paper")


def _train_and_queue(session: _Session) -> None:
    _stage(2, "training a model, and running it behind the queue")
    if not can_train():
        note(f"{NO_TRAINING} The demo goes on without it.")
        return
    session.run(
        "Train every stage. M′ cross-supervises the tagger.",
        "train sample/corpus -o model --tagger bilstm --folds 0 --epochs 8 --threads 1",
    )
    note("The corpus is a toy that repeats a few patterns, so these scores say nothing about real news.")
    with session.worker("model"):
        session.run("Queue toy news that the model has not seen.", "submit sample/news.jsonl --wait")
    session.run("Its reports are now events. These were told twice.", 'events --where "sources>=2"')
    session.run("Put the toy model's work away...", "delete --domain corpus --yes")
    session.run("...and its news. The network stays.", 'delete --source "model-written sample" --yes')


def _follow_hazards(session: _Session) -> None:
    _stage(3, "three days of hazard news, read by the packaged model")
    shutil.copytree(_NEWS, session.home / "news")
    note("The articles are model-written, in English, French and Spanish, and their events are invented.")
    with session.worker():
        session.run("Monday: an earthquake and a flood.", "submit news/monday.jsonl --wait")
        session.run("The first tolls.", "events")
        session.run(
            "Then the tolls rise, a fire starts, and a town marks an anniversary.",
            "submit news/later.jsonl --wait",
        )
    session.run("Each event is listed once, with its latest toll. The anniversary is no news.", "events")


def _program() -> str:
    """`./run` leaves kg off the PATH."""
    script = Path(sys.executable).with_name("kg")
    return "kg" if shutil.which("kg") == str(script) or not script.exists() else shlex.quote(str(script))


@click.command()
def demo() -> None:
    """Show the whole flow, from a toy corpus to events of hazard news.

    It prints each command, and uses servers and a folder of its own, so your graph and queue are not touched.
    """
    from kg.settings import load_settings

    settings = load_settings()
    home = settings.home / "demo"
    own_servers = [name for name in os.environ if name.startswith(("NEO4J_", "CELERY_"))]
    inherited = {name: value for name, value in os.environ.items() if name not in own_servers}
    session = _Session(home, inherited | {"KG_HOME": str(home), "KG_CACHE": str(settings.cache)})
    _start_afresh(session)
    note(f'$ export KG_HOME={shlex.quote(str(home))}; cd "$KG_HOME"')
    with signals_as_interrupts():
        try:
            _build_network(session)
            _train_and_queue(session)
            _follow_hazards(session)
        finally:
            session.call("down", quietly=True)
    kg = f"{'NEO4J_URI= ' if settings.neo4j_uri else ''}KG_HOME={shlex.quote(str(home))} {_program()}"
    note("\nThe demo's servers have stopped. To see these events, with the sentences behind each value:\n")
    click.echo(f"  {kg} serve --open  # the dashboard\n  {kg} browse        # Neo4j Browser")
    note(f"\nAfterwards, `{kg} down` stops the servers again. For real news, start with `kg run --init`.")


COMMANDS = (demo,)
