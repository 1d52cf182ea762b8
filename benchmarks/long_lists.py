"""The time and peak memory of the packaged model on made-up articles that list earthquakes."""

import random
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import click

from extract.documents import MAX_CHARACTERS, Article
from extract.pipeline.model import Model
from extract.pipeline.run import extract
from kg.cli.output import print_rows

LEAD = "A magnitude 6.8 earthquake struck Arequipa on Tuesday, killing 12 people.\n\n"
TOWNS = ("Lima", "Tokyo", "Izmir", "Napa", "Lorca", "Quito", "Padang", "Kobe", "Bam", "Sendai", "Oaxaca")
FORMS = {
    "sentences": "In {year}, a magnitude {size} earthquake struck {town}, killing {dead} people. ",
    "table": "{year} quake, {town}, M{size}, {dead} dead\n",
    "table on one line": "{year}-03-14 | earthquake | M {size} | {town} | {dead} dead | ",
}


def measure(form: str, length: int) -> dict[str, object]:
    """Extract one article. The peak memory is the whole process's, so each call needs a new one."""
    chance = random.Random(0)
    rows = (
        FORMS[form].format(
            year=chance.randint(1900, 2020),
            size=chance.randint(40, 89) / 10,
            town=chance.choice(TOWNS),
            dead=chance.randint(2, 9000),
        )
        for _ in range(length // 20)
    )
    text, model = (LEAD + "".join(rows))[:length], Model.load()
    extract(model, Article(text=LEAD, lang="en"))
    start = time.process_time()
    events = extract(model, Article(text=text, lang="en", published="2031-03-05")).events
    seconds = round(time.process_time() - start, 1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return {
        "form": form,
        "characters": length,
        "events": len(events),
        "seconds": seconds,
        "MB": peak // 10**6,
    }


@click.command(help=__doc__)
@click.option("--length", "lengths", multiple=True, default=(110_000, MAX_CHARACTERS), help="In characters.")
def main(lengths: tuple[int, ...]) -> None:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        rows = [pool.submit(measure, form, length).result() for form in FORMS for length in lengths]
    print_rows(list(rows[0]), rows, "table")


if __name__ == "__main__":
    main()
