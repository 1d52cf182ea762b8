"""`kg demo`."""

import os
import shlex
import subprocess
import sys
from contextlib import ExitStack

import click

from kg.cli.output import note
from kg.cli.train import NO_TRAINING, can_train

_BEFORE_TRAINING = (
    ("Start a private Neo4j and Redis. The first run downloads them.", "up"),
    ("Write out the sample: invented, model-written articles.", "corpus get sample sample"),
    ("Turn the corpus into a network of entities and triggers.", "build-hin sample/corpus --name sample"),
    ("Cypher finds its meta-paths...", "metapaths --name sample --top 6"),
    ("...and sums them into the matrix M′.", "export-matrix --name sample --kind paper"),
)
_TRAINING = (
    "Train every stage. M′ cross-supervises the tagger.",
    "train sample/corpus -o model --tagger bilstm --folds 0 --epochs 8 --threads 1",
)
_BESIDE_THE_WORKER = (
    ("Queue news that the model has not seen.", "submit sample/news.jsonl --source sample --wait"),
    ("The templates are now in the graph, as events.", "events"),
)


@click.command()
def demo() -> None:
    """Run the whole flow on the packaged sample, printing each command.

    It uses servers and a folder of its own, so your graph and your queue are not touched.
    """
    from kg.settings import load_settings

    settings = load_settings()
    home = settings.home / "demo"
    home.mkdir(parents=True, exist_ok=True)
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith(("NEO4J_", "CELERY_"))
    }
    environment = inherited | {"KG_HOME": str(home), "KG_CACHE": str(settings.cache)}

    def start(comment: str, command: str, ending: str = "") -> subprocess.Popen[bytes]:
        note(click.style(f"\n# {comment}\n", dim=True) + click.style(f"$ kg {command}{ending}", bold=True))
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "kg", *shlex.split(command)], cwd=home, env=environment
        )

    def run(comment: str, command: str) -> None:
        if start(comment, command).wait():
            raise click.ClickException(f"The demo stopped at `kg {command}`: see its message above.")

    note(f'$ export KG_HOME={shlex.quote(str(home))}; cd "$KG_HOME"')
    with ExitStack() as cleanup:
        cleanup.callback(run, "Stop the servers. Their data stays.", "down")
        for step in _BEFORE_TRAINING:
            run(*step)
        command = "worker --concurrency 1"
        if can_train():
            run(*_TRAINING)
            command += " --model model"
        else:
            note(f"\n{NO_TRAINING} The demo goes on with the packaged model.")
        worker = cleanup.enter_context(start("Start a Celery worker.", command, " &"))
        cleanup.callback(worker.terminate)
        for step in _BESIDE_THE_WORKER:
            run(*step)
    note(f"\nTo explore the result in Neo4j Browser: KG_HOME={shlex.quote(str(home))} kg browse")


COMMANDS = (demo,)
