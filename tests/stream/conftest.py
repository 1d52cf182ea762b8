import json
import os
import shutil
from contextlib import ExitStack

import pytest

from extract.pipeline.model import DEFAULT_MODEL, MANIFEST
from tests.support.workers import Worker

# Model-written reports of invented quakes.
NEWS = [
    {
        "id": "lorca",
        "published": "2031-03-04",
        "text": "Strong quake hits Spain\n\nA magnitude 5.1 earthquake struck the town of Lorca in "
        "southern Spain on Monday at 6:47 p.m., killing at least nine people and injuring 130.",
    },
    {
        "id": "brest",
        "published": "2031-05-08",
        "text": "Séisme en Bretagne\n\nUn séisme de magnitude 3,8 a secoué Brest mercredi soir à 22h20, "
        "sans faire de victime. Il s'est produit à une profondeur de 10 km.",
    },
    {"id": "market", "lang": "en", "text": "The council has approved a new market hall for the old harbour."},
    {"id": "german", "lang": "de", "text": "Ein Erdbeben hat am Montag die Stadt erschüttert."},
]

# Faults that no real article is known to cause, planted in the real pipeline of a real worker.
SABOTAGE = """
import os, re, signal, time
import extract.pipeline.run

real = extract.pipeline.run.extract

def sabotaged(model, article):
    if article.id == "kills":
        os.kill(os.getpid(), signal.SIGKILL)
    if article.id == "hangs":
        signal.setitimer(signal.ITIMER_REAL, signal.getitimer(signal.ITIMER_REAL)[0] / 100)  # hurry it
        re.match("(a+)+b", "a" * 80)
    if article.id == "raises":
        raise ValueError("planted")
    if article.source == "slow":
        time.sleep(0.2)
    return real(model, article)

extract.pipeline.run.extract = sabotaged
"""


@pytest.fixture
def write_news(tmp_path):
    def write(records=NEWS):
        path = tmp_path / "news.jsonl"
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
        return path

    return write


@pytest.fixture
def news():
    return NEWS


@pytest.fixture
def sabotage(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "sitecustomize.py").write_text(SABOTAGE)
    paths = filter(None, [str(tmp_path / "site"), os.environ.get("PYTHONPATH")])
    return {"env": os.environ | {"PYTHONPATH": os.pathsep.join(paths)}}


@pytest.fixture
def start_worker(graph, broker, tmp_path):
    with ExitStack() as running:

        def start(*options, **popen):
            log = tmp_path / f"worker-{len(list(tmp_path.glob('worker-*')))}.log"
            return running.enter_context(Worker(log, "--concurrency", 1, "--lease", 1, *options, **popen))

        yield start


@pytest.fixture
def model_copy(tmp_path):
    """The packaged model with another hash, and with another domain name if one is given."""

    def copy(domain="hazards"):
        folder = shutil.copytree(DEFAULT_MODEL, tmp_path / domain)
        manifest = json.loads((folder / MANIFEST).read_text())
        manifest["domain"]["name"] = domain
        (folder / MANIFEST).write_text(json.dumps(manifest) + "\n\n")
        return folder

    return copy
